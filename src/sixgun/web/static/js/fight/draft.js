// A choice that is still being made. It is kept through pushes and reloads until it is sent, or the game moves on.

import { app, campaignNow, redraw } from "../lib/app.js";
import { recall, remember } from "../lib/storage.js";

/**
 * @import { ChoiceView, FighterInFull, OptionView, OwnFighterView } from "api"
 * @import { InScene } from "./view.js"
 * @typedef {OwnFighterView | FighterInFull} Chooser
 * @typedef {ReturnType<typeof draftOf>} Draft
 */

/** @typedef {Record<string, Partial<ChoiceView>>} Drafts */

/** @type {Drafts} Those of players to whom the screen was passed, which nobody else may find. */
const passedRound = {};
/**
 * The view that a draft was sent from. Until another comes, the form shows what was sent.
 * @type {Map<string, unknown>}
 */
const sentFrom = new Map();

/**
 * This browser's drafts for the present moment, and a way to change one.
 * @param {string} moment
 */
function stored(moment) {
  const where = `choices ${campaignNow()}`;
  const last = JSON.parse(recall(where) ?? "{}");
  /** @type {Drafts} */
  const drafts = last.moment === moment ? last.drafts : {};
  return { drafts, store: () => remember(where, JSON.stringify({ moment, drafts })) };
}

/**
 * @param {InScene} view
 * @param {Chooser} fighter
 * @param {boolean} [passed] Whether the referee's screen is in a player's hands.
 */
export function draftOf({ scene }, fighter, passed = false) {
  const key = `${scene.at}/${fighter.name}`;
  const view = app.view;
  const { drafts, store } = passed ? { drafts: passedRound, store() {} } : stored(scene.at);
  const forget = () => {
    sentFrom.delete(key);
    delete drafts[key];
    store();
  };
  if (sentFrom.has(key) && sentFrom.get(key) !== view) forget();
  const usual = { ...fighter.suggested, ...(scene.sealed && { target: null }) };
  const wished = { ...(fighter.choice ?? usual), ...drafts[key] };
  const { choice, option } = offered(wished, fighter.options, scene.sealed);
  return {
    key,
    choice,
    option,
    forget,
    /** @param {Partial<ChoiceView>} changes */
    change(changes) {
      const fresh =
        changes.action && changes.action !== choice.action ? { stance: null, place: null } : {};
      const target = choice.target ?? wished.target;
      drafts[key] = { ...wished, ...choice, target, ...fresh, ...changes };
      store();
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
