// What waits for the referee's word: a deed that has stopped the round, what players say in the
// calm, and someone hidden who has fired.

import { app, send } from "../lib/app.js";
import { button, part, tick } from "../lib/controls.js";
import { closeDialog, NARROW, sendAndClose } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";
import { someNames } from "../lib/words.js";
import { morale } from "./call-for.js";
import { call, conditionForm, damageForm, saveLabel } from "./calls.js";
import { namesOf, picked, selected, toggle } from "./selection.js";
import { openForScene } from "./view.js";

/**
 * @import { RollForDeed } from "api"
 * @import { Refereeing } from "../fight/view.js"
 * @import { Command } from "../lib/app.js"
 * @import { Child } from "../lib/dom.js"
 */

const ARMOUR_CLASSES = [9, 8, 7, 6, 5, 4, 3, 2, 1, 0];
const CHANCES = [1, 2, 3, 4, 5];

/** @param {Refereeing} view */
export function waitingForHer(view) {
  const { scene, referee } = view;
  const { kind, fighters: [who] = [], words = "", rolled = null } = scene.stop ?? {};
  const verdict =
    rolled !== null && h("b.verdict", rolled ? "The roll is made." : "The roll fails.");
  return [
    kind === "deed" && deed(view, who, [`“${words}” `, verdict], consequences(view, who)),
    referee.ruled_on &&
      h(
        "div.deed",
        h("p", "What follows from it?"),
        h("div.row", consequences(view, referee.ruled_on)),
      ),
    kind === "flight" && h("div.deed", h("p", h("b", who), " runs for it.")),
    Object.entries(referee.said).map(([name, said]) =>
      deed(view, name, `“${said}”`, answers(name)),
    ),
    referee.to_reveal.length > 0 && reveal(referee.to_reveal),
  ];
}

/**
 * What she typed for a deed that never came off is not for the next one.
 * @param {string} fighter
 */
function outcomeOf(fighter) {
  const { at, stop } = app.view?.scene ?? {};
  const name = `what comes of ${fighter}'s ${stop?.kind ?? "words"} at ${at}`;
  const blank = { start: { text: "" } };
  // The calm may have many deeds of his. Each answer is put by with his words, for an undo.
  const answered = stop ? name : `${name}: ${app.view?.referee?.said?.[fighter]}`;
  const form = formOf(answered, blank);
  return { form: form.values.text ? form : formOf(name, blank), answered };
}

/**
 * Sends a step; and if it is a ruling, what she has typed of its outcome.
 * @param {Command} command
 */
export async function takeStep(command) {
  if (command.do !== "rule") return send(command);
  const { form, answered } = outcomeOf(command.fighter ?? "");
  if (await send({ ...command, text: form.values.text })) form.moveTo(answered);
}

/** @type {(view: Refereeing, fighter: string, words: Child, buttons: Child) => Child} */
function deed(view, fighter, words, buttons) {
  const rolling = (/** @type {Refereeing} */ now) => rolls(now, fighter);
  return h(
    "div.deed",
    { key: fighter, role: "group", "aria-label": `What ${fighter} tries` },
    h("p", { role: "status" }, h("b", fighter), " ", words),
    outcomeOf(fighter).form.box({ key: "text", label: "What comes of it" }, { maxlength: 300 }),
    view.asks.length === 0 &&
      h(
        "div.row",
        button("Roll for it", () => openForScene(`Roll for ${fighter}`, rolling, NARROW)),
        buttons,
      ),
  );
}

/** @param {string} fighter */
const answers = (fighter) => [
  button("Into the story", () => takeStep({ do: "rule", fighter, works: true })),
  button("It fails", () => takeStep({ do: "rule", fighter, works: false })),
];

/** @type {(view: Refereeing, fighter: string) => Child} */
function rolls({ scene: { stop }, referee }, fighter) {
  const waits = stop?.kind === "deed" ? stop.fighters[0] === fighter : fighter in referee.said;
  if (!waits) return void queueMicrotask(closeDialog); // it was ruled on at another screen
  /** @type {(label: string, how: Omit<RollForDeed, "do">) => Child} */
  const roll = (label, how) =>
    button(label, () => sendAndClose({ do: "roll_for_deed", fighter, at: referee.at, ...how }));
  /** @type {(title: string, buttons: Child) => Child} */
  const way = (title, buttons) => part(title, h("div.row", buttons));
  const shots = ARMOUR_CLASSES.map((ac) => roll(`AC ${ac}`, { ac }));
  const saves = referee.saves.map((save) => roll(saveLabel(save), { save }));
  const chances = CHANCES.map((n) => roll(`${n} in 6`, { in_6: n }));
  return [
    referee.rolls_to_hit && way("A shot, with a cartridge", shots),
    way("A save", saves),
    way("Luck", chances),
  ];
}

/**
 * Each opens on whoever is selected, and lets her select others there.
 * @param {Refereeing} view
 * @param {string} doer
 */
function consequences({ scene }, doer) {
  /** @type {(label: string, content: (view: Refereeing) => Child) => Child} */
  const opens = (label, content) =>
    button(label, () => openForScene(label, (now) => [content(now), whom(now)], NARROW));
  return (
    picked.fighters.size === 0 && [
      opens("Condition", (now) => {
        const [some, his] = [selected(now), now.fighters.filter(({ name }) => name === doer)];
        if (some.length > 0) return conditionForm(some);
        return conditionForm(his, false, undefined, his[0]?.place);
      }),
      opens("Damage", (now) => damageForm(namesOf(selected(now)))),
      opens("Morale", morale),
      scene.places.length > 0 && opens("Move", moves),
    ]
  );
}

/** @param {Refereeing} view */
function whom({ fighters }) {
  const there = fighters.filter(({ state, part }) => state !== "dead" && part !== "arrives");
  const boxes = namesOf(there).map((name) =>
    tick(name, picked.fighters.has(name), () => toggle([name]), { key: name }),
  );
  return part("Who?", h("div.row", boxes));
}

/** @param {Refereeing} view */
function moves(view) {
  const fighters = namesOf(selected(view));
  const to = view.scene.places.map(({ name: place }) =>
    button(place, () => call({ do: "put", fighters, place }), { disabled: fighters.length === 0 }),
  );
  return part("Put them at", h("div.row", to));
}

/** @param {string[]} names */
function reveal(names) {
  const buttons = names.map((fighter) =>
    button(`Reveal ${fighter}`, () =>
      send({ do: "set_values", fighter, values: { hidden: false } }),
    ),
  );
  const news = `${someNames(names)} ${names.length > 1 ? "have" : "has"} fired from hiding.`;
  return h("div.deed", h("p", news), h("div.row", buttons));
}
