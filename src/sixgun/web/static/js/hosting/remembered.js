// The tables that this browser has refereed, so that the front page can lead back to them.

import { tableOf } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {{ token: string, campaign: string }} Remembered */

/** @returns {Remembered[]} The latest first. */
export function rememberedTables() {
  try {
    return [...JSON.parse(recall("tables") ?? "[]")];
  } catch {
    return [];
  }
}

/** @param {string} token */
const others = (token) =>
  rememberedTables().filter((each) => tableOf(each.token) !== tableOf(token));

/**
 * @param {string} token
 * @param {string} campaign
 */
export function rememberTable(token, campaign) {
  remember("tables", JSON.stringify([{ token, campaign }, ...others(token)]));
}

/** @param {string} token */
export function forgetTable(token) {
  remember("tables", JSON.stringify(others(token)));
  if (tableOf(recall("referee") ?? "") === tableOf(token)) remember("referee", null);
}
