// The latest standoff, duel or round, drawn from the marks in its story.

import { capital } from "../controls.js";
import { h } from "../dom.js";
import { duel } from "./duel.js";
import { orderStrip } from "./order.js";
import { ring } from "./ring.js";

export function picture(view) {
  const { stage, moment, marks } = view.scene.picture;
  if (view.fighters.length === 0) return null;
  const order = marks.find(({ shape }) => shape === "order");
  const drawn = marks.some(({ shape }) => shape === "draws");
  // On the referee's laptop the ring shares its height with the order and the story.
  const flat = order && view.role === "referee" && matchMedia("(min-width: 62rem)").matches;
  const caption = stage === "fight" ? capital(moment) : `The ${stage}`;
  return h("figure.picture", { key: `${view.scene.number}/${moment}` },
    h("figcaption", caption, drawn && h("small", " · each disc shows the DRAW")),
    order && orderStrip(order.groups, view.fighters),
    stage === "duel" ? duel(view, marks) : ring(view.fighters, marks, { flat }));
}
