// The bar that is always in sight: undo or orders, real dice, and the next thing to do.

import { diceButtons, dicePrompt, rollFor, writtenDice } from "../fight/dice.js";
import { diceBoxButton } from "../fight/dice-box.js";
import { message } from "../lib/app.js";
import { button } from "../lib/controls.js";
import { dialogIsOpen } from "../lib/dialog.js";
import { focusOn, h } from "../lib/dom.js";
import { someNames } from "../lib/words.js";
import { conditionForm } from "./calls.js";
import { takeStep, waitingForHer } from "./deeds.js";
import { openMore, undo } from "./more.js";
import { orderButtons } from "./orders.js";
import { passItRound, toPassTo } from "./passing.js";
import { placeButtons } from "./places.js";
import { pick, picked } from "./selection.js";
import { moveAShot } from "./shots.js";
import { isRefereeing, openForScene } from "./view.js";

/**
 * @import { StepOffered, View } from "api"
 * @import { Refereeing } from "../fight/view.js"
 * @import { Command } from "../lib/app.js"
 */

/** @type {Element | null} */
let lastFocused = null;

addEventListener("focusin", ({ target }) => {
  lastFocused = target instanceof Element && target.matches(".bar *") ? target : null;
});

export const focusNextStep = () => focusOn(".bar .next > :last-child");

/** The gold button and the dice take turns in the bar, and the keyboard stays with them. */
export function keepFocusInBar() {
  if (lastFocused?.isConnected !== false) return;
  lastFocused = null;
  if (!dialogIsOpen()) focusNextStep();
}

/** @param {View} view */
export function bar(view) {
  const inPlay = isRefereeing(view) && view.scene.phase !== "ended" ? view : null;
  const real = view.asks.filter(({ press }) => !press);
  const picking = inPlay && (picked.fighters.size > 0 || picked.place);
  return h(
    "footer.bar",
    { class: picking && "picking" },
    message(!dialogIsOpen()),
    inPlay && writtenDice(view.fighters),
    inPlay && waitingForHer(inPlay),
    real.length > 0 && dicePrompt(real, view.referee?.seated),
    h("div.bar-row", picking ? selection(inPlay) : secondThoughts(view), inPlay && next(inPlay)),
  );
}

/** @param {Refereeing} view */
function selection(view) {
  const letGo = button("×", () => pick(null), {
    class: "quiet let-go",
    "aria-label": "Select nobody",
  });
  return h(
    "div.selection",
    letGo,
    picked.fighters.size > 0 ? orderButtons(view) : [placeButtons(view), placeCondition()],
  );
}

function placeCondition() {
  const { place } = picked;
  const form = () => conditionForm([], true, undefined, place);
  return button("Condition", () => openForScene(`Condition: ${place}`, form, { size: "narrow" }));
}

/** @param {View} view */
function secondThoughts({ referee = {} }) {
  const { undo: label, step, movable = [], unmovable } = referee;
  return h(
    "div.undo",
    { key: "undo" },
    button(["Undo", label && h("small", label)], () => undo({ at: step }), { disabled: !label }),
    (movable.length > 0 || unmovable) && button("Move a shot", moveAShot),
    diceBoxButton(),
    button("More", openMore),
  );
}

/** @param {Refereeing} view */
function next(view) {
  const { asks, referee } = view;
  const real = asks.filter(({ press }) => !press);
  if (real.length > 0) return h("div.next", diceButtons(real));
  if (asks.length > 0) {
    const names = someNames([...new Set(asks.map(({ fighter }) => fighter))]);
    return h(
      "div.next",
      hint(`Waiting for ${names} to draw.`),
      button("Draw for them", () => rollFor(asks), { key: "draw" }),
    );
  }
  const [usual, ...others] = referee.steps;
  const canPass = toPassTo(view).length > 0;
  return h(
    "div.next",
    hint(referee.hint),
    canPass && button("Pass it round", passItRound, { class: "second" }),
    others.reverse().map((other) => stepButton(other, "second")),
    usual && stepButton(usual, "primary"),
  );
}

/** @param {string | null} words */
const hint = (words) => h("p.hint", { role: "status" }, words);

/**
 * @param {StepOffered} step
 * @param {string} kind
 */
function stepButton({ label, aside, command }, kind) {
  const take = async () => {
    pick(null);
    await takeStep(/** @type {Command} */ (command));
    // On a narrow screen the shots would otherwise be told out of sight.
    document.querySelector(".telling")?.scrollIntoView({ block: "nearest" });
  };
  return button([label, aside && h("small", aside)], take, {
    key: kind === "primary" ? kind : label,
    class: kind,
  });
}
