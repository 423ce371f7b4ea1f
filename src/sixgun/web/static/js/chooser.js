// Big buttons for one fighter's action, weapon, target and stance. Only what is possible is shown.

import { redraw, send } from "./lib/app.js";
import { form, input, labelled, oneOf, submit } from "./lib/controls.js";
import { capital } from "./lib/words.js";
import { h } from "./lib/dom.js";

const drafts = new Map();

export function chooser(view, fighter, onchosen) {
  const { at, stage } = view.scene;
  const sealed = stage === "standoff";
  const key = `${at}/${fighter.name}`;
  // A standoff's target is never chosen for you.
  const usual = { ...fighter.suggested, ...(sealed && !fighter.chosen && { target: null }) };
  const { choice, option } = fitted(drafts.get(key) ?? usual, fighter.options, sealed);
  const change = (part) => (value) => {
    drafts.set(key, { ...choice, ...(part === "action" && { stance: null }), [part]: value });
    redraw();
  };
  const group = (part, options, fewest = 1) =>
    options.length >= fewest &&
    oneOf(capital(part), `${fighter.name}/${part}`, options, choice[part], change(part));
  const onsubmit = async ({ note = "" }) => {
    if (!(await send({ ...choice, note, do: "choose", fighter: fighter.name, at }))) return;
    drafts.delete(key);
    onchosen();
  };
  return form(
    { class: "chooser", key, onsubmit },
    h("div.compact", group("action", actions(fighter))),
    group("weapon", weapons(fighter, choice.action), 2),
    group("target", targets(view, fighter, option)),
    group("stance", stances(fighter, option)),
    choice.action === "other" &&
      labelled("What do you do?", input({ name: "note", maxlength: 300 })),
    h("div.confirm", confirmation(choice, option, sealed)),
  );
}

function actions({ options }) {
  const names = new Set(options.map(({ action }) => action));
  return [...names].map((value) => ({ value, label: capital(value) }));
}

function weapons(fighter, action) {
  return fighter.options
    .filter((option) => option.action === action && option.weapon !== null)
    .map(({ weapon }) => ({ value: weapon, label: capital(fighter.weapons[weapon]) }));
}

function targets({ fighters }, fighter, option) {
  return option.targets.map((name) => {
    const { side, condition } = fighters.find((each) => each.name === name);
    const facts =
      side === fighter.side ? ["your side", condition] : [condition, option.distances[name]];
    return { value: name, label: name, hint: facts.filter(Boolean).join(" · ") };
  });
}

function stances({ trades }, option) {
  return option.stances.map((value) => ({ value, label: capital(value), hint: trades[value] }));
}

function confirmation(choice, option, sealed) {
  const aimless = option.targets.length > 0 && !choice.target;
  const label = aimless ? "Pick a target" : `${sealed ? "Seal it" : "Ready"}: ${words(choice)}`;
  return submit(label, { class: "primary", disabled: aimless });
}

/** The nearest thing to the draft that is possible. */
function fitted(draft, options, sealed) {
  const alike = options.filter(({ action }) => action === draft.action);
  const option = alike.find(({ weapon }) => weapon === draft.weapon) ?? alike[0] ?? options[0];
  const { action, weapon, targets, stances } = option;
  const target = targets.includes(draft.target) ? draft.target : (!sealed && targets[0]) || null;
  const stance = stances.includes(draft.stance) ? draft.stance : option.usual_stance;
  return { option, choice: { action, weapon, target, stance } };
}

function words({ action, target }) {
  return target ? `${action}${action === "close in" ? " on" : ""} ${target}` : action;
}
