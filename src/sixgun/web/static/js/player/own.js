// A player's own fighters: their cards, their sheets, and what has been chosen for them.

import { card } from "../fight/cast.js";
import { faceChanger } from "../fight/face-changer.js";
import { looks } from "../fight/view.js";
import { button } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { ownPapers } from "../prep/own-papers.js";

/**
 * @import { OwnFighterView } from "api"
 * @import { InScene } from "../fight/view.js"
 */

/**
 * @param {InScene} view
 * @param {OwnFighterView | undefined} choosing
 * @param {(name: string) => void} choose
 */
export function ownFighters(view, choosing, choose) {
  const classes = looks(view.fighters);
  const cards = view.seat.map((fighter) => {
    const { name } = fighter;
    const sheetButton = button("Sheet", () => openSheet(name), {
      class: "quiet link",
      "aria-label": `Sheet: ${name}`,
    });
    const planned = fighter !== choosing && plan(view, fighter, () => choose(name));
    return h("div", { key: name }, card(fighter, classes(fighter), sheetButton, planned));
  });
  return h(
    "section.mine",
    h("h2.unseen", "Your fighters"),
    cards,
    view.seat.every(({ status }) => status === "dead") &&
      h("p.quiet", "Your fighter is no longer in the game. Leave the seat to take another."),
  );
}

/** @param {string} name */
export function openSheet(name) {
  openDialog(
    name,
    ({ seat }) =>
      seat
        .filter((each) => each.name === name)
        .map((each) => [sheet(each), faceChanger(each), ownPapers(each)]),
    {
      size: "narrow",
      lasting: true,
    },
  );
}

/** @param {OwnFighterView} fighter */
function sheet({ weapons = [], condition, sheet: values }) {
  const entries = [["Now", condition], ["Weapons", weapons.join(" · ")], ...Object.entries(values)];
  return h(
    "dl.sheet",
    entries.map(([label, value]) => value && h("div", h("dt", label), h("dd", value))),
  );
}

/**
 * @param {InScene} view
 * @param {OwnFighterView} fighter
 * @param {() => void} choose
 */
function plan({ scene, fighters }, { name, status, chosen, options, why }, choose) {
  if (status !== "dead" && fighters.every((each) => each.name !== name))
    return h("div.decided", h("p.quiet", "Not in this scene."));
  if (why && options.length === 0) return h("div.decided", h("p.caution", why));
  if (chosen) {
    return h(
      "div.decided",
      h(
        "p",
        h(
          "b",
          scene.sealed ? "Sealed: " : scene.stage === "calm" ? "With the referee: " : "Ready: ",
        ),
        chosen,
      ),
      button("Change", choose, { "aria-label": `Change ${name}'s choice` }),
    );
  }
  const later = scene.asked_later.includes(name);
  const early = later ? "Choose now" : "Act anyway";
  if (options.length === 0 || !(scene.lull || later)) return null;
  return h(
    "div.decided",
    h(
      "p.quiet",
      later ? "You will be asked when your turn comes." : "Nothing is asked of you now.",
    ),
    button(early, choose, { "aria-label": `${early}: ${name}` }),
  );
}
