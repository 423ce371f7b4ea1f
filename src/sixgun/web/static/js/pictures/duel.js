// Two duellists, and the pools of dice that grow between them.

import { hitsOn } from "../cast.js";
import { h } from "../lib/dom.js";
import { figure } from "./figure.js";

const CORNERS = { 4: 3, 6: 4, 8: 4, 10: 5, 12: 6 };

export function duel(view, marks) {
  const named = (name) => view.fighters.find((each) => each.name === name);
  return h(
    "div.duel",
    view.scene.duelists.map((name) => duellist(view, named(name), marks)),
  );
}

function duellist(view, fighter, marks) {
  const own = marks.filter(({ name }) => name === fighter.name);
  const stares = own.filter(({ shape }) => shape === "stare");
  const rolled = own.find(({ shape }) => shape === "pool");
  const won = marks.some(({ shape, shooter }) => shape === "shot" && shooter === fighter.name);
  return h(
    "div.duellist",
    { key: fighter.name, class: `${fighter.status} ${won ? "won" : ""}` },
    figure(fighter, hitsOn(view, fighter.name)),
    h("b", fighter.name),
    h("ol.pool", { "aria-label": `${fighter.name}'s dice` }, pool(stares, rolled)),
    rolled && h("p.total", { enters: "die" }, rolled.total),
  );
}

function pool(stares, rolled) {
  const faces = [...(rolled?.faces ?? [])];
  return stares.map(({ round, draw, die: sides }) =>
    h(
      "li",
      { key: round, enters: "die" },
      sides ? die(sides, faces.shift()) : h("span.no-die", "–"),
      h("small", draw === null ? "fails" : `DRAW ${draw}`),
    ),
  );
}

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
