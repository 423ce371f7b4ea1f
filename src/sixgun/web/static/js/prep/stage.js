// Where an edit goes: to the campaign and its open scene, or to a scene on the shelf.

import { app, redraw, send } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { fetched } from "../lib/fetched.js";
import { field } from "../lib/fields.js";

/**
 * @import { EditShelved, GameView } from "api"
 * @import { Command } from "../lib/app.js"
 * @import { Child } from "../lib/dom.js"
 * @import { Asked, Route } from "../lib/requests.js"
 * @import { Described } from "../lib/fields.js"
 * @typedef {Record<string, unknown>} Keys As a scene file has them.
 * @typedef {EditShelved["commands"][number]} Edit
 * @typedef {object} Stage
 * @property {GameView} view
 * @property {{ shelved?: string }} query Names the prepared scene to the routes that take one.
 * @property {(...commands: Edit[]) => Promise<unknown>} send
 */

/** @type {(view: GameView) => Stage} */
export const inPlay = (view) => ({ view, query: {}, send });

/** @type {(name: string, view: GameView) => Stage} */
export const onTheShelf = (name, view) => ({
  view,
  query: { shelved: name },
  send: (...commands) => send({ do: "edit_shelved", name, commands }),
});

/** Changes with each step of play and each change of prep. */
export const version = () => `${app.view?.referee?.step}/${app.view?.referee?.prep}`;

/**
 * @template {Route<"GET"> extends infer All ? (All extends `referee/${infer Below}` ? Below : never) : never} R
 * @param {R} path Below /api/referee/.
 * @param {Asked<"GET", `referee/${R}`>["query"]} [query]
 */
export const latest = (path, query) => fetched(`referee/${path}`, version(), query);

/** @type {(view: GameView) => boolean} */
export const isOpen = ({ scene }) => Boolean(scene && scene.phase !== "ended");

/**
 * Boxes that are saved as each is left. These hold what is being typed, or was refused.
 * @type {Set<Element>}
 */
const unsavedBoxes = new Set();
/** @type {Element | null} */
let justLeft = null;

export const holdsUnsaved = () => [...unsavedBoxes].some((box) => box.isConnected);

/**
 * Wraps boxes whose `onchange` goes through `saved`.
 * @param {string} key
 * @param {Child[]} children
 */
export function savedAsTyped(key, ...children) {
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => {
    justLeft = target;
    if (!target.form && target.matches("[type=text], textarea")) unsavedBoxes.add(target);
  };
  return h("div.stack", { key, oninput }, children);
}

/** @type {{ box: string, ticked: unknown, sending: boolean } | null} */
let lastTicks = null;

/**
 * A saved box. Ticks that are on their way are drawn as made, so that the next adds to them.
 * @param {string} whose
 * @param {Described} described
 * @param {{ value: unknown, stale?: boolean }} now
 * @param {(value: unknown) => Promise<unknown>} save
 */
export function savedField(whose, described, { value, stale }, save) {
  if (described.of?.kind !== "word") return field(described, value, (to) => saved(save(to)));
  const box = `${whose}/${described.key}`;
  if (lastTicks?.box === box && !lastTicks.sending && !stale) lastTicks = null;
  return field(described, lastTicks?.box === box ? lastTicks.ticked : value, async (ticked) => {
    const these = { box, ticked, sending: true };
    lastTicks = these;
    redraw();
    await save(ticked);
    these.sending = false;
    redraw();
  });
}

/** @param {Promise<unknown>} sending */
export async function saved(sending) {
  const box = justLeft;
  const typed = box !== null && unsavedBoxes.delete(box);
  const done = await sending;
  if (!done && typed) unsavedBoxes.add(box);
  return done;
}
