// A choice that is still being made. It is kept through pushes until it is sent, or the game moves on.

import { app, redraw } from "../lib/app.js";

/**
 * @import { ChoiceView, FighterInFull, OptionView, OwnFighterView } from "api"
 * @import { InScene } from "./view.js"
 * @typedef {OwnFighterView | FighterInFull} Chooser
 * @typedef {ReturnType<typeof draftOf>} Draft
 */

/** @type {Map<string, Partial<ChoiceView>>} */
const drafts = new Map();
/**
 * The view that a draft was sent from. Until another comes, the form shows what was sent.
 * @type {Map<string, unknown>}
 */
const sentFrom = new Map();

/**
 * @param {InScene} view
 * @param {Chooser} fighter
 */
export function draftOf({ scene }, fighter) {
  const key = `${scene.number}/${scene.at}/${fighter.name}`;
  const view = app.view;
  if (sentFrom.has(key) && sentFrom.get(key) !== view) {
    sentFrom.delete(key);
    drafts.delete(key);
  }
  const usual = { ...fighter.suggested, ...(scene.sealed && { target: null }) };
  const wished = { ...(fighter.choice ?? usual), ...drafts.get(key) };
  const { choice, option } = offered(wished, fighter.options, scene.sealed);
  return {
    key,
    choice,
    option,
    /** @param {Partial<ChoiceView>} changes */
    change(changes) {
      const fresh =
        changes.action && changes.action !== choice.action ? { stance: null, place: null } : {};
      drafts.set(key, {
        ...wished,
        ...choice,
        target: choice.target ?? wished.target,
        ...fresh,
        ...changes,
      });
      redraw();
    },
    sent: () => sentFrom.set(key, view),
  };
}

/**
 * As much of what was wished as the table offers. A sealed target is never filled in.
 * @param {Partial<ChoiceView>} wished
 * @param {OptionView[]} options
 * @param {boolean} sealed
 */
function offered(wished, options, sealed) {
  const alike = options.filter(({ action }) => action === wished.action);
  const armed = alike.find(({ weapon }) => weapon === wished.weapon);
  const option = armed ?? alike[0] ?? options[0];
  /** @type {(wish: string | null | undefined, list: string[]) => string | null} */
  const among = (wish, list) => (wish && list.includes(wish) ? wish : null);
  const modifiers = option.modifiers.filter(({ name }) => wished.modifiers?.includes(name));
  const only = !sealed && option.targets.length === 1 ? option.targets[0] : null;
  const choice = {
    action: option.action,
    weapon: option.weapon,
    target: among(wished.target, option.targets) ?? only,
    stance: among(wished.stance, option.stances) ?? option.usual_stance,
    place: among(
      wished.place,
      option.places.map(({ name }) => name),
    ),
    modifiers: modifiers.map(({ name }) => name),
    location: among(
      wished.location,
      modifiers.flatMap(({ locations }) => locations),
    ),
    note: wished.note ?? "",
  };
  return { option, choice };
}
