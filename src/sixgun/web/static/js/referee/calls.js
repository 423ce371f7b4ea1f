// What the referee calls for from outside the rules: damage, healing, conditions and modifiers.

import { app, ifTaken } from "../lib/app.js";
import { button, oneOf, submit } from "../lib/controls.js";
import { sendAndClose } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";
import { capital, someNames } from "../lib/words.js";
import { namesOf, pick } from "./selection.js";

/**
 * @import { FighterInFull, FighterView, SetCondition } from "api"
 * @import { Refereeing } from "../fight/view.js"
 * @import { Command } from "../lib/app.js"
 */

const LASTS = ["this round", "this scene", "lasting"];
const FIGURES = { speed: "Speed", to_hit: "To hit", ac: "AC better by" };

/**
 * The table checks what was typed, and says in its own words if it is no number.
 * @param {string} text
 */
export const asNumber = (text) =>
  /** @type {number} */ (/** @type {unknown} */ (text.trim().replace("−", "-")));

/** @param {string} save */
export const saveLabel = (save) =>
  save === save.toUpperCase() ? `${save} save` : `${capital(save)} check`;

/** @param {Command[]} commands What is done to the selected ends their selection. */
export const call = (...commands) => ifTaken(sendAndClose(...commands), () => pick(null));

/**
 * @param {string[]} fighters
 * @param {boolean} autofocus
 */
export function damageForm(fighters, autofocus = false) {
  // One who is named alone is hurt even if he has fled or has yet to arrive.
  const whom = fighters.length === 1 ? { fighter: fighters[0] } : { fighters };
  const form = formOf("damage", {
    start: { damage: "", reason: "" },
    save: (values) => call({ do: "hurt", ...whom, ...values }),
  });
  const heal = async () => {
    const { damage: amount, reason } = form.values;
    if (await call({ do: "heal", fighters, amount, reason })) form.discard();
  };
  return form.draw(
    { class: "row" },
    form.box(
      { key: "damage", label: "Damage", kind: "dicetext" },
      { placeholder: "4 or 3d6", autofocus },
    ),
    form.box({ key: "reason", label: "From", kind: "text" }, { placeholder: "a fall, a fire" }),
    submit("Deal it", { class: autofocus && "primary" }),
    button("Heal it", heal),
  );
}

/**
 * @param {FighterView[]} all
 * @param {boolean} autofocus
 * @param {(command: SetCondition) => Promise<unknown>} [send] For a form that stays open.
 * @param {string | null} [place] One to offer first, in place of the fighters.
 */
export function conditionForm(all, autofocus = false, send = undefined, place = null) {
  const { referee, scene } = app.view ?? {};
  const [fighters, give] = [namesOf(all), send ?? call];
  const inPlay = !send && scene?.phase !== "ended";
  const places = inPlay ? [...new Set([place, ...all.map((each) => each.place)])] : [];
  const bearers = [
    ...(all.length > 0 ? [{ value: "", label: someNames(fighters, 2) }] : []),
    ...places.flatMap((name) => (name ? { value: name, label: name } : [])),
  ];
  const form = formOf("condition", {
    start: { on: place ?? "", text: "", rounds: "", damage: "", secret: false, lasting: false },
    save: ({ on: _, rounds, damage, ...others }) =>
      give({
        do: "set_condition",
        ...(on ? { place: on } : { fighters }),
        rounds: asNumber(rounds) || null,
        damage: damage.trim() || null,
        ...others,
      }),
  });
  /** @type {string} */
  const on = bearers.some(({ value }) => value === form.values.on) ? form.values.on : (place ?? "");
  const again = Object.entries(referee?.conditions ?? {}).map(([text, damage]) =>
    button([text, damage && h("small", `${damage} a round`)], () => {
      form.set("text", text);
      if (damage && !form.values.damage) form.set("damage", String(damage));
      form.save();
    }),
  );
  return [
    form.draw(
      {},
      bearers.length > 1 &&
        oneOf("On", "on", bearers, on, (value) => form.set("on", value), { class: "chips" }),
      h(
        "div.row",
        form.box({ key: "text", label: "Condition", kind: "text" }, { autofocus }),
        form.box({ key: "rounds", label: "Rounds", kind: "number", least: 1 }),
        form.box({ key: "damage", label: "Harm a round", kind: "dicetext" }),
        form.box({ key: "secret", label: "Secret", kind: "flag" }),
        !on && form.box({ key: "lasting", label: "Lasting, after this scene", kind: "flag" }),
        submit("Add the condition", { class: autofocus && "primary" }),
      ),
      h("div.row", { role: "group", "aria-label": "Or in one tap" }, again),
    ),
    h("div.row", endings(all, place, give)),
  ];
}

/**
 * A button to end each condition that any of them bears, or that the place has.
 * @param {FighterView[]} all
 * @param {string | null} at
 * @param {(command: SetCondition) => unknown} give
 */
function endings(all, at, give) {
  const bearers = [...all, ...(app.view?.scene?.places ?? []).filter(({ name }) => name === at)];
  const borne = bearers.flatMap(({ conditions }) => conditions);
  const labelled = new Map(
    borne.map((each) => [`End: ${each.text}${each.place ? ` at ${each.place}` : ""}`, each]),
  );
  return [...labelled].map(([label, { text, place }]) => {
    const whose = place ? { place } : { fighters: namesOf(all) };
    return button(label, () => give({ do: "set_condition", ...whose, text, remove: true }));
  });
}

/**
 * A ready-made modifier fills in its figures, so that changing one keeps the others.
 * @param {Refereeing} view
 * @param {FighterInFull} fighter
 */
export function modifierForm({ referee: { modifiers } }, { name: fighter }) {
  const typed = formOf("modifier").values.name ?? "";
  const ready = new Map(Object.entries(modifiers)).get(typed.trim().toLowerCase());
  const figures = Object.keys(FIGURES).map((key) => [key, `${ready?.[key] || ""}`]);
  const form = formOf("modifier", {
    start: { name: "", lasts: LASTS[0], ...Object.fromEntries(figures) },
    save: ({ name, lasts, ...given }) => {
      const filled = Object.entries(given).filter(([, text]) => text.trim());
      const numbers = Object.fromEntries(filled.map(([key, text]) => [key, asNumber(text)]));
      /** @type {Command[]} A modifier outlasts its scene as a condition of the same name. */
      const kept = [{ do: "set_condition", fighters: [fighter], text: name, lasting: true }];
      return call(
        { do: "modify", fighter, name, lasting: lasts !== "this round", ...numbers },
        ...(lasts === "lasting" ? kept : []),
      );
    },
  });
  const words = Object.keys(modifiers);
  return [
    h("p.quiet", `Name a ready-made one (${words.join(", ")}), or give your own its figures.`),
    form.draw(
      { class: "fields" },
      form.box({ key: "name", label: "Modifier", words }),
      Object.entries(FIGURES).map(([key, label]) => form.box({ key, label, kind: "number" })),
      form.box({ key: "lasts", label: "Lasts", kind: "word", words: LASTS }),
      submit("Add the modifier"),
    ),
  ];
}
