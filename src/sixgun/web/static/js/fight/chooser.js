// Big buttons for one fighter's choice. Only what is possible is shown, each with what it costs.

import { button, form, oneOf, submit, tick } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capital, dotted } from "../lib/words.js";
import { draftOf, lacking, placesFor, worded } from "./draft.js";

/**
 * @import { Chooser, Draft } from "./draft.js"
 * @import { InScene } from "./view.js"
 */

const A_SHORT_LIST = 4;
const STANCES_SHOWN = 3;
const DEED = { key: "note", label: "What do you do?" };
const CHIPS = { class: "chips" };
const TILES = { class: "tiles" };
const THREES = { class: "tiles threes" };

/**
 * The form, and apart from it its button, which a page puts where it covers nothing.
 * @param {InScene} view
 * @param {Chooser} fighter
 * @param {() => void} onchosen
 * @param {boolean} [passed] Whether the referee's screen is in a player's hands.
 */
export function chooser(view, fighter, onchosen, passed = false) {
  const draft = draftOf(view, fighter, passed);
  const onsubmit = async () => (await draft.send()) && onchosen();
  const keep = () => {
    draft.forget();
    onchosen();
  };
  return {
    choices: form(
      { class: "chooser", id: "chooser", key: draft.key, onsubmit },
      fighter.why && h("p.trouble", fighter.why),
      actions(fighter, draft),
      draft.option.has_note && draft.words.box(DEED, { class: "whole", maxlength: 300 }),
      weapons(fighter, draft),
      draft.ways.some((way) => way.needs_place)
        ? [places(draft), targets(view, fighter, draft)]
        : [targets(view, fighter, draft), places(draft)],
      items(draft),
      !draft.option.has_note && [stances(fighter, draft), modifiers(draft)],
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
  const slots = new Set(options.filter((o) => o.action === choice.action).map((o) => o.weapon));
  const tiles = names.flatMap((name, value) =>
    slots.has(value) ? { value, label: capital(name) } : [],
  );
  return (
    tiles.length > 1 &&
    oneOf("Weapon", "weapon", tiles, choice.weapon, (weapon) => change({ weapon }), TILES)
  );
}

/**
 * @param {InScene} view
 * @param {Chooser} fighter
 * @param {Draft} draft
 */
function targets({ fighters }, fighter, { choice, option: chosen, ways, change }) {
  const option = ways.find((way) => way.targets.length > 0) ?? chosen;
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
      option.items[name]?.join(", "),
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
  if (rows.length <= A_SHORT_LIST || !option.hostile || enemies.length === 0 || others.length === 0)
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
function places({ choice, option: chosen, ways, change }) {
  const option = ways.find((way) => way.places.length > 0) ?? chosen;
  /** @type {{ value: string | null, label: string, hint?: string }[]} */
  const rows = placesFor(option, choice.target).map(({ name, words }) => ({
    value: name,
    label: name,
    hint: words,
  }));
  if (rows.length === 0) return null;
  const first = !option.needs_place;
  if (first && (option.vantages[choice.target ?? ""]?.includes(null) ?? true))
    rows.unshift({ value: null, label: "Stay here" });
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

/** @param {Draft} draft */
function items({ choice, option, change }) {
  const names = [...new Set(option.items[choice.target ?? ""])];
  const chips = names.map((value) => ({ value, label: capital(value) }));
  return (
    names.length > 0 &&
    oneOf("Which", "item", chips, choice.item, (item) => change({ item }), CHIPS)
  );
}

/**
 * The usual stance is shown between its neighbours, and the others are folded away.
 * @type {Group}
 */
function stances({ trades }, { choice, option, change }) {
  const all = option.stances;
  const usual = all.indexOf(option.usual_stance ?? "");
  const from = Math.max(0, Math.min(usual - 1, all.length - STANCES_SHOWN));
  const near = all.slice(from, from + STANCES_SHOWN);
  const far = all.filter((each) => !near.includes(each));
  /** @type {(legend: string, some: string[]) => ReturnType<typeof oneOf>} */
  const tiles = (legend, some) => {
    const each = some.map((value) => ({ value, label: capital(value), hint: trades[value] }));
    return oneOf(legend, "stance", each, choice.stance, (stance) => change({ stance }), THREES);
  };
  const open = far.includes(choice.stance ?? "") || null;
  return [
    near.length > 0 && tiles("Stance", near),
    far.length > 0 &&
      h("details.stances", { open }, h("summary", "More"), tiles("Another stance", far)),
  ];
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
function confirmation(draft, sealed, keep) {
  const wanted = lacking(draft);
  const words = worded(draft.option, draft.choice);
  const when = sealed ? "Seal it" : draft.option.at_once ? "Now" : "Ready";
  const ready = draft.option.has_note ? "Tell the referee" : `${when}: ${words}`;
  const label = wanted ? `Pick ${wanted}` : ready;
  return h(
    "div.confirm",
    { class: keep && "two" },
    keep && button("No change", keep),
    submit(label, { class: "primary", form: "chooser", disabled: Boolean(wanted) }),
  );
}
