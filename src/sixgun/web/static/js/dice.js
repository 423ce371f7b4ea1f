// Asking for real dice: whose, which, and what for.

import { send } from "./lib/app.js";
import { button, form, input, submit } from "./lib/controls.js";
import { h } from "./lib/dom.js";

/** `elsewhere` names those who have a phone to answer on. */
export function dicePrompt(asks, elsewhere = []) {
  const enter = (answers) => send({ do: "enter_dice", answers });
  const onsubmit = (typed, element) => {
    const given = Object.entries(typed).filter(([, row]) => row.trim());
    if (given.length) enter(Object.fromEntries(given));
    else element.querySelector("input").focus();
  };
  const rollForMe = () => enter(Object.fromEntries(asks.map(({ id }) => [id, ""])));
  const box = ({ id, fighter, sides, purpose }) =>
    h(
      "label.ask",
      { key: id, class: !elsewhere.includes(fighter) && "here" },
      h("span", h("b", fighter), `: d${sides} for ${purpose}`),
      input({ name: id, inputmode: "numeric", placeholder: `1–${sides}`, enterkeyhint: "send" }),
    );
  return form(
    { class: "dice", key: "dice", onsubmit },
    h("div.asks", asks.map(box)),
    h(
      "div.row",
      submit(asks.length > 1 ? "Enter the dice" : "Enter the die", { class: "primary" }),
      button(asks.length > 1 ? "Roll them for me" : "Roll it for me", rollForMe),
    ),
  );
}

let focused = null;

/** A new prompt takes the cursor, unless the user is typing something else. */
export function focusNewDie() {
  const first = document.querySelector(".dice .here input");
  const typing = document.activeElement?.matches("input[type=text], textarea, dialog *");
  if (first && first.name !== focused && !typing) first.focus();
  focused = first?.name;
}
