// What the referee's page needs beyond the view, fetched when first drawn and when it goes stale.

import { app, redraw } from "../app.js";

const known = new Map();

/**
 * Gives `{ value, error, stale }` at once. While `version` is newer than what was fetched,
 * the old value is given, and one request at a time is made for the new.
 */
export function fetched(path, version = "", query = undefined) {
  const key = `${app.view.referee.campaign}/${path}/${JSON.stringify(query)}`;
  const entry = known.get(key) ?? { version: null };
  known.set(key, entry);
  if (entry.version !== version && !entry.asking && app.state === "live") {
    entry.asking = true;
    app.line.ask(path, { query })
      .then((value) => ({ value, error: null }), (error) => ({ value: undefined, error: error.message }))
      .then((answer) => {
        Object.assign(entry, answer, { version, asking: false });
        redraw();
      });
  }
  return { value: entry.value, error: entry.error, stale: entry.version !== version };
}

/** For what changes with each step of play. */
export const current = (path, query) => fetched(path, app.view.referee.step, query);

export function forget() {
  known.clear();
}
