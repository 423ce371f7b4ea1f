// Where an edit goes: to the campaign and its open scene, or to a scene on the shelf.

import { app, send } from "../lib/app.js";
import { fetched } from "../lib/fetched.js";

/**
 * @import { EditShelved, GameView, Prepared } from "api"
 * @import { Command } from "../lib/app.js"
 * @import { Asked, Route } from "../lib/requests.js"
 * @typedef {EditShelved["commands"][number]} Edit
 * @typedef {object} Stage
 * @property {GameView} view
 * @property {string} name Tells its forms from those of another scene.
 * @property {{ shelved?: string }} query Names the prepared scene to the routes that take one.
 * @property {(...commands: Edit[]) => Promise<unknown>} send
 */

/** @type {(view: GameView) => Stage} */
export const inPlay = (view) => ({
  view,
  name: `${view.rules} ${view.scene?.number}`,
  query: {},
  send,
});

/** @type {(name: string, prepared: Prepared) => Stage} */
export const onTheShelf = (name, { key, view }) => ({
  view,
  name: `prepared ${key}`,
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
