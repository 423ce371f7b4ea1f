// The referee's last word on one fighter.

import { card } from "../fight/cast.js";
import { everyoneIn, looks } from "../fight/view.js";
import { redraw, send } from "../lib/app.js";
import { button, folded, form, input, labelled, part, submit, tick } from "../lib/controls.js";
import { sendAndClose } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { fields } from "../lib/fields.js";
import { capital, dotted } from "../lib/words.js";
import { conditionForm, damageForm, modifierForm } from "./calls.js";
import { eachTarget, newTargets } from "./shots.js";
import { inFull, openForScene } from "./view.js";

/**
 * @import { FighterInFull } from "api"
 * @import { Refereeing } from "../fight/view.js"
 * @import { Child } from "../lib/dom.js"
 * @typedef {(view: Refereeing, fighter: FighterInFull) => Child} Section
 */

const SWITCHES = { player: "Player character", hidden: "Hidden", keep: "Keep for later scenes" };
const OFTEN = ["cover", "attack", "side"];
const SET_ELSEWHERE = [...Object.keys(SWITCHES), "conditions", "modifiers"];

/** @param {string} name */
export function ruleOn(name) {
  const [changes, typing] = [{}, {}];
  openForScene(name, (view) => {
    const everyone = everyoneIn(view);
    const seen = everyone.find((each) => each.name === name);
    if (!seen) return h("p", `Nobody here is called ${name} now.`);
    const { value: fighter, error } = inFull(name);
    if (!fighter) return h("p.quiet", error ?? "Looking…");
    const inPlay = view.scene.phase !== "ended" && view.fighters.includes(seen);
    const hasModifiers = Object.keys(view.referee.modifiers).length > 0;
    const carried = h(
      "p.carried",
      dotted(fighter.condition, ...(fighter.weapons ?? []), ...(fighter.orders ?? [])),
    );
    return [
      card(seen, looks(view.fighters)(fighter), carried),
      fighter.note && h("p.note", fighter.note),
      switches(fighter),
      inPlay && [shotsOf(view, fighter), calls(view, fighter)],
      values(fighter, changes),
      inPlay && [
        folded("Conditions", conditionForm([fighter])),
        hasModifiers && folded("Modifiers", modifierForm(view, fighter, typing)),
        targets(view, fighter),
      ],
      comingAndGoing(name, inPlay),
    ];
  });
}

/** @param {FighterInFull} fighter */
function switches({ name, values: now, real_dice: real }) {
  const boxes = Object.entries(SWITCHES).map(([key, label]) =>
    tick(label, Boolean(now[key]), (on) =>
      send({ do: "set_values", fighter: name, values: { [key]: on } }),
    ),
  );
  return h(
    "div.row",
    tick("Real dice", real, (on) => send({ do: "set_dice", fighters: [name], real: on })),
    boxes,
  );
}

/** @type {Section} */
const shotsOf = ({ referee }, { name }) =>
  referee.movable
    .filter(({ shooter }) => shooter === name)
    .flatMap(eachTarget)
    .map(newTargets);

/** @type {Section} */
function calls({ referee }, { name: fighter, side }) {
  const saves = referee.saves.map((save) => {
    const label = save === save.toUpperCase() ? `${save} save` : `${capital(save)} check`;
    return button(label, () => sendAndClose({ do: "call_save", fighter, save }));
  });
  const morale = button(`Morale of ${side}`, () => sendAndClose({ do: "call_morale", side }));
  return part("Call for", h("div.row", saves, morale), damageForm([fighter]));
}

/**
 * @param {FighterInFull} fighter
 * @param {Record<string, unknown>} changes
 */
function values(fighter, changes) {
  const all = fighter.fields.filter(({ key }) => !SET_ELSEWHERE.includes(key));
  const often = [...new Set(["status", "hp", ...fighter.rulings, ...OFTEN])];
  const first = often.flatMap((key) => all.filter((each) => each.key === key));
  const others = all.filter(({ key }) => !often.includes(key));
  /** @param {Record<string, string>} typed */
  const onsubmit = async ({ reason }) => {
    if (!(await sendAndClose({ do: "set_values", fighter: fighter.name, values: changes, reason })))
      return;
    for (const key of Object.keys(changes)) delete changes[key];
  };
  return part(
    "Set any value",
    form(
      { onsubmit },
      fields(first, fighter.values, changes, redraw),
      h(
        "details",
        h("summary", "The rest of the sheet"),
        fields(others, fighter.values, changes, redraw),
      ),
      h(
        "div.row",
        labelled("Reason, for your own log", input({ name: "reason", maxlength: 300 }), {
          class: "long",
        }),
        submit("Set", { class: "primary" }),
      ),
    ),
  );
}

/** @type {Section} */
function targets({ fighters }, { name: fighter, aimed_at: named }) {
  const boxes = fighters
    .filter(({ name }) => name !== fighter)
    .map(({ name }) => {
      /** @param {boolean} on */
      const set = (on) =>
        send({
          do: "name_targets",
          fighter,
          targets: on ? [...named, name] : named.filter((each) => each !== name),
        });
      return tick(name, named.includes(name), set, { key: name });
    });
  return folded(
    "Name the targets of the coming attack",
    h("p.quiet", "Several for a blast. This overrules any target that was chosen."),
    h("div.row", boxes),
  );
}

/**
 * @param {string} fighter
 * @param {boolean} inPlay
 */
function comingAndGoing(fighter, inPlay) {
  return folded(
    "Rename or remove",
    form(
      { class: "row", onsubmit: ({ to }) => sendAndClose({ do: "rename", fighter, to }) },
      labelled("New name", input({ name: "to" })),
      submit("Rename"),
    ),
    button(inPlay ? "Take out of the scene" : "Retire from the campaign", () =>
      sendAndClose({ do: "retire", fighter }),
    ),
  );
}
