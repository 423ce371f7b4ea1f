// A row of tabs.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/**
 * @param {string} label
 * @param {string[]} names
 * @param {string} chosen
 * @param {(name: string) => unknown} onchoose
 */
export function tabs(label, names, chosen, onchoose) {
  /** @param {string} name */
  const tab = (name) =>
    button(name, () => onchoose(name), { key: name, "aria-pressed": String(name === chosen) });
  return h("div.tab-row", { role: "group", "aria-label": label }, names.map(tab));
}
