// A standoff: everyone in a ring, with an arrow for each shot in the order in which they were fired.

import { h } from "../lib/dom.js";
import { cut, initials, shortNames } from "./names.js";
import { bySide, looks, marksOf } from "./view.js";

/**
 * @import { FighterView } from "api"
 * @import { InScene, Marks } from "./view.js"
 * @typedef {{ x: number, y: number, side: number }} Stand `side` is -1 on the left, and 0 on top.
 */

const [WIDTH, HEIGHT, RX, RY] = [510, 320, 112, 118];
const BOW = 0.8;
const MOST_NAMED = 24;
const PLATE = 190; // a name at the side has room for this many letters, divided by their size
const ROOMY = 18; // discs of this size leave room for names in larger type, on two rows

/**
 * @param {InScene} view
 * @param {{ selected?: Set<string>, onfighter?: (name: string) => void }} hands
 */
export function ring(view, { selected, onfighter }) {
  const present = view.fighters.filter(({ part }) => part === "fights");
  const everyone = [...bySide(present).values()].flat();
  const size = Math.min(21, (2 * RY) / (everyone.length + 1) + 1);
  const stands = new Map(everyone.map(({ name }, n) => [name, stand(n, everyone.length)]));
  const draws = new Map(
    marksOf(view, "draws")
      .flatMap((mark) => mark.draws)
      .map(({ name, draw }) => [name, draw]),
  );
  const shots = marksOf(view, "shot").filter(({ target }) => stands.has(target ?? ""));
  const classes = looks(view.fighters);
  const [named, short] = [everyone.length <= MOST_NAMED, shortNames(everyone)];
  /** @type {(fighter: FighterView, n: number) => ReturnType<typeof h>} */
  const disc = (fighter, n) => {
    const { name, status } = fighter;
    const at = stand(n, everyone.length);
    const mark = draws.has(name) ? (draws.get(name) ?? "–") : initials(name);
    return h(
      "g.stand",
      {
        key: name,
        class: [...classes(fighter), selected?.has(name) && "selected"],
        transform: `translate(${at.x} ${at.y})`,
        onclick: onfighter && (() => onfighter(name)),
      },
      h("circle", { r: size }),
      named && h("text.disc", { class: draws.has(name) && "draw", "font-size": size * 0.85 }, mark),
      status !== "standing" && h("path.out", { d: `M${-size} ${size} L${size} ${-size}` }),
      named && nameplate(name, short(fighter), at, size),
    );
  };
  const viewBox = `${-WIDTH / 2} ${-HEIGHT / 2 - 8} ${WIDTH} ${HEIGHT}`;
  return h(
    "svg.ring",
    { viewBox, role: "img", "aria-label": `A ring of ${everyone.length}. ${shotsInWords(shots)}` },
    h("ellipse.dust", { rx: RX, ry: RY }),
    shots.map((shot, n) => arrow(shot, n, stands, size)),
    everyone.map(disc),
  );
}

/** @param {Marks["shot"][]} shots */
export function shotsInWords(shots) {
  const told = shots.map(
    ({ shooter, target, hit }) =>
      `${shooter ?? "Someone unseen"} ${hit ? "hits" : "misses"} ${target}.`,
  );
  return told.join(" ") || "Nobody has fired.";
}

/**
 * Up the left and down the right, at even heights, so that no two names can meet.
 * @param {number} n
 * @param {number} count
 * @returns {Stand}
 */
function stand(n, count) {
  const each = Math.floor(count / 2);
  const onTop = count % 2;
  if (onTop && n === each) return { x: 0, y: -RY, side: 0 };
  const [side, fromBottom] = n < each ? [-1, n] : [1, count - 1 - n];
  const height = 1 - (2 * fromBottom + 1) / (each + onTop / 2);
  return { x: side * RX * Math.sqrt(1 - height ** 2), y: RY * height, side };
}

/**
 * @param {string} name
 * @param {string} short For when the whole name does not fit.
 * @param {Stand} at
 * @param {number} size
 */
function nameplate(name, short, { side }, size) {
  const words = name.split(" ");
  const type = size > ROOMY && words.every(({ length }) => length <= PLATE / 16) ? 16 : 13;
  const twoRows = side && size > ROOMY && name.length > 9 && words.length > 1;
  const whole = twoRows ? [words.slice(0, -1).join(" "), ...words.slice(-1)] : [name];
  const most = side ? Math.floor(PLATE / type) : 20;
  const rows = whole.every((row) => row.length <= most) ? whole : [cut(short, most)];
  return rows.map((row, n) => {
    const y = side ? (n - (rows.length - 1) / 2) * type * 1.2 : -size - 12;
    const anchor = ["end", "middle", "start"][side + 1];
    const props = { x: side * (size + 6), y, "text-anchor": anchor, "font-size": type };
    return h("text.nameplate", props, row);
  });
}

/**
 * @param {Marks["shot"]} shot
 * @param {number} n
 * @param {Map<string | null, Stand>} stands
 * @param {number} size
 */
function arrow({ shooter, target, hit }, n, stands, size) {
  const [from, to] = [shooter, target].map((name) => stands.get(name) ?? { x: 0, y: 0 });
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  // It bows towards the middle, or between neighbours it would be lost behind their discs.
  const bow = (BOW * (from.x * to.y - from.y * to.x)) / length;
  const slant = Math.atan2(bow, length / 2);
  /** @type {(far: number) => [number, number]} */
  const along = (far) => [far * Math.cos(slant), far * Math.sin(slant)];
  const [start, tip, neck] = [stands.has(shooter) ? size + 2 : 0, size + 3, size + 11].map(along);
  const curve = [start, [length / 2, bow], [length - neck[0], neck[1]]];
  const badge = [0, 1].map((axis) => (9 * start[axis] + 6 * curve[1][axis] + curve[2][axis]) / 16);
  const head = `translate(${length - tip[0]} ${tip[1]}) rotate(${(-slant * 180) / Math.PI})`;
  // Set off to one side, so that two who fire at each other do not share a line.
  const transform = `translate(${from.x} ${from.y}) rotate(${turn}) translate(0 ${size / 3})`;
  return h(
    "g.arrow",
    { key: `${n}/${shooter}/${target}`, enters: "shot", class: hit ? "hit" : "miss", transform },
    h("path.shaft", { d: `M${curve[0]} Q${curve[1]} ${curve[2]}`, fill: "none" }),
    h("path.head", { d: "M0 0 l-11 -5 v10 Z", transform: head }),
    size > ROOMY / 2 &&
      h(
        "g",
        { transform: `translate(${badge}) rotate(${-turn})` },
        h("circle", { r: 8 }),
        h("text", stands.has(shooter) ? n + 1 : "?"),
      ),
  );
}
