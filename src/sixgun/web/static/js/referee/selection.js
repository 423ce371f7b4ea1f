// What the referee has picked out, and what her next tap on a fighter, a place or the ground means.

import { redraw, send } from "../lib/app.js";

/**
 * @import { FighterView, View } from "api"
 * @import { Refereeing } from "../fight/view.js"
 * @import { Command } from "../lib/app.js"
 * @import { Pair } from "../map/camera.js"
 */

export const picked = {
  /** @type {Set<string>} */
  fighters: new Set(),
  /** With fighters, this is where they may be sent or put. Alone, it is the place to change. */
  place: /** @type {string | null} */ (null),
  ground: /** @type {Pair | null} */ (null),
  /** What the next tap does to the place. */
  tool: /** @type {"sight" | "move" | null} */ (null),
};

export function clearSelection() {
  Object.assign(picked, { fighters: new Set(), place: null, ground: null, tool: null });
}

/** @param {Partial<typeof picked> | null} changes Null picks nothing. */
export function pick(changes) {
  if (changes) Object.assign(picked, changes);
  else clearSelection();
  redraw();
}

/** @param {View} view */
export function pruneSelection({ scene, fighters }) {
  const present = new Set(namesOf(fighters));
  for (const name of picked.fighters) if (!present.has(name)) picked.fighters.delete(name);
  if (!scene?.places.some(({ name }) => name === picked.place))
    Object.assign(picked, { place: null, tool: null });
  if (scene?.phase === "ended") clearSelection();
}

/** @param {Refereeing} view */
export const selected = ({ fighters }) => fighters.filter(({ name }) => picked.fighters.has(name));

/**
 * Those selected who can be given an order now.
 * @param {Refereeing} view
 */
export const underOrders = (view) =>
  selected(view).filter(({ name }) => view.referee.plans[name]?.can_choose);

/** @param {FighterView[]} fighters */
export const namesOf = (fighters) => fighters.map(({ name }) => name);

/**
 * Selects them all, or lets them all go if they are selected already.
 * @param {string[]} names
 */
export function toggle(names) {
  const fighters = new Set(picked.fighters);
  const all = names.every((name) => fighters.has(name));
  for (const name of names) all ? fighters.delete(name) : fighters.add(name);
  pick({ fighters, tool: null, ...(fighters.size === 0 && { place: null, ground: null }) });
}

/**
 * An order given is done with, so the next tap starts afresh.
 * @param {Command[]} commands
 */
export async function sendAndLetGo(...commands) {
  const { fighters } = picked;
  if ((await send(...commands)) && picked.fighters === fighters) pick(null);
}

/**
 * Whether a tap on him would make him the target of those selected.
 * @param {Refereeing} view
 * @param {FighterView} fighter
 */
export function isTarget(view, { side, status }) {
  const friends = selected(view).some((each) => each.side === side);
  const fighting = view.scene.stage !== "calm" && underOrders(view).length > 0;
  return fighting && !friends && status === "standing";
}

/**
 * @param {Refereeing} view
 * @param {string} name
 */
export function tapFighter(view, name) {
  const fighter = view.fighters.find((each) => each.name === name);
  if (!fighter || !isTarget(view, fighter)) return toggle([name]);
  send({ do: "order", fighters: namesOf(underOrders(view)), target: name });
  pick(null);
}

/**
 * @param {Refereeing} view
 * @param {string} name
 */
export function tapPlace({ scene }, name) {
  const from = scene.places.find((place) => place.name === picked.place);
  if (picked.tool === "sight" && from && from.name !== name) {
    send({ do: "set_sight", place: from.name, other: name, sees: !from.in_sight.includes(name) });
  } else pick({ place: picked.place === name ? null : name, ground: null, tool: null });
}

/**
 * @param {Refereeing} view
 * @param {Pair} at
 */
export function tapGround({ scene }, at) {
  if (picked.tool === "move" && picked.place)
    sendAndLetGo({ do: "set_place", name: picked.place, at });
  else if (picked.fighters.size > 0 && scene.places.length > 0) pick({ ground: at, place: null });
  else pick(null);
}

addEventListener("keydown", ({ key }) => key === "Escape" && pick(null));
