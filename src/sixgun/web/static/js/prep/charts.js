// The house rules' charts, as boxes to type in. No row moves or is lost while they are edited.

import { tell } from "../lib/app.js";
import { button } from "../lib/controls.js";
import { focusOn, h } from "../lib/dom.js";
import { filledIn } from "./draft.js";

/**
 * @import { FieldSpec } from "api"
 * @import { Child } from "../lib/dom.js"
 * @import { Keys } from "../lib/edits.js"
 * @import { Form } from "../lib/form.js"
 * @typedef {object} ChartEditor
 * @property {(chart: FieldSpec, form: Form, defaults: Keys) => Child} draw
 * @property {(written: Keys) => Keys} [toBoxes] From the chart as a file of house rules has it.
 * @property {(chart: FieldSpec, values: Record<string, any>) => [string, unknown][]} rows The way
 * back. A cell that is left empty takes its default.
 */

/** @param {FieldSpec} chart Where the name of a row that she is adding is kept. */
const newRow = ({ key }) => `new row of ${key}`;

/** @param {string} name As the table compares names. */
const plain = (name) =>
  name
    .toLowerCase()
    .replace(/[-_\s]+/g, " ")
    .trim();

/** @type {(rows: Keys, typed: string) => string | undefined} */
const rowCalled = (rows, typed) => Object.keys(rows).find((name) => plain(name) === plain(typed));

/** @type {Record<string, ChartEditor | undefined>} */
export const CHARTS = {
  figures: {
    draw: ({ key, fields = [] }, form) => form.boxes(fields, { within: [key] }),
    rows: ({ key }, values) => Object.entries(filledIn(values[key])),
  },
  rows: {
    draw: namedRows,
    rows(chart, { [chart.key]: rows, [newRow(chart)]: typed = "" }) {
      // A name that was typed and not yet added is meant as a row all the same.
      const added = typed.trim() && !rowCalled(rows, typed) && { [typed.trim()]: {} };
      return Object.entries({ ...rows, ...added }).map(([is, row]) => [is, filledIn(Object(row))]);
    },
  },
  bands: {
    draw: bands,
    // A row goes by the numbers that it was saved with, so a draft never lands on its neighbour.
    toBoxes: (written) => ({
      ...Object.entries(written)
        .sort(([one], [other]) => Number.parseInt(one, 10) - Number.parseInt(other, 10))
        .reduce((all, [span, value]) => Object.assign(all, { [`#${span}`]: { span, value } }), {}),
    }),
    rows: ({ key }, values) =>
      Object.values(values[key]).flatMap(({ span = "", value = "" }) =>
        span.trim() ? [[span.trim(), value]] : [],
      ),
  },
};

/** @type {ChartEditor["draw"]} */
function namedRows(chart, form, defaults) {
  const { key, fields = [] } = chart;
  const { [key]: rows, [newRow(chart)]: typed = "" } = form.values;
  const [names, heading] = [Object.keys(rows), chart.heading?.toLowerCase()];
  const add = () => {
    const existing = rowCalled(rows, typed);
    if (existing) tell(`There is a ${heading} called “${existing}” already. Here is its row.`);
    else if (typed.trim()) form.set([key, typed.trim()], {});
    form.set(newRow(chart), "");
    focusOn(`[data-row="${key} ${CSS.escape(existing ?? typed.trim())}"] input`);
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.key === "Enter" && add();
  /** @param {string} name */
  const row = (name) =>
    h(
      "fieldset.chart-row",
      { key: name, "data-row": `${key} ${name}` },
      h("legend", name),
      form.boxes(fields, { within: [key, name] }),
      !Object.keys(defaults).includes(name) &&
        button(`Remove ${name}`, () => form.set([key, name], undefined)),
    );
  const saved = Object.keys(Object(form.options.stored?.[key]));
  const added = names.filter((name) => !saved.includes(name)).reverse();
  return [
    h(
      "div.row",
      form.box({ key: newRow(chart), label: `New ${heading}` }, { onkeydown }),
      button("Add a row", add),
    ),
    [...new Set([...added, ...names])].map(row),
  ];
}

/** @type {ChartEditor["draw"]} */
function bands({ key, heading = "", field }, form) {
  const all = form.values[key];
  const numbers = Object.keys(all);
  const last = Math.max(0, ...numbers.map((n) => Number(n) || 0));
  /** @param {string} n */
  const row = (n) => {
    const [span, within] = [all[n]?.span, [key, n]];
    // Tab goes from box to box. From the keyboard, a row is removed by emptying its numbers.
    const props = { "aria-label": `Remove ${span ?? ""}`, tabindex: -1, disabled: !span };
    return h(
      "div.row",
      { key: n },
      form.box({ key: "span", label: heading }, { within, class: "short" }),
      field && form.box({ ...field, key: "value" }, { within }),
      button("×", () => form.set(within, undefined), props),
    );
  };
  return [
    [...numbers, `+${last + 1}`].map(row),
    h("p.quiet", "Type in the empty row to add one. A row with no numbers is left out."),
  ];
}
