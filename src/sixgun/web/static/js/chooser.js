// Big buttons for one fighter's action, weapon, target and stance. Only what is possible is shown.

import { redraw, send } from "./app.js";
import { capital, form, input, labelled, oneOf, submit } from "./controls.js";
import { h } from "./dom.js";

const drafts = new Map();

export function chooser(view, fighter, onchosen) {
  const sealed = view.scene.stage === "standoff";
  const key = `${view.scene.at}/${fighter.name}`;
  // A standoff's target is never chosen for you.
  const usual = { ...fighter.suggested, ...(sealed && !fighter.chosen && { target: null }) };
  const { choice, option } = fitted(drafts.get(key) ?? usual, fighter.options, sealed);
  const change = (part) => (value) => {
    drafts.set(key, { ...choice, ...(part === "action" && { stance: null }), [part]: value });
    redraw();
  };
  const group = (legend, part, options) =>
    oneOf(legend, `${fighter.name}/${part}`, options, choice[part], change(part));
  const actions = [...new Set(fighter.options.map(({ action }) => action))];
  const weapons = fighter.options.filter(({ action, weapon }) => action === choice.action && weapon !== null);
  const looks = new Map(view.fighters.map((each) => [each.name, each]));
  const onsubmit = async ({ note = "" }) => {
    if (await send({ ...choice, note, do: "choose", fighter: fighter.name, at: view.scene.at })) {
      drafts.delete(key);
      onchosen();
    }
  };
  const aimless = option.targets.length > 0 && !choice.target;

  return form({ class: "chooser", key, onsubmit },
    h("div.compact", group("Action", "action", actions.map((value) => ({ value, label: capital(value) })))),
    weapons.length > 1 && group("Weapon", "weapon",
      weapons.map(({ weapon }) => ({ value: weapon, label: capital(fighter.weapons[weapon]) }))),
    option.targets.length > 0 && group("Target", "target",
      option.targets.map((value) => ({ value, label: value, hint: about(looks.get(value), fighter) }))),
    option.stances.length > 0 && group("Stance", "stance",
      option.stances.map((value) => ({ value, label: capital(value), hint: fighter.trades[value] }))),
    choice.action === "other" && labelled("What do you do?", input({ name: "note", maxlength: 300 })),
    h("div.confirm", submit(aimless ? "Pick a target" : `${sealed ? "Seal it" : "Ready"}: ${words(choice)}`,
      { class: "primary", disabled: aimless })));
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

function about(target, fighter) {
  return [target.side === fighter.side && "your side", target.condition].filter(Boolean).join(" · ");
}

function words({ action, target }) {
  return target ? `${action}${action === "close in" ? " on" : ""} ${target}` : action;
}
