// The lines on the map: sight, the way that someone is going, and this round's shots.

import { marksOf } from "../fight/view.js";
import { h } from "../lib/dom.js";
import { holds } from "./layout.js";

/**
 * @import { InScene } from "../fight/view.js"
 * @import { Rect } from "./layout.js"
 * @import { Board } from "./map.js"
 * @import { Plot } from "./plots.js"
 * @typedef {{ x: number, y: number }} Point
 */

const FROM_NOWHERE = 48; // the length of a shot from someone unseen
const BENDS = [18, -24, 45, -50, 80, -85, 120, -125];
const ALONG = Array.from({ length: 19 }, (_, n) => (n + 1) / 20);
const CLOSE = 2.4; // faces apart: a straight shot would be lost between the two

/**
 * Where each fighter's face is drawn, or else the crowd that he is in.
 * @param {Board} board
 * @returns {Map<string | null | undefined, Rect>}
 */
function facesOn({ tokens, crowds, face }) {
  const faces = new Map();
  for (const { fighter, x, y, height } of tokens)
    faces.set(fighter.name, { x, y: y - (height - face) / 2, width: face, height: face });
  for (const crowd of crowds)
    for (const { name } of crowd.plots.flatMap(({ people }) => people)) faces.set(name, crowd);
  return faces;
}

/**
 * What lies under the tokens. One who had to stand off from his spot is tied to it.
 * @param {Board} board
 */
export function guides(board) {
  const { plots, tokens, face, sight, selected } = board;
  const faces = facesOn(board);
  /** @type {(name: string | null | undefined) => Plot[]} */
  const plotsOf = (name) => plots.filter(({ place }) => place && place.name === name);
  const looker = board.rays && [...(selected ?? [])].map((name) => faces.get(name))[0];
  const seen = plots.filter(({ people }) =>
    people.some(({ name, status }) => status === "standing" && sight?.[name]?.seen),
  );
  return [
    tokens.map(({ fighter, plot: { area, key, place } }) => {
      const own = faces.get(fighter.name) ?? area;
      const near = { ...area, width: area.width + face / 2, height: area.height + face / 2 };
      const strayed = place ? !holds(near, [own.x, own.y]) : key.startsWith("ground");
      return [
        strayed && [line(own, area, "tether"), h("circle.peg", { cx: area.x, cy: area.y, r: 2 })],
        tie(own, faces.get(fighter.rides), "rein"),
        tie(own, faces.get(fighter.holds), "grip"),
        covering(own, plotsOf(fighter.watching)[0]?.area ?? faces.get(fighter.watching)),
        plotsOf(fighter.going_to).map((goal) => line(own, goal.area, "way")),
      ];
    }),
    plotsOf(board.place).map(({ place, area }) =>
      place?.in_sight.flatMap(plotsOf).map((other) => line(area, other.area, "sight")),
    ),
    looker &&
      seen.map(({ area }) => !holds(area, [looker.x, looker.y]) && line(looker, area, "sight")),
  ];
}

/** @type {(from: Point, to: Point, kind: string) => ReturnType<typeof h>} */
export const line = (from, to, kind) =>
  h("path", { class: kind, d: `M${from.x} ${from.y} L${to.x} ${to.y}` });

/**
 * A band round a rider and his horse, or round a man and his hostage.
 * @param {Rect} from
 * @param {Rect | undefined} to
 * @param {string} kind
 */
const tie = (from, to, kind) =>
  to && h("g", { "stroke-width": from.width + 9 }, line(from, to, kind));

/**
 * A wedge from a watcher to the place or the man that he covers.
 * @param {Rect} from
 * @param {Rect | undefined} to
 */
function covering(from, to) {
  if (!to) return null;
  const spread = (0.7 * from.width) / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  const [dx, dy] = [(from.y - to.y) * spread, (to.x - from.x) * spread];
  return h("path.watch", {
    d: `M${from.x} ${from.y}L${to.x + dx} ${to.y + dy}l${-2 * dx} ${-2 * dy}Z`,
  });
}

