// One tablet and no phones: each player seals a target in turn, and the next sees nothing of it.

import { chooser } from "../fight/chooser.js";
import { isUnseen } from "../fight/view.js";
import { app, redraw, send } from "../lib/app.js";
import { button } from "../lib/controls.js";
import { closeDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { current } from "../lib/fetched.js";
import { pick } from "./selection.js";
import { openForScene } from "./view.js";

/**
 * @import { FighterInFull } from "api"
 * @import { Refereeing } from "../fight/view.js"
 * @import { Fetched } from "../lib/fetched.js"
 */

/**
 * Those who have no phone and have yet to choose. The whole table reads each name, so none is hidden.
 * @param {Refereeing} view
 */
export function toPassTo({ scene, fighters, referee }) {
  const left = fighters.filter((each) => scene.to_ask.includes(each.name) && !isUnseen(each));
  const names = left.map(({ name }) => name).filter((name) => !referee.seated.includes(name));
  return scene.sealed && scene.phase === "choosing" ? names : [];
}

/** The referee's own screen is made blind first, so that closing this shows no target either. */
export async function passItRound() {
  if (!app.view?.referee?.blind && !(await send({ do: "set_secrecy", blind: true }))) return;
  /** @type {Set<string>} */
  const done = new Set();
  let holder = "";
  /** @param {string} name */
  const handTo = (name) => {
    holder = name;
    redraw();
  };
  pick(null);
  openForScene(
    "Pass it round",
    (view) => {
      const name = toPassTo(view).find((each) => !done.has(each));
      if (!name) return cover("Every target is sealed.", "Back to the referee", closeDialog);
      if (name !== holder) return cover(`Pass it to ${name}.`, `I am ${name}`, () => handTo(name));
      return turn(view, name, () => {
        done.add(name);
        handTo("");
      });
    },
    { size: "whole" },
  );
}

/** @type {(words: string, label: string, act: () => void) => ReturnType<typeof h>} */
const cover = (words, label, act) =>
  h(
    "div.hand-over",
    { key: words },
    h("p", { role: "status" }, words),
    button(label, act, { class: "primary" }),
  );

/**
 * @param {Refereeing} view
 * @param {string} name
 * @param {() => void} onsealed
 */
function turn(view, name, onsealed) {
  /** @type {Fetched<FighterInFull>} */
  const { value: fighter, error, stale } = current("referee/fighter", { name, as_player: true });
  if (!fighter || stale) return h("p.quiet", error ?? "Looking…");
  if (fighter.options.length === 0)
    return cover(`${name} has nothing to choose.`, "Pass it on", onsealed);
  // The referee's view knows the NPCs' wounds by their figures, which a player must not.
  const fighters = view.fighters.map((each) => ({ ...each, wounds: [] }));
  const { choices, confirm } = chooser({ ...view, fighters }, fighter, onsealed);
  return h("div.turn", h("h3", `${name}, whom do you shoot?`), choices, confirm);
}
