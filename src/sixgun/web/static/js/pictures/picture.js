// The latest standoff, duel or round, drawn from the marks in its story.

import { capital } from "../lib/words.js";
import { h } from "../lib/dom.js";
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
  // It can be folded away, to give the story more room.
  return h(
    "details.picture",
    { open: true },
    h("summary", caption(view.scene), drawn && h("small", " · each disc shows the DRAW")),
    h(
      "div",
      { key: `${view.scene.number}/${moment}` },
      order && orderStrip(order.groups, view.fighters),
      stage === "duel" ? duel(view, marks) : ring(view.fighters, marks, { flat }),
    ),
  );
}

function caption({ phase, picture: { stage, moment } }) {
  if (phase === "ended") return "After the fight";
  return stage === "fight" ? capital(moment) : `The ${stage}`;
}