/**
 * @param {InScene} view
 * @param {Board} board
 */
export function shots(view, board) {
  const faces = facesOn(board);
  /** @type {Point[]} */
  const bends = [];
  return marksOf(view, "shot").map(({ shooter, target, hit }, n) => {
    const to = faces.get(target);
    if (!to || faces.get(shooter) === to) return null;
    const nowhere = { x: to.x - FROM_NOWHERE, y: to.y - FROM_NOWHERE, width: 0, height: 0 };
    const from = faces.get(shooter) ?? nowhere;
    const others = board.tokens.filter(
      ({ fighter: { name } }) => name !== shooter && name !== target,
    );
    const bend = bendFor(from, to, [...others, ...board.titles], bends, board.viewport.room.size);
    bends.push(bend);
    const key = `${view.scene.picture.moment}/${n}/${shooter}/${target}`;
    return h("g.arrow", { key, enters: "shot", class: hit ? "hit" : "miss" }, shot(from, to, bend));
  });
}

/**
 * Where a line from the middle of `rect` towards a point leaves it.
 * @param {Rect} rect
 * @param {Point} towards
 */
export function edge({ x, y, width, height }, towards) {
  const [dx, dy] = [towards.x - x, towards.y - y];
  const part = Math.min(width / 2 / Math.abs(dx || 1e-9), height / 2 / Math.abs(dy || 1e-9));
  return { x: x + dx * part, y: y + dy * part };
}

/**
 * The point that a shot bends towards: a little to one side, so that two who fire at each other
 * do not share a line, or further if it would seem to come from someone in its way.
 * @param {Rect} from
 * @param {Rect} to
 * @param {Rect[]} inTheWay
 * @param {Point[]} taken The bends of earlier shots.
 * @param {number[]} room
 */
function bendFor(from, to, inTheWay, taken, [width, height]) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const whole = { x: width / 2, y: height / 2, width, height };
  const tries = BENDS.slice(length < CLOSE * to.width ? 2 : 0).map((pixels) => {
    const part = pixels / length;
    const bend = { x: from.x + dx / 2 - dy * part, y: from.y + dy / 2 + dx * part };
    const crossed = ALONG.filter((t) => {
      const x = (1 - t) ** 2 * from.x + 2 * t * (1 - t) * bend.x + t ** 2 * to.x;
      const y = (1 - t) ** 2 * from.y + 2 * t * (1 - t) * bend.y + t ** 2 * to.y;
      return !holds(whole, [x, y]) || inTheWay.some((rect) => holds(rect, [x, y]));
    });
    const shared = taken.some(({ x, y }) => Math.hypot(x - bend.x, y - bend.y) < 20);
    return { bend, cost: crossed.length + (shared ? 4 : 0) + Math.abs(pixels) / 40 };
  });
  return tries.reduce((one, other) => (other.cost < one.cost ? other : one)).bend;
}

/**
 * From the rim of one face to the rim of the other, with a flash at the muzzle.
 * @type {(from: Rect, to: Rect, bend: Point) => unknown[]}
 */
export function shot(from, to, bend) {
  const [start, end] = [from, to].map(({ x, y, width }) => {
    const angle = Math.atan2(bend.y - y, bend.x - x);
    const at = `${x + (Math.cos(angle) * width) / 2} ${y + (Math.sin(angle) * width) / 2}`;
    return { at, transform: `translate(${at}) rotate(${(angle * 180) / Math.PI})` };
  });
  const d = `M${start.at} Q${bend.x} ${bend.y} ${end.at}`;
  return [
    h("path.halo", { d }),
    h("path.shaft", { d }),
    h("path.muzzle", { d: "M-1 0l4-5l1 3l7 2l-7 2l-1 3Z", transform: start.transform }),
    h("path.head", { d: "M-2 0l12-5l-3 5l3 5Z", transform: end.transform }),
  ];
}
