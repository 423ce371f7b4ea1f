// A standoff: everyone in a ring with a gun out, and each shot in the order in which it was fired.

import { h } from "../lib/dom.js";
import { shot } from "../map/lines.js";
import { backdrop, drawing } from "./art.js";
import { face } from "./face.js";
import { cut, shortNames } from "./names.js";
import { bySide, looks, marksOf, shotsInWords } from "./view.js";

/**
 * @import { FighterView } from "api"
 * @import { InScene, Marks } from "./view.js"
 * @typedef {{ x: number, y: number, side: number }} Stand `side` is -1 on the left, and 0 on top.
 */

const [WIDTH, HEIGHT, RX, RY] = [540, 400, 136, 136];
const BOW = 0.25;
const MOST_NAMED = 24;
const PLATE = 180; // a name at the side has room for this many letters, divided by their size
const ROOMY = 22; // faces of this size leave room for names in larger type, on two rows

/**
 * @param {InScene} view
 * @param {{ selected?: Set<string>, onfighter?: (name: string) => void }} hands
 */
export function ring(view, { selected, onfighter }) {
  const draws = new Map(
    marksOf(view, "draws")
      .flatMap((mark) => mark.draws)
      .map(({ name, draw }) => [name, draw]),
  );
  // Once the standoff is over the scene no longer says who faced whom, but its marks do.
  const inShots = marksOf(view, "shot").flatMap(({ shooter, target }) => [shooter, target]);
  const taking = new Set([...view.scene.facing, ...draws.keys(), ...inShots]);
  const present = view.fighters.filter(({ name }) => taking.has(name));
  const everyone = [...bySide(present).values()].flat();
  const size = Math.min(40, (2 * RY) / (everyone.length + 1));
  const stands = new Map(everyone.map(({ name }, n) => [name, stand(n, everyone.length)]));
  const shots = marksOf(view, "shot").filter(({ target }) => stands.has(target ?? ""));
  const classes = looks(view.fighters);
  const [named, short] = [everyone.length <= MOST_NAMED, shortNames(everyone)];
  /** @type {(fighter: FighterView, n: number) => ReturnType<typeof h>} */
  const person = (fighter, n) => {
    const { name, status, part } = fighter;
    const at = stand(n, everyone.length);
    const fired = shots.find(({ shooter }) => shooter === name);
    const armed = status === "standing" && (part !== "bystander" || Boolean(fired));
    return h(
      "g.stand",
      {
        key: name,
        class: [...classes(fighter), selected?.has(name) && "selected"],
        transform: `translate(${at.x} ${at.y})`,
        onclick: onfighter && (() => onfighter(name)),
      },
      armed && gun(at, stands.get(fired?.target ?? ""), size),
      face(fighter, { x: -size, y: -size, width: 2 * size, height: 2 * size }),
      named && draws.has(name) && badge(draws.get(name) ?? "–", at, size),
      named && nameplate(name, short(fighter), at, size),
    );
  };
  const viewBox = `${-WIDTH / 2} ${-HEIGHT / 2 - 14} ${WIDTH} ${HEIGHT}`;
  const label = `A ring of ${everyone.length}. ${shotsInWords(shots)}`;
  return [
    backdrop("standoff"),
    h(
      "svg.ring",
      { viewBox, role: "img", "aria-label": label },
      everyone.map(person),
      shots.map((each, n) => arrow(each, n, stands, size)),
    ),
  ];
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
  return { x: side * RX * Math.sqrt(1 - height ** 2), y: RY * height * 1.08, side };
}

/**
 * It points at whomever he fired on. Until then it points at the middle, and gives nothing away.
 * @param {Stand} at
 * @param {Stand | undefined} target
 * @param {number} size
 */
function gun(at, target, size) {
  const turn = (Math.atan2((target?.y ?? 0) - at.y, (target?.x ?? 0) - at.x) * 180) / Math.PI;
  const scale = [size / 36, (Math.abs(turn) > 90 ? -size : size) / 36];
  const transform = `rotate(${turn}) scale(${scale}) translate(38 16)`;
  return drawing("revolver", { class: "inked", transform });
}

/** @type {(draw: number | string, at: Stand, size: number) => unknown[]} */
function badge(draw, { side }, size) {
  const [x, y, r] = [(side || 1) * size * 0.62, size * 0.68, Math.max(8, size * 0.38)];
  return [
    h("circle.plate", { cx: x, cy: y, r }),
    h("text.draw", { x, y, "font-size": r * 1.15 }, draw),
  ];
}

/**
 * @param {string} name
 * @param {string} short For when the whole name does not fit.
 * @param {Stand} at
 * @param {number} size
 */
function nameplate(name, short, { side }, size) {
  const words = name.split(" ");
  const type = size > ROOMY && words.every(({ length }) => length <= PLATE / 18) ? 18 : 13;
  const twoRows = side && size > ROOMY && name.length > 9 && words.length > 1;
  const whole = twoRows ? [words.slice(0, -1).join(" "), ...words.slice(-1)] : [name];
  const most = side ? Math.floor(PLATE / type) : 20;
  const rows = whole.every((row) => row.length <= most) ? whole : [cut(short, most)];
  return rows.map((row, n) => {
    const y = side ? (n - (rows.length - 1) / 2) * type * 1.25 : -size - 14;
    const anchor = ["end", "middle", "start"][side + 1];
    const props = { x: side * (size + 6), y, "text-anchor": anchor, "font-size": type };
    return h("text.nameplate", props, row);
  });
}

/**
 * @param {Marks["shot"]} mark
 * @param {number} n
 * @param {Map<string | null, Stand>} stands
 * @param {number} size
 */
function arrow({ shooter, target, hit }, n, stands, size) {
  const [from, to] = [shooter, target].map((name) => {
    const width = stands.has(name) ? 2 * size : 0;
    return { x: 0, y: 0, ...stands.get(name), width, height: width };
  });
  // It bows towards the middle, or between neighbours it would be lost behind their faces; and to
  // one side, so that two who fire at each other do not share a line.
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const aside = 26 / Math.hypot(dx, dy);
  const bend = { x: (from.x + to.x) * BOW - dy * aside, y: (from.y + to.y) * BOW + dx * aside };
  const [x, y] = [
    0.3 * from.x + 0.5 * bend.x + 0.2 * to.x,
    0.3 * from.y + 0.5 * bend.y + 0.2 * to.y,
  ];
  return h(
    "g.arrow",
    { key: `${n}/${shooter}/${target}`, enters: "shot", class: hit ? "hit" : "miss" },
    shot(from, to, bend),
    size > ROOMY / 2 && [
      h("circle", { cx: x, cy: y, r: 9 }),
      h("text", { x, y }, stands.has(shooter) ? n + 1 : "?"),
    ],
  );
}
