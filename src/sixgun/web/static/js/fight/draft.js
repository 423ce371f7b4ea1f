// A choice that is still being made. It is kept through pushes and reloads until it is sent, or the game moves on.

import { send } from "../lib/app.js";
import { formOf } from "../lib/form.js";

/**
 * @import { ChoiceView, FighterInFull, OptionView, OwnFighterView } from "api"
 * @import { InScene } from "./view.js"
 * @typedef {OwnFighterView | FighterInFull} Chooser
 * @typedef {ReturnType<typeof draftOf>} Draft
 */

/**
 * @param {InScene} view
 * @param {Chooser} fighter
 * @param {boolean} [passed] Whether the referee's screen is in a player's hands.
 */
export function draftOf({ scene }, { name, ...fighter }, passed = false) {
  const save = () => send({ ...choice, do: "choose", fighter: name, at, passed_round: passed });
  const [{ at }, whose] = [scene, `${name}${passed ? ", passed round" : ""}`];
  /** @type {import("../lib/form.js").Form} */
  const form = formOf(`choice of ${whose}`, { stored: {}, moment: at, secret: passed, save });
  const usual = fighter.choice ?? { ...fighter.suggested, ...(scene.sealed && { target: null }) };
  // Her own words outlast the round, which may be played while she is still typing them.
  const words = formOf(`words of ${whose}`, { start: { note: usual.note } });
  const wished = { ...usual, ...form.values.choice, ...words.values };
  const { choice, option, ways } = offered(wished, fighter.options, scene.sealed);
  return {
    key: `${at}/${name}`,
    choice,
    option,
    ways,
    words,
    forget() {
      form.discard();
      words.discard();
    },
    /** @param {Partial<ChoiceView>} changes */
    change(changes) {
      const another = changes.action && changes.action !== choice.action;
      /** @type {Partial<ChoiceView>} */
      const fresh = another ? { stance: null, place: null } : {};
      if (another || changes.target) fresh.item = null;
      if (changes.target && option.needs_place) fresh.place = null;
      const target = choice.target ?? wished.target;
      form.set("choice", { ...wished, ...choice, target, ...fresh, ...changes });
    },
    async send() {
      const taken = await form.save();
      if (taken) words.discard();
      return taken;
    },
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
  const { weapon } = alike.find((each) => each.weapon === wished.weapon) ?? alike[0] ?? options[0];
  // One action may be done in two ways with one weapon: at a place, or at someone.
  const ways = alike.length > 0 ? alike.filter((each) => each.weapon === weapon) : [options[0]];
  const option =
    ways.find((way) => way.needs_place && way.places.some(({ name }) => name === wished.place)) ??
    ways.find(({ targets }) => targets.includes(wished.target ?? "")) ??
    ways[0];
  /** @type {(wish: string | null | undefined, list: string[]) => string | null} */
  const among = (wish, list) => (wish && list.includes(wish) ? wish : null);
  const modifiers = option.modifiers.filter(({ name }) => wished.modifiers?.includes(name));
  const only =
    !sealed && ways.length === 1 && option.targets.length === 1 ? option.targets[0] : null;
  const target = among(wished.target, option.targets) ?? only;
  const items = option.items[target ?? ""] ?? [];
  const choice = {
    action: option.action,
    weapon: option.weapon,
    target,
    stance: among(wished.stance, option.stances) ?? option.usual_stance,
    place: among(
      wished.place,
      placesFor(option, target).map(({ name }) => name),
    ),
    modifiers: modifiers.map(({ name }) => name),
    location: among(
      wished.location,
      modifiers.flatMap(({ locations }) => locations),
    ),
    item: among(wished.item ?? items[0], items), // one that has gone is not swapped for another
    note: (option.has_note && wished.note) || "",
  };
  return { option, choice, ways };
}

/**
 * Those of an option's places that will do for this target.
 * @type {(option: OptionView, target: string | null) => OptionView["places"]}
 */
export const placesFor = ({ places, vantages }, target) =>
  places.filter(({ name }) => vantages[target ?? ""]?.includes(name) ?? true);

/**
 * What must still be picked, if anything.
 * @param {Draft} draft
 */
export function lacking({ choice: { target, place, item }, option, ways }) {
  if (option.targets.length > 0 && !target) return "a target";
  if (option.items[target ?? ""] && !item) return "a weapon";
  const mustMove = option.vantages[target ?? ""]?.includes(null) === false;
  if (place || !(option.needs_place || mustMove)) return null;
  return ways.length > 1 ? "a place or a target" : "a place";
}

/**
 * A choice in the words that its option gives.
 * @type {(option: OptionView, choice: { target?: string | null, place?: string | null }) => string}
 */
export function worded({ action, phrase }, { target, place }) {
  /** @type {Record<string, string | null | undefined>} */
  const parts = { action, target, place };
  const words = phrase.replace(/\{(\w+)\}/g, (_, part) => parts[part] ?? "").trim();
  return place && !phrase.includes("{place}") ? `${words} from ${place}` : words;
}
