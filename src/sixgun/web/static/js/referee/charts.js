// The house rules' charts, as boxes to type in.

import { button, input, labelled } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { field } from "../lib/fields.js";

/** Each is given the chart's description, its values, a way to set them, and its defaults. */
export const CHARTS = { figures, rows, bands };

/** A cell left empty takes its default. */
function withCell(row, key, value) {
  const { [key]: _, ...others } = row;
  return value === "" ? others : { ...row, [key]: value };
}

function cells(described, row, set) {
  return h(
    "div.fields",
    described.map((each) =>
      field(each, row[each.key], (value) => set(withCell(row, each.key, value))),
    ),
  );
}

function figures(chart, values, set) {
  return cells(chart.fields, values, set);
}

function rows(chart, values, set, defaults) {
  const id = `new-${chart.key}`;
  const add = () => {
    const box = document.getElementById(id);
    if (box.value.trim()) set({ [box.value.trim()]: {}, ...values });
    box.value = "";
  };
  return [
    h(
      "div.row",
      labelled(`New ${chart.heading.toLowerCase()}`, input({ id })),
      button("Add a row", add),
    ),
    Object.entries(values).map(([name, row]) =>
      h(
        "fieldset.chart-row",
        { key: name },
        h("legend", name),
        cells(chart.fields, row, (changed) => set({ ...values, [name]: changed })),
        !(name in defaults) && button(`Remove ${name}`, () => set(withCell(values, name, ""))),
      ),
    ),
  ];
}

function bands(chart, values, set) {
  const sorted = Object.entries(values).sort(([a], [b]) => parseInt(a, 10) - parseInt(b, 10));
  const setAll = (all) => set(Object.fromEntries(all.filter(([span]) => span)));
  const change = (n) => (changed) => setAll(sorted.map((each, at) => (at === n ? changed : each)));
  const highest = Math.max(0, ...sorted.map(([span]) => parseInt(span.split("-").pop(), 10) || 0));
  return [
    sorted.map((each, n) => band(chart, each, change(n))),
    button("Add a row", () => setAll([...sorted, [String(highest + 1), ""]])),
  ];
}

function band(chart, [span, value], change) {
  const box = input({ value: span, onchange: ({ target }) => change([target.value, value]) });
  return h(
    "div.row",
    labelled(chart.heading, box, { class: "short" }),
    field(chart.field, value, (changed) => change([span, changed])),
    button("×", () => change([]), { "aria-label": `Remove ${span}` }),
  );
}
