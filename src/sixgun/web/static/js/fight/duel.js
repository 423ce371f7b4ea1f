// Two duellists down a street, with each one's dice piling up round by round, and then the shot.

import { h } from "../lib/dom.js";
import { backdrop } from "./art.js";
import { figure } from "./figure.js";
import { marksOf } from "./view.js";

/**
 * @import { FighterView } from "api"
 * @import { InScene } from "./view.js"
 */

/** @type {Record<number, number>} */
const CORNERS = { 4: 3, 6: 4, 8: 4, 10: 5, 12: 6 };

/** @param {InScene} view */
export function duel(view) {
  const two = view.scene.duelists.flatMap((name) =>
    view.fighters.filter((each) => each.name === name),
  );
  return [
    backdrop("duel"),
    h(
      "div.duel",
      two.map((fighter) => duellist(view, fighter)),
    ),
  ];
}

/**
 * @param {InScene} view
 * @param {FighterView} fighter
 */
function duellist(view, fighter) {
  const { name } = fighter;
  const rolled = marksOf(view, "pool").find((mark) => mark.name === name);
  const won = marksOf(view, "shot").some(({ shooter }) => shooter === name);
  const faces = [...(rolled?.faces ?? [])];
  const pool = marksOf(view, "stare")
    .filter((mark) => mark.name === name)
    .map(({ round, draw, die: sides }) =>
      h(
        "li",
        { key: round, enters: "die" },
        sides ? die(sides, faces.shift()) : h("span.no-die", "–"),
        h("small", draw === null ? "fails" : `DRAW ${draw}`),
      ),
    );
  return h(
    "div.duellist",
    { key: name, class: [won && "won", fighter.status] },
    h("b.billed", name),
    h("div.stance", figure(fighter, won ? "firing" : "ready")),
    h(
      "div.pile",
      h("ol.pool", { "aria-label": `${name}'s dice` }, pool),
      rolled && h("p.total", { enters: "die" }, rolled.total),
    ),
  );
}

/**
 * @param {number} sides
 * @param {number} [face]
 */
function die(sides, face) {
  const corners = CORNERS[sides] ?? 8;
  const turn = sides === 6 ? Math.PI / 4 : 0;
  const [reach, drop] = corners === 3 ? [26, 5] : [22, 0];
  const points = Array.from({ length: corners }, (_, n) => turn + (2 * Math.PI * n) / corners).map(
    (angle) => `${reach * Math.sin(angle)},${drop - reach * Math.cos(angle)}`,
  );
  const label = `d${sides}${face ? `, showing ${face}` : ""}`;
  return h(
    "svg.die",
    { viewBox: "-24 -24 48 48", role: "img", "aria-label": label, class: face && "rolled" },
    h("polygon", { points: points.join(" ") }),
    h("text", { y: drop }, face ?? `d${sides}`),
  );
}
