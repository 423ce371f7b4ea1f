// What a page needs beyond the view: fetched when it is first drawn, and again when it goes stale.

import { app, ask, redraw } from "./app.js";
import { RequestError } from "./requests.js";

/**
 * @import { Asked, Route } from "./requests.js"
 * @typedef {object} Entry
 * @property {unknown} [value]
 * @property {string} [error]
 * @property {unknown} version
 * @property {number} failures
 * @property {boolean} asking
 */

const FIRST_RETRY = 1000;
const LONGEST_RETRY = 15_000;

/** @type {Map<string, Entry>} */
const known = new Map();

/**
 * Answers at once. While `version` is newer than what was fetched, the old value is given as
 * `stale`, and one request at a time is made for the new. An `unfinished` answer is asked for again.
 * @template Value
 * @param {string} key
 * @param {unknown} version
 * @param {() => Promise<Value>} asking
 * @returns {Fetched<Value>}
 */
export function answerTo(key, version, asking) {
  const entry = known.get(key) ?? { version: null, failures: 0, asking: false };
  known.set(key, entry);
  const wanted = entry.version !== version || (!entry.error && Object(entry.value).unfinished);
  if (wanted && !entry.asking && app.state === "live") {
    refresh(entry, version, asking());
  }
  const value = /** @type {Value | undefined} */ (entry.value);
  return { value, error: entry.error, stale: entry.version !== version };
}

/**
 * @template {Route<"GET">} R
 * @param {R} path
 * @param {unknown} [version]
 * @param {Asked<"GET", R>["query"]} [query]
 * @param {number} [seconds]
 */
export const fetched = (path, version = "", query = undefined, seconds = undefined) =>
  answerTo(`${path}/${JSON.stringify(query)}`, version, () => ask(path, { query, seconds }));

/**
 * @template Value
 * @typedef {{ value?: Value, error?: string, stale: boolean }} Fetched
 */

/**
 * @param {Entry} entry
 * @param {unknown} version
 * @param {Promise<unknown>} answer
 */
async function refresh(entry, version, answer) {
  entry.asking = true;
  try {
    Object.assign(entry, { value: await answer, error: undefined, failures: 0 });
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    entry.error = error.message;
    // A form that is drawn from the old value must outlast a moment of bad Wi-Fi.
    if (error.mayPass) retryLater(entry);
    else entry.value = undefined;
  }
  Object.assign(entry, { version, asking: false });
  redraw();
}

/** @param {Entry} entry */
function retryLater(entry) {
  const pause = Math.min(LONGEST_RETRY, FIRST_RETRY * 2 ** entry.failures++);
  setTimeout(() => {
    if (entry.error) entry.version = null;
    redraw();
  }, pause);
}

export function forgetFetched(keysFrom = "") {
  for (const key of known.keys()) if (key.startsWith(keysFrom)) known.delete(key);
}
