// Asking for dice: a box for each real one, and a button for a DRAW.

import { app, send } from "../lib/app.js";
import { button, input, submit, withText } from "../lib/controls.js";
import { focusOn, h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";
import { someNames } from "../lib/words.js";

/** @import { Ask, FighterView } from "api" */

/** After an undo the same dice are asked for again, and only the wrong one should need typing. */
const diceForm = () => formOf("dice", { moment: app.view?.scene?.number });

/**
 * A DRAW has no box, so nothing that was once typed for its die counts.
 * @type {(ask: Ask) => string}
 */
const typedFor = ({ id, press }) => (press ? "" : (diceForm().values[id] ?? "").trim());

/**
 * Sends what is typed in the boxes, and has the rest of these dice rolled.
 * @param {Ask[]} asks
 */
export function rollFor(asks) {
  // A phone's keypad has no space, so a point may stand between the faces of a row.
  const rows = asks.map((ask) => [ask.id, typedFor(ask).replace(/(\d)[.,](?=\d)/g, "$1 ")]);
  return send({ do: "enter_dice", answers: Object.fromEntries(rows) });
}

/**
 * @param {Ask[]} asks
 * @param {string[]} elsewhere Those who have a phone to answer on.
 */
export function dicePrompt(asks, elsewhere = []) {
  const form = diceForm();
  const onsubmit = () => {
    const given = asks.filter(typedFor);
    if (given.length) rollFor(given);
    else focusOn(".dice input");
  };
  /** @param {Ask} ask */
  const box = ({ id, fighter, sides, label }) =>
    h(
      "label.ask",
      { key: id, class: !elsewhere.includes(fighter) && "here" },
      h("span", h("b", fighter), h("span.unseen", ": "), label),
      input({
        name: id,
        value: form.values[id],
        oninput: withText((row) => form.set(id, row)),
        inputmode: "decimal",
        placeholder: `1–${sides}`,
        enterkeyhint: "send",
      }),
    );
  const row = h("small.row-of-dice", "A box takes a row of dice too: 15.7.3");
  return form.draw({ class: "dice", id: "dice", key: "dice", onsubmit }, asks.map(box), row);
}

/**
 * They go where the gold button is.
 * @param {Ask[]} asks
 */
export function diceButtons(asks) {
  const several = asks.length > 1;
  // With every box filled there is nothing to roll, and a tap would enter what was typed.
  const roll = { key: "roll", disabled: asks.every(typedFor) };
  return [
    button(several ? "Roll them for me" : "Roll it for me", () => rollFor(asks), roll),
    submit(several ? "Enter the dice" : "Enter the die", {
      class: "primary",
      form: "dice",
      key: "enter",
    }),
  ];
}

/**
 * An example may come with its dice already rolled, and then nobody would be asked for any.
 * @param {FighterView[]} all
 */
export function writtenDice(all) {
  const fighters = all
    .filter((each) => each.real_dice && each.written_dice)
    .map(({ name }) => name);
  const own = () => send({ do: "set_dice", fighters, real: true, written_dice: false });
  return (
    fighters.length > 0 &&
    h(
      "div.row.offer",
      h("p", `This scene has dice written for ${someNames(fighters)}, and they are used first.`),
      button("Roll real dice instead", own),
    )
  );
}

/** @type {string | null | undefined} */
let focused = null;

/** A new prompt takes the cursor, unless the user is typing something else. */
export function focusNewDie() {
  const first = document.querySelector(".dice .here input")?.getAttribute("name");
  const busy =
    document.querySelector("dialog") ||
    document.activeElement?.matches("input[type=text], textarea");
  if (first && first !== focused && !busy) focusOn(".dice .here input");
  focused = first;
}
