// The lines on the map: sight, the way that someone is going, and this round's shots.

import { marksOf } from "../fight/view.js";
import { h } from "../lib/dom.js";
import { holds } from "./plots.js";

/**
 * @import { InScene } from "../fight/view.js"
 * @import { Hands } from "./map.js"
 * @import { Plot, Rect, Token } from "./plots.js"
 * @typedef {{ x: number, y: number }} Point
 */

const FROM_NOWHERE = 34; // the length of a shot from someone unseen
const BENDS = [18, -24, 45, -50, 80, -85, 120, -125];
const ALONG = Array.from({ length: 39 }, (_, n) => (n + 1) / 40);
const A_CROWD = 60; // among more than this, no line could keep clear

/**
 * @param {InScene} view
 * @param {Plot[]} plots
 * @param {Hands} hands
 */
export function lines(view, plots, { sight, rays: withRays, selected, place: chosen }) {
  const tokens = plots.flatMap((plot) => plot.tokens);
  /** @type {Map<string | null | undefined, Token>} */
  const token = new Map(tokens.map((each) => [each.fighter.name, each]));
  /** @type {(name: string | null | undefined) => Plot[]} */
  const plotsOf = (name) => plots.filter(({ place }) => place && place.name === name);
  /** @type {(plot: Plot, names: string[] | null | undefined, kind: string) => unknown[]} */
  const rays = (plot, names, kind) =>
    (names ?? []).flatMap(plotsOf).map((to) => line(plot, to, kind));
  const labels = tokens.length > A_CROWD ? [] : [...tokens, ...plots.map(({ heading }) => heading)];
  /** @type {Point[]} */
  const bends = [];
  const looker =
    withRays && plots.find(({ people }) => people.some(({ name }) => selected?.has(name)));
  const seen = plots.filter(({ people }) =>
    people.some(({ name, status }) => status === "standing" && sight?.[name]?.seen),
  );
  return [
    plots.map((plot) => rays(plot, plot.place?.sees, "door")),
    plotsOf(chosen).map((plot) => rays(plot, plot.place?.in_sight, "sight")),
    looker && seen.filter((plot) => plot !== looker).map((plot) => line(looker, plot, "sight")),
    tokens.map((each) => plotsOf(each.fighter.going_to).map((goal) => line(each, goal, "way"))),
    marksOf(view, "shot").map(({ shooter, target, hit }, n) => {
      const to = token.get(target);
      const key = `${view.scene.picture.moment}/${n}/${shooter}/${target}`;
      const from =
        to &&
        (token.get(shooter) ?? {
          x: to.x - FROM_NOWHERE,
          y: to.y - FROM_NOWHERE,
          width: 0,
          height: 0,
        });
      return (
        from &&
        h(
          "g.arrow",
          { key, enters: "shot", class: hit ? "hit" : "miss" },
          shot(from, to, labels, bends),
        )
      );
    }),
  ];
}

/**
 * Where a line from the middle of `rect` towards a point leaves it.
 * @param {Rect} rect
 * @param {Point} towards
 */
function edge({ x, y, width, height }, towards) {
  const [dx, dy] = [towards.x - x, towards.y - y];
  const part = Math.min(1, width / 2 / Math.abs(dx || 1e-9), height / 2 / Math.abs(dy || 1e-9));
  return { x: x + dx * part, y: y + dy * part };
}

/** @type {(from: Rect, to: Rect, kind: string) => ReturnType<typeof h>} */
function line(from, to, kind) {
  const [start, end] = [edge(from, to), edge(to, from)];
  return h("path", { class: kind, d: `M${start.x} ${start.y} L${end.x} ${end.y}` });
}

/**
 * The point that a shot bends towards: a little to one side, so that two who fire at each other
 * do not share a line, or further if it would seem to come from someone in its way.
 * @param {Rect} from
 * @param {Rect} to
 * @param {Rect[]} inTheWay
 * @param {Point[]} taken The bends of earlier shots.
 */
function bendFor(from, to, inTheWay, taken) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const tries = BENDS.map((pixels) => {
    const part = pixels / Math.hypot(dx, dy);
    const bend = { x: from.x + dx / 2 - dy * part, y: from.y + dy / 2 + dx * part };
    const crossed = ALONG.filter((t) => {
      const x = (1 - t) ** 2 * from.x + 2 * t * (1 - t) * bend.x + t ** 2 * to.x;
      const y = (1 - t) ** 2 * from.y + 2 * t * (1 - t) * bend.y + t ** 2 * to.y;
      return inTheWay.some((rect) => holds(rect, x, y));
    });
    const shared = taken.some(({ x, y }) => Math.hypot(x - bend.x, y - bend.y) < 20);
    const roundabout = Math.abs(pixels) / 50 + 4 * Math.max(0, Math.abs(part) - 0.6);
    return { bend, cost: crossed.length + (shared ? 4 : 0) + roundabout };
  });
  return tries.reduce((one, other) => (other.cost < one.cost ? other : one)).bend;
}

/**
 * @param {Rect} from
 * @param {Rect} to
 * @param {Rect[]} labels
 * @param {Point[]} bends This shot's is added to them.
 */
function shot(from, to, labels, bends) {
  const bend = bendFor(
    from,
    to,
    labels.filter((each) => each !== from && each !== to),
    bends,
  );
  bends.push(bend);
  const [start, end] = [edge(from, bend), edge(to, bend)];
  const turn = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  return [
    h("path.shaft", { d: `M${start.x} ${start.y} Q${bend.x} ${bend.y} ${end.x} ${end.y}` }),
    h("circle", { cx: start.x, cy: start.y, r: 3 }),
    h("path.head", {
      d: "M1 0 l-10 -4.5 v9 Z",
      transform: `translate(${end.x} ${end.y}) rotate(${turn})`,
    }),
  ];
}
