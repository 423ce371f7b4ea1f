// A form keeps its boxes through a change of name, so that typing can go on in the next one.

import { saved } from "./stage.js";

/** @typedef {(from: string, to: string) => unknown} OnRenamed */

const latest = { from: "", to: "", key: "" };

/** @param {string} name */
export const keyOf = (name) => (name === latest.to ? latest.key : name);

/**
 * The one of this name, who may still be listed under the name before it.
 * @template {{ name: string }} Named
 * @param {Named[]} all
 * @param {string} name
 */
export const called = (all, name) =>
  all.find((each) => each.name === name) ??
  all.find((each) => name === latest.to && each.name === latest.from);

/**
 * The new name is used at once, since what is typed next is sent after this.
 * @param {{ name: string }[]} all
 * @param {string} from
 * @param {string} typed
 * @param {Promise<unknown>} sending
 * @param {OnRenamed} onrenamed
 */
export async function follow(all, from, typed, sending, onrenamed) {
  const [to, done] = [typed.trim(), saved(sending)];
  if (!to || all.some(({ name }) => name === to)) return;
  Object.assign(latest, { key: keyOf(from), from, to });
  onrenamed(from, to);
  if (!(await done)) onrenamed(to, from);
}
