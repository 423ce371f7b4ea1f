// What the referee's page needs beyond the view, fetched when first drawn and when it goes stale.

import { app, redraw } from "../app.js";

const FIRST_RETRY = 1000;
const LONGEST_RETRY = 60_000;

const known = new Map();

/**
 * Gives `{ value, error, stale }` at once. While `version` is newer than what was fetched,
 * the old value is given, and one request at a time is made for the new.
 */
export function fetched(path, version = "", query = undefined) {
  const key = `${path}/${JSON.stringify(query)}`;
  const entry = known.get(key) ?? { version: null, failures: 0 };
  known.set(key, entry);
  if (entry.version !== version && !entry.asking && app.state === "live") {
    refresh(entry, version, app.line.ask(path, { query }));
  }
  return { value: entry.value, error: entry.error, stale: entry.version !== version };
}

async function refresh(entry, version, answer) {
  entry.asking = true;
  try {
    Object.assign(entry, { value: await answer, error: null, failures: 0 });
  } catch (error) {
    Object.assign(entry, { value: undefined, error: error.message });
    if (error.mayPass) retryLater(entry);
  }
  Object.assign(entry, { version, asking: false });
  redraw();
}

function retryLater(entry) {
  const pause = Math.min(LONGEST_RETRY, FIRST_RETRY * 2 ** entry.failures++);
  setTimeout(() => {
    if (entry.error) entry.version = null;
    redraw();
  }, pause);
}

/** For what changes with each step of play. */
export const current = (path, query) => fetched(path, app.view.referee.step, query);

export function forget() {
  known.clear();
}
