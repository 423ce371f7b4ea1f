// What the referee calls for among those who are selected: guns coming out, and morale.

import { button, part } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { call } from "./calls.js";
import { namesOf, selected } from "./selection.js";

/**
 * @import { CallOpening } from "api"
 * @import { Refereeing } from "../fight/view.js"
 */

const MORALE_MODIFIERS = [-4, -2, -1, 0, 1, 2, 4];

/** @param {Refereeing} view */
const onTheirFeet = (view) =>
  namesOf(selected(view).filter((each) => each.status === "standing" && each.part !== "arrives"));

/** @param {Refereeing} view */
export function callFor(view) {
  const fighters = onTheirFeet(view);
  if (fighters.length === 0) return h("p", "Select someone who is there and standing.");
  const betweenRounds = view.scene.phase === "choosing" && !view.scene.stop;
  return [
    betweenRounds &&
      part(
        "Guns come out",
        h(
          "div.row",
          faceOffs(view),
          opening(view, "A fight, with them in it", { opening: "fight", fighters }),
          opening(view, "A fight, and they are surprised", {
            opening: "fight",
            surprised: fighters,
          }),
        ),
      ),
    morale(view),
  ];
}

/** @type {(view: Refereeing, label: string, keys: Omit<CallOpening, "do">) => ReturnType<typeof button>} */
const opening = ({ scene: { at } }, label, keys) =>
  button(label, () => call({ do: "call_opening", at, ...keys }), { key: label });

/** @param {Refereeing} view */
export function faceOffs(view) {
  const fighters = onTheirFeet(view);
  return [
    fighters.length > 1 && opening(view, "Standoff", { opening: "standoff", fighters }),
    fighters.length === 2 && opening(view, "Duel", { opening: "duel", fighters }),
  ];
}

/** @param {Refereeing} view */
export function morale(view) {
  const fighters = namesOf(selected(view));
  const checks = MORALE_MODIFIERS.map((modifier) =>
    button(
      modifier === 0 ? "As it is" : `${modifier < 0 ? "−" : "+"}${Math.abs(modifier)}`,
      () => call({ do: "call_morale", fighters, modifier }),
      { disabled: fighters.length === 0 },
    ),
  );
  return part("Morale: one roll for them all", h("div.row", checks));
}
