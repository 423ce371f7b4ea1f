// Inputs drawn from the fields that a rule set describes. The table checks what is typed.

import { input, labelled, select, suggestions, tick, withText } from "./controls.js";
import { h } from "./dom.js";

/**
 * @typedef {object} Kind
 * @property {string} kind
 * @property {(string | string[])[]} [words]
 * @property {number} [least]
 * @property {number} [most]
 * @property {boolean} [optional]
 * @property {Kind} [of]
 * @typedef {Kind & { key: string, label: string, wide?: boolean }} Described
 * @typedef {(value: unknown) => unknown} OnChange Gets the value as a scene file would have it.
 * @typedef {string | { name: string, damage?: string }} Weapon
 */

const A_PARAGRAPH = 500;
const WITH_DICE = /^(.*?) ?\(([\dd +-]+)\)$/i;
const BETWEEN = /,(?![^()]*\))/; // not the comma of "keg (d10, blast)"
/** @type {Record<string, string>} */
const WIDTHS = { number: "short", dicetext: "short", text: "long" };

/**
 * @param {Described} described
 * @param {unknown} value
 * @param {OnChange} onchange
 */
export function field(described, value, onchange, { label = described.label } = {}) {
  const { key, kind, words = [], optional, of, wide, least = -1, most = 0 } = described;
  if (kind === "flag") return tick(label, Boolean(value), onchange, { key });
  if (kind === "word") {
    const options = optional ? [["", "none"], ...words] : words;
    const box = select(options, { value: value ?? "", onchange: withText(onchange) });
    return labelled(label, box, { key, class: wide && "whole" });
  }
  if (of?.kind === "word") return someOf(label, (of.words ?? []).flat(), [value].flat(), onchange);
  if (kind === "weapon" || of?.kind === "weapon") return weapons(described, value, onchange);
  if (kind === "text" && most >= A_PARAGRAPH) {
    const area = h("textarea", { rows: 3, value: value ?? "", onchange: withText(onchange) });
    return labelled(label, area, { key, class: "whole" });
  }
  const box = input({
    value: [value ?? []].flat().join(", "),
    inputmode: kind === "number" && least >= 0 ? "decimal" : null,
    onchange: withText(onchange),
  });
  return labelled(label, box, { key, class: WIDTHS[kind] });
}

/**
 * @param {string} legend
 * @param {string[]} words
 * @param {unknown[]} chosen
 * @param {OnChange} onchange
 */
function someOf(legend, words, chosen, onchange) {
  const boxes = words.map((word) =>
    tick(word, chosen.includes(word), (on) =>
      onchange(words.filter((each) => (each === word ? on : chosen.includes(each)))),
    ),
  );
  return h("fieldset.whole", { key: legend }, h("legend", legend), h("div.row", boxes));
}

/**
 * The table reads what is typed. A weapon whose words are untouched is sent back as it came.
 * @param {Described} described
 * @param {unknown} value
 * @param {OnChange} onchange
 */
function weapons({ key, kind, label, words, of }, value, onchange) {
  const held = /** @type {Weapon[]} */ ([value ?? []].flat());
  /** @param {Weapon} weapon */
  const written = (weapon) =>
    typeof weapon === "string"
      ? weapon
      : weapon.name + (weapon.damage ? ` (${weapon.damage})` : "");
  /** @param {string} text */
  const read = (text) => {
    const typed = text.trim();
    const [, name, damage] = typed.match(WITH_DICE) ?? [];
    const same = held.find((each) => typeof each !== "string" && each.name === name);
    const untouched = held.find((each) => written(each) === typed);
    return untouched ?? (same ? { ...Object(same), damage } : typed);
  };
  const changed = withText((text) =>
    onchange(kind === "weapon" ? read(text) : text.split(BETWEEN).map(read).filter(Boolean)),
  );
  const box = input({
    value: held.map(written).join(", "),
    list: `${key}-names`,
    onchange: changed,
  });
  const names = suggestions(`${key}-names`, (words ?? of?.words ?? []).flat());
  return h("div.long", { key }, labelled(label, box), names);
}

/**
 * Several fields, whose changes are gathered in `changes`.
 * @param {Described[]} described
 * @param {Record<string, unknown>} values
 * @param {Record<string, unknown>} changes
 */
export function fields(described, values, changes, changed = () => {}) {
  const boxes = described.map((each) =>
    field(each, each.key in changes ? changes[each.key] : values[each.key], (value) => {
      changes[each.key] = value;
      changed();
    }),
  );
  return h("div.fields", boxes);
}
