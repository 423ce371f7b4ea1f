// What the referee calls for from outside the rules: damage, conditions and modifiers.

import { redraw } from "../lib/app.js";
import {
  button,
  checkbox,
  form,
  input,
  labelled,
  select,
  submit,
  suggestions,
  withText,
} from "../lib/controls.js";
import { sendAndClose } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { namesOf, pick } from "./selection.js";

/**
 * @import { FighterInFull, FighterView, SetCondition } from "api"
 * @import { Refereeing } from "../fight/view.js"
 * @import { Command } from "../lib/app.js"
 * @typedef {Record<string, string>} Typed
 */

/**
 * The table checks what was typed, and says in its own words if it is no number.
 * @param {string} text
 */
export const asNumber = (text) =>
  /** @type {number} */ (/** @type {unknown} */ (text.trim().replace("−", "-")));

/**
 * @param {HTMLFormElement} from
 * @param {Command} command
 */
async function call(from, command) {
  if (!(await sendAndClose(command))) return;
  from.reset();
  pick(null);
}

/**
 * @param {string[]} fighters
 * @param {boolean} autofocus
 */
export function damageForm(fighters, autofocus = false) {
  /** @type {(typed: Typed, from: HTMLFormElement) => unknown} */
  const onsubmit = ({ damage, reason }, from) =>
    call(from, { do: "hurt", fighters, damage, reason });
  return form(
    { class: "row", onsubmit },
    labelled("Damage", input({ name: "damage", placeholder: "4 or 3d6", autofocus }), {
      class: "short",
    }),
    labelled("From", input({ name: "reason", maxlength: 300, placeholder: "a fall, a fire" })),
    submit("Deal it", { class: autofocus && "primary" }),
  );
}

/**
 * @param {FighterView[]} all
 * @param {boolean} autofocus
 * @param {(command: SetCondition) => Promise<unknown>} [send] For a form that stays open.
 */
export function conditionForm(all, autofocus = false, send = undefined) {
  /** @type {(typed: Typed, from: HTMLFormElement) => Promise<unknown>} */
  const onsubmit = async ({ text, rounds, secret }, from) => {
    /** @type {SetCondition} */
    const command = {
      do: "set_condition",
      fighters: namesOf(all),
      text,
      rounds: asNumber(rounds) || null,
      secret: Boolean(secret),
    };
    return send ? (await send(command)) && from.reset() : call(from, command);
  };
  /** @param {string} text */
  const ending = (text) => {
    const fighters = namesOf(
      all.filter(({ conditions }) => conditions.some((each) => each.text === text)),
    );
    return button(`End: ${text}`, () =>
      (send ?? sendAndClose)({ do: "set_condition", fighters, text, remove: true }),
    );
  };
  const held = new Set(all.flatMap(({ conditions }) => conditions.map(({ text }) => text)));
  return [
    form(
      { class: "row", onsubmit },
      labelled("Condition", input({ name: "text", placeholder: "on fire", autofocus }), {
        class: "long",
      }),
      labelled("Rounds", input({ name: "rounds", inputmode: "numeric", placeholder: "no end" }), {
        class: "short",
      }),
      checkbox("secret", "Secret"),
      submit("Add the condition", { class: autofocus && "primary" }),
    ),
    h("div.row", [...held].map(ending)),
  ];
}

/**
 * A ready-made modifier fills in its figures, so that changing one keeps the others.
 * @param {Refereeing} view
 * @param {FighterInFull} fighter
 * @param {{ modifier?: string }} typing
 */
export function modifierForm({ referee }, { name: fighter }, typing) {
  const ready = new Map(Object.entries(referee.modifiers));
  const figures = ready.get(typing.modifier?.trim().toLowerCase() ?? "");
  /** @type {(typed: Typed, from: HTMLFormElement) => unknown} */
  const onsubmit = ({ name, lasting, ...given }, from) => {
    const filled = Object.entries(given).filter(([, text]) => text.trim());
    const numbers = Object.fromEntries(filled.map(([key, text]) => [key, asNumber(text)]));
    return call(from, {
      do: "modify",
      fighter,
      name,
      lasting: lasting === "until removed",
      ...numbers,
    });
  };
  const oninput = withText((text) => {
    typing.modifier = text;
    redraw();
  });
  /** @type {(label: string, name: string) => ReturnType<typeof labelled>} */
  const figure = (label, name) =>
    labelled(label, input({ name, value: figures?.[name] || "" }), { class: "short" });
  return [
    h(
      "p.quiet",
      `Name a ready-made one (${[...ready.keys()].join(", ")}), or give your own its figures.`,
    ),
    form(
      { class: "fields", onsubmit },
      labelled("Name", input({ name: "name", list: "ready-made", oninput })),
      suggestions("ready-made", [...ready.keys()]),
      figure("Speed", "speed"),
      figure("To hit", "to_hit"),
      figure("AC better by", "ac"),
      labelled("Lasts", select(["this round", "until removed"], { name: "lasting" })),
      submit("Add the modifier"),
    ),
  ];
}
