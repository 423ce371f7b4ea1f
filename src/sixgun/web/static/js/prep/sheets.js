// A fighter's sheet in a line or two.

import { h } from "../lib/dom.js";
import { dotted } from "../lib/words.js";

/**
 * @import { SheetShown } from "api"
 * @import { Child } from "../lib/dom.js"
 */

/** @param {SheetShown} sheet */
export const figuresOf = ({ figures, weapons }) =>
  [...figures.map(({ label, words }) => `${label} ${words}`), ...weapons].join(", ");

/**
 * @param {SheetShown} sheet
 * @param {string[]} assumed The keys that the text did not give.
 * @returns {Child}
 */
export function sheetLine(sheet, assumed = []) {
  const { name, side, place, player, keep, figures, weapons, traits, gear, note } = sheet;
  const guessed = [
    ...figures.filter(({ key }) => assumed.includes(key)).map((is) => `${is.label} ${is.words}`),
    ...(assumed.includes("weapon") ? weapons.slice(0, 1) : []),
  ];
  const kept = player ? "player character" : keep && "kept";
  const part = dotted(side !== name && side, place, kept, ...traits);
  return h(
    "div.sheet-line",
    h("p", h("b", name), " ", figuresOf(sheet)),
    part && h("small", part),
    gear && h("small", `Gear: ${gear}`),
    note && h("small.written", note),
    guessed.length > 0 && h("small.assumed", `Assumed: ${guessed.join(", ")}`),
  );
}
