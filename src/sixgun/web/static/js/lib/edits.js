// What has been typed into a form, as edits laid over the stored values. Nothing here draws.

import { applyChanges } from "./changes.js";

/**
 * @import { Path } from "./changes.js"
 * @typedef {Record<string, unknown>} Keys
 * @typedef {{ path: Path, value?: unknown }} Edit With no value, it takes the key away.
 * @typedef {string | { name: string, damage?: string }} Weapon
 */

const WITH_DICE = /^(.*?) ?\(([\dd +-]+)\)$/i;
const BETWEEN = /,(?![^()]*\))/; // not the comma of "keg (d10, blast)"

/** @type {(values: unknown, path: Path) => unknown} */
export const valueAt = (values, path) => path.reduce((value, key) => Object(value)[key], values);

/** @type {(path: Path, above: Path) => boolean} */
export const isWithin = (path, above) => above.every((key, n) => key === path[n]);

/** @type {(stored: Keys, edits: Edit[]) => Keys} */
export const edited = (stored, edits) =>
  Object(
    applyChanges(
      stored,
      edits.map(({ path, value }) => (value === undefined ? [path] : [path, value])),
    ),
  );

/**
 * Leaves out the edits that change nothing.
 * @template {Edit} Kind
 * @param {Keys} stored
 * @param {Kind[]} edits
 */
export function effective(stored, edits) {
  let values = stored;
  return edits.filter((edit) => {
    if (same(valueAt(values, edit.path), edit.value)) return false;
    values = edited(values, [edit]);
    return true;
  });
}

/**
 * A value as its box shows it.
 * @param {unknown} value
 * @returns {string}
 */
export function asText(value) {
  if (Array.isArray(value)) return value.map(asText).join(", ");
  if (!(value instanceof Object)) return String(value === false ? "" : (value ?? ""));
  const { name, damage } = Object(value);
  return damage ? `${name} (${damage})` : String(name);
}

/**
 * Whether two values would fill their boxes alike, as 5 and "5" do.
 * @param {unknown} one
 * @param {unknown} other
 * @returns {boolean}
 */
export function same(one, other) {
  if (!(one instanceof Object && other instanceof Object)) return asText(one) === asText(other);
  return Object.keys({ ...one, ...other }).every((key) =>
    same(valueAt(one, [key]), valueAt(other, [key])),
  );
}

/**
 * The weapons that a box names. One that was there already keeps the figures that no box shows.
 * @param {string} text
 * @param {Weapon[]} held
 * @param {boolean} several
 */
export function weaponsIn(text, held, several) {
  /** @param {string} words */
  const read = (words) => {
    const typed = words.trim();
    const [, name, damage] = typed.match(WITH_DICE) ?? [];
    const known = held.find((each) => typeof each !== "string" && each.name === name);
    const untouched = held.find((each) => asText(each) === typed);
    return untouched ?? (known ? { ...Object(known), damage } : typed);
  };
  return several ? text.split(BETWEEN).map(read).filter(Boolean) : read(text);
}
