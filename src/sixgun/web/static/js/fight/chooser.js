// Big buttons for one fighter's choice. Only what is possible is shown, each with what it costs.

import { send } from "../lib/app.js";
import { button, form, input, labelled, oneOf, submit, tick, withText } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capital, dotted } from "../lib/words.js";
import { draftOf } from "./draft.js";

/**
 * @import { Chooser, Draft } from "./draft.js"
 * @import { InScene } from "./view.js"
 */

const A_SHORT_LIST = 4;
const CHIPS = { class: "chips" };

/**
 * The form, and apart from it its button, which a page puts where it covers nothing.
 * @param {InScene} view
 * @param {Chooser} fighter
 * @param {() => void} onchosen
 * @param {{ passed_round?: boolean }} [how]
 */
export function chooser(view, fighter, onchosen, how) {
  const draft = draftOf(view, fighter, how?.passed_round);
  const { choice, change } = draft;
  const onsubmit = async () => {
    const { at } = view.scene;
    if (!(await send({ ...choice, ...how, do: "choose", fighter: fighter.name, at }))) return;
    draft.sent();
    onchosen();
  };
  const keep = () => {
    draft.forget();
    onchosen();
  };
  const note = input({
    value: choice.note,
    maxlength: 300,
    oninput: withText((text) => change({ note: text })),
  });
  return {
    choices: form(
      { class: "chooser", id: "chooser", key: draft.key, onsubmit },
      fighter.why && h("p.trouble", fighter.why),
      actions(fighter, draft),
      choice.action === "other" && labelled("What do you do?", note),
      weapons(fighter, draft),
      targets(view, fighter, draft),
      places(draft),
      stances(fighter, draft),
      modifiers(draft),
    ),
    confirm: confirmation(draft, view.scene.sealed, fighter.choice && keep),
  };
}

/** @typedef {(fighter: Chooser, draft: Draft) => import("../lib/dom.js").Child} Group */

/** @type {Group} */
function actions({ options }, { choice, change }) {
  const all = [...new Set(options.map(({ action }) => action))];
  const chips = all.map((value) => ({ value, label: capital(value) }));
  return oneOf("Action", "action", chips, choice.action, (action) => change({ action }), {
    class: "chips actions",
  });
}

/** @type {Group} */
function weapons({ options, weapons: names = [] }, { choice, change }) {
  const tiles = options.flatMap(({ action, weapon }) => {
    if (action !== choice.action || weapon === null) return [];
    const [, name = names[weapon], hint] = names[weapon].match(/^(.*) \((.*)\)$/) ?? [];
    return { value: weapon, label: capital(name), hint };
  });
  return (
    tiles.length > 1 &&
    oneOf("Weapon", "weapon", tiles, choice.weapon, (weapon) => change({ weapon }), {
      class: "tiles",
    })
  );
}

/**
 * @param {InScene} view
 * @param {Chooser} fighter
 * @param {Draft} draft
 */
function targets({ fighters }, fighter, { choice, option, change }) {
  const how = [choice.stance, ...choice.modifiers].join("+");
  const named = new Map(fighters.map((each) => [each.name, each]));
  const rows = option.targets.map((name) => {
    const [them, aim, sight] = [named.get(name), option.aims[name], fighter.sight[name]];
    const aside =
      them?.side === fighter.side ? "your side" : them?.part !== "fights" && "bystander";
    const hint = dotted(
      aside,
      sight?.yards && `${sight.yards} yards${aim?.range ? `, ${aim.range} range` : ""}`,
      sight?.seen === false ? "out of sight" : sight?.cover && `cover ${sight.cover}`,
      them?.state,
      ...(them?.wounds ?? []),
    );
    const chance = aim?.chances?.[how];
    return { value: name, label: name, hint, figure: chance !== undefined && `${chance}%`, aside };
  });
  /** @type {(legend: string, some: typeof rows) => ReturnType<typeof oneOf>} */
  const list = (legend, some) =>
    oneOf(legend, "target", some, choice.target, (target) => change({ target }), { class: "rows" });
  const [enemies, others] = [rows.filter(({ aside }) => !aside), rows.filter(({ aside }) => aside)];
  // Friends and bystanders are folded away, unless there are few enough to leave the stances in sight.
  if (rows.length <= A_SHORT_LIST || enemies.length === 0 || others.length === 0)
    return rows.length > 0 && list("Target", rows);
  const open = others.some(({ value }) => value === choice.target) || null;
  return h(
    "div",
    list("Target", enemies),
    h("details", { open }, h("summary", "Friends and bystanders"), list("Another target", others)),
  );
}

/**
 * Where an attack can follow a move, staying put is the first choice.
 * @param {Draft} draft
 */
function places({ choice, option, change }) {
  if (option.places.length === 0) return null;
  /** @type {{ value: string | null, label: string, hint?: string }[]} */
  const rows = option.places.map(({ name, words }) => ({ value: name, label: name, hint: words }));
  const first = option.targets.length > 0;
  if (first) rows.unshift({ value: null, label: "Stay here" });
  const props = { class: first ? "tiles" : "rows" };
  return oneOf(
    first ? "First go to" : "Place",
    "place",
    rows,
    choice.place,
    (place) => change({ place }),
    props,
  );
}

/** @type {Group} */
function stances({ trades }, { choice, option, change }) {
  const tiles = option.stances.map((value) => ({
    value,
    label: capital(value),
    hint: trades[value],
  }));
  return (
    tiles.length > 0 &&
    oneOf("Stance", "stance", tiles, choice.stance, (stance) => change({ stance }), {
      class: "tiles",
    })
  );
}

/** @param {Draft} draft */
function modifiers({ choice, option, change }) {
  const boxes = option.modifiers.map(({ name, trade, locations }) => {
    const on = choice.modifiers.includes(name);
    const others = choice.modifiers.filter((each) => each !== name);
    const where = locations.map((value) => ({ value, label: capital(value) }));
    return [
      tick([capital(name), " ", h("small", trade)], on, () =>
        change({ modifiers: on ? others : [...others, name] }),
      ),
      on &&
        where.length > 0 &&
        oneOf(
          "Where?",
          "location",
          where,
          choice.location,
          (location) => change({ location }),
          CHIPS,
        ),
    ];
  });
  const summary = h("summary", capital(option.modifiers.map(({ name }) => name).join(", ")));
  return (
    boxes.length > 0 && h("details.tricks", { open: choice.modifiers.length > 0 }, summary, boxes)
  );
}

/**
 * @param {Draft} draft
 * @param {boolean} sealed
 * @param {(() => void) | null} keep The way back to a choice that he has made already.
 */
function confirmation({ choice, option }, sealed, keep) {
  const { action, target, place } = choice;
  const lacking =
    option.targets.length > 0
      ? !target && "Pick a target"
      : option.places.length > 0 && !place && "Pick a place";
  const words = target
    ? `${action}${action === "close in" ? " on" : ""} ${target}${place ? ` from ${place}` : ""}`
    : `${action}${place ? ` to ${place}` : ""}`;
  const label = lacking || `${sealed ? "Seal it" : "Ready"}: ${words}`;
  return h(
    "div.confirm",
    { class: keep && "two" },
    keep && button("No change", keep),
    submit(label, { class: "primary", form: "chooser", disabled: Boolean(lacking) }),
  );
}
