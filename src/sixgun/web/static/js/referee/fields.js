// Inputs drawn from the fields that a rule set describes. The table checks what is typed.

import { input, labelled, select, tick } from "../controls.js";
import { h } from "../dom.js";

const WIDTHS = { number: "short", dicetext: "short", text: "long" };

/** `onchange` gets the value in the form that a scene file would have it. */
export function field(described, value, onchange, { label = described.label } = {}) {
  const { key, kind, words, optional, of, wide } = described;
  const props = { key, class: wide && "whole" };
  if (kind === "flag") return tick(label, Boolean(value), onchange, props);
  if (kind === "word") {
    const options = optional ? [["", "none"], ...words] : words;
    const changed = ({ target }) => onchange(target.value);
    return labelled(label, select(options, { value: value ?? "", onchange: changed }), props);
  }
  if (of?.kind === "word") return someOf(label, of.words, value ?? [], onchange);
  if (kind === "weapon" || of?.kind === "weapon") return weapons(described, value, onchange);
  return labelled(label, textBox(described, value, onchange), { key, class: WIDTHS[kind] });
}

function textBox({ kind, least }, value, onchange) {
  return input({
    value: Array.isArray(value) ? value.join(", ") : String(value ?? ""),
    inputmode: kind === "number" && least >= 0 ? "decimal" : null,
    onchange: ({ target }) => onchange(target.value),
  });
}

function someOf(legend, words, chosen, onchange) {
  const toggle = (word) => (on) =>
    onchange(words.filter((each) => (each === word ? on : chosen.includes(each))));
  return h(
    "fieldset.row.whole",
    { key: legend },
    h("legend", legend),
    words.map((word) => tick(word, chosen.includes(word), toggle(word))),
  );
}

/** A weapon is typed as `carbine`, or as `pepperbox (d4)` for one that is not in the table. */
function weapons({ key, kind, label, words, of }, value, onchange) {
  const held = [value ?? []].flat();
  const written = (weapon) => (weapon.name ? `${weapon.name} (${weapon.damage})` : weapon);
  const read = (text) => {
    const [, name, damage] = text.trim().match(/^(.*?)\s*(?:\((.*)\))?$/s);
    return damage ? { ...held.find((each) => each.name === name), name, damage } : name;
  };
  const changed = ({ target }) =>
    onchange(
      kind === "weapon" ? read(target.value) : target.value.split(",").map(read).filter(Boolean),
    );
  return h(
    "div.long",
    { key },
    labelled(
      label,
      input({ value: held.map(written).join(", "), list: `${key}-names`, onchange: changed }),
    ),
    h(
      "datalist",
      { id: `${key}-names` },
      (words ?? of.words).map((name) => h("option", { value: name })),
    ),
  );
}

/** Several fields, whose changes are gathered in `changes`. */
export function fields(described, values, changes, changed = () => {}) {
  return h(
    "div.fields",
    described.map((each) =>
      field(each, each.key in changes ? changes[each.key] : values[each.key], (value) => {
        changes[each.key] = value;
        changed();
      }),
    ),
  );
}
