// The box for each kind of value that a rule set describes. The table checks what is typed.

import { input, labelled, select, suggestions, withText } from "./controls.js";
import { h } from "./dom.js";
import { asText } from "./edits.js";

/**
 * @import { Child, Props } from "./dom.js"
 * @typedef {object} Kind
 * @property {string} [kind] Text, unless it says otherwise.
 * @property {(string | string[])[]} [words] To pick from, or for text to suggest.
 * @property {number} [least]
 * @property {number} [most]
 * @property {boolean} [optional]
 * @property {Kind} [of]
 * @typedef {Kind & { key: string, label: string }} Described
 * @typedef {object} Held What a form knows of one box.
 * @property {unknown} value
 * @property {"not saved" | "refused" | "saving" | "guess" | false} mark
 * @property {(value: unknown) => void} set
 * @property {() => void} leave
 */

export const PARAGRAPH = { kind: "text", most: 500 };
const MOST_ROWS = 10;
/** @type {Record<string, string>} */
const WIDTHS = { number: "short", dicetext: "short", text: "long", weapon: "long" };

/**
 * @param {Described} described
 * @param {Held} held
 * @param {Props} props For the input, but `class` is the whole box's. A `mixed` box stands for
 * several values that differ.
 * @returns {Child}
 */
export function box(described, { value, mark, set, leave }, { class: width, mixed, ...props }) {
  const { key, label, kind, optional, of, words = of?.words, least = -1, most = 0 } = described;
  const outer = { key, class: width, "data-mark": mark };
  const inner = { "aria-invalid": mark === "refused" && "true", ...props };
  /** @param {unknown} chosen */
  const choose = (chosen) => {
    set(chosen);
    leave();
  };
  /** @type {(text: string, checked: unknown, onchange: (on: boolean) => void, all?: Props) => Child} */
  const tick = (text, checked, onchange, all = {}) => {
    const ticked = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      onchange(target.checked);
    const square = h("input", { ...inner, type: "checkbox", checked, onchange: ticked });
    return h("label.tick", all, square, h("span", text));
  };
  if (kind === "flag")
    return tick(mixed && !value ? `${label} (some)` : label, value, choose, outer);
  if (of?.kind === "word") {
    const [all, chosen] = [(words ?? []).flat(), [value].flat()];
    const ticks = all.map((word) =>
      tick(word, chosen.includes(word), (on) =>
        choose(all.filter((each) => (each === word ? on : chosen.includes(each)))),
      ),
    );
    return h("fieldset.whole", outer, h("legend", label), h("div.row", ticks));
  }
  if (kind === "word") {
    const options = [
      ...(optional || mixed ? [["", mixed ? "differs" : "none"]] : []),
      ...(words ?? []),
    ];
    const list = select(options, { ...inner, value: asText(value), onchange: withText(choose) });
    return labelled(label, list, outer);
  }
  const typed = { value: asText(value), oninput: withText(set), onchange: leave, onblur: leave };
  if (most >= PARAGRAPH.most && kind === "text") {
    const rows = Math.min(MOST_ROWS, Math.max(3, typed.value.split("\n").length));
    const area = h("textarea", { rows, ...typed, ...inner });
    return labelled(label, area, { ...outer, class: "whole" });
  }
  const list = words && `${key}-words`;
  const inputmode = kind === "number" && least >= 0 && "decimal";
  const wide = width ?? WIDTHS[of?.kind === "weapon" ? "weapon" : (kind ?? "")];
  return [
    labelled(label, input({ ...typed, list, inputmode, ...inner }), { ...outer, class: wide }),
    list && suggestions(list, words.flat()),
  ];
}
