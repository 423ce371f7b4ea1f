// The house rules' charts, as boxes to type in. No row moves or is lost while they are edited.

import { redraw, tell } from "../lib/app.js";
import { button, input, labelled, withText } from "../lib/controls.js";
import { focusOn, h } from "../lib/dom.js";
import { field } from "../lib/fields.js";

/**
 * @import { FieldSpec } from "api"
 * @import { Child } from "../lib/dom.js"
 * @import { Described } from "../lib/fields.js"
 * @import { Keys } from "./stage.js"
 * @typedef {FieldSpec & { title: string }} Chart
 * @typedef {object} ChartEditor
 * @property {() => Child} draw
 * @property {() => Keys} value As a file of house rules would have it.
 * @property {() => string | undefined} trouble What `value` would lose.
 */

/** @type {Record<string, (chart: Chart, values: Keys, defaults: Keys) => ChartEditor>} */
const EDITORS = { figures, rows, bands };

/**
 * Nothing, for a switch.
 * @param {Chart} rule
 * @param {unknown} values
 * @param {unknown} defaults
 * @returns {ChartEditor | undefined}
 */
export const editorOf = (rule, values, defaults) =>
  EDITORS[rule.kind]?.(rule, JSON.parse(JSON.stringify(values)), Object(defaults));

/** @param {string} name As the table compares names. */
const folded = (name) =>
  name
    .toLowerCase()
    .replace(/[-_\s]+/g, " ")
    .trim();

/**
 * A cell left empty takes its default.
 * @param {Described[] | undefined} described
 * @param {Keys} row
 */
function cells(described = [], row = {}) {
  /** @type {(key: string) => (value: unknown) => void} */
  const set = (key) => (value) => {
    if (value === "") delete row[key];
    else row[key] = value;
    redraw();
  };
  return h(
    "div.fields",
    described.map((each) => field(each, row[each.key], set(each.key))),
  );
}

/** @type {(typeof EDITORS)[string]} */
function figures(chart, values) {
  return { draw: () => cells(chart.fields, values), value: () => values, trouble: () => undefined };
}

/** @type {(typeof EDITORS)[string]} */
function rows(chart, values, defaults) {
  const all = new Map(/** @type {[string, Keys][]} */ (Object.entries(values)));
  const heading = chart.heading?.toLowerCase();
  /** @type {string[]} */
  const added = [];
  let typed = "";
  const existing = () => [...all.keys()].find((name) => folded(name) === folded(typed));
  const add = () => {
    const name = existing() ?? typed.trim();
    if (!name) return;
    if (all.has(name)) tell(`There is a ${heading} called “${name}” already. Here is its row.`);
    else {
      all.set(name, {});
      added.unshift(name);
    }
    typed = "";
    redraw();
    focusOn(`[data-row="${chart.key} ${[...all.keys()].indexOf(name)}"] input`);
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    add();
  };
  const oninput = withText((text) => {
    typed = text;
    redraw();
  });
  /** @param {string} name */
  const row = (name) => {
    const remove = () => {
      all.delete(name);
      redraw();
    };
    return h(
      "fieldset.chart-row",
      { key: name, "data-row": `${chart.key} ${[...all.keys()].indexOf(name)}` },
      h("legend", name),
      cells(chart.fields, all.get(name)),
      !Object.keys(defaults).includes(name) && button(`Remove ${name}`, remove),
    );
  };
  return {
    draw: () => [
      h(
        "div.row",
        labelled(`New ${heading}`, input({ value: typed, oninput, onkeydown })),
        button("Add a row", add),
      ),
      [...new Set([...added, ...all.keys()])].filter((name) => all.has(name)).map(row),
    ],
    // A name that was typed and not yet added is meant as a row all the same.
    value: () =>
      Object.fromEntries(typed.trim() && !existing() ? [...all, [typed.trim(), {}]] : all),
    trouble: () => undefined,
  };
}

/** @type {(typeof EDITORS)[string]} */
function bands(chart, values) {
  const all = Object.entries(values)
    .sort(([one], [other]) => Number.parseInt(one, 10) - Number.parseInt(other, 10))
    .map(([span, value], key) => ({ key, span, value }));
  let keys = all.length;
  const filled = () => all.filter(({ span }) => span.trim());
  /** @param {(typeof all)[number]} band */
  const row = (band) => {
    /** @param {Partial<typeof band>} changes */
    const set = (changes) => {
      Object.assign(band, changes);
      redraw();
    };
    const remove = () => {
      all.splice(all.indexOf(band), 1);
      redraw();
    };
    // Tab goes from box to box. From the keyboard, a row is removed by emptying its numbers.
    const props = { "aria-label": `Remove ${band.span}`, tabindex: -1, disabled: !band.span };
    return h(
      "div.row",
      { key: band.key },
      labelled(
        chart.heading,
        input({ value: band.span, oninput: withText((span) => set({ span })) }),
        { class: "short" },
      ),
      chart.field && field(chart.field, band.value, (value) => set({ value })),
      button("×", remove, props),
    );
  };
  return {
    draw() {
      if (all[all.length - 1]?.span !== "") all.push({ key: keys++, span: "", value: "" });
      return [
        all.map(row),
        h("p.quiet", "Type in the empty row to add one. A row with no numbers is left out."),
      ];
    },
    value: () => Object.fromEntries(filled().map(({ span, value }) => [span.trim(), value])),
    trouble() {
      const spans = filled().map(({ span }) => span.trim());
      const twice = spans.find((span, n) => spans.indexOf(span) !== n);
      return twice && `${chart.title}: two rows are for ${twice}. Keep one row for each.`;
    },
  };
}
