// The house rules: switches and charts to edit, each marked with whose it is.

import { get, redraw, send, tell } from "../app.js";
import { button, capital, filePicker, form, input, labelled, saveAs, submit } from "../controls.js";
import { h } from "../dom.js";
import { closeDialog, openDialog } from "./dialog.js";
import { field } from "./fields.js";

const CHARTS = { figures, rows, bands };

export async function editHouse() {
  const house = await get("referee/house");
  if (!house) return;
  let draft = structuredClone(house.values);
  const opened = new Set();
  const replace = (values, what) => {
    draft = structuredClone(values);
    tell(`${what} Save to play by them.`);
  };
  const upload = async (body) => {
    const values = await get("referee/house-file", { method: "POST", body });
    if (values) replace(values, "The file's rules are filled in.");
  };
  const download = async () => saveAs("house-rules.toml", await get("referee/house-file") ?? "");
  const onsubmit = async () => await send({ do: "set_house", house: draft }) && closeDialog();
  const mark = ({ key, source }) => {
    const yours = JSON.stringify(draft[key], asText) !== JSON.stringify(house.defaults[key], asText);
    return h("span.badge", { class: yours && "yours" }, yours ? "yours" : source);
  };
  const toggled = (key) => ({ target }) => {
    opened[target.open ? "add" : "delete"](key);
    redraw();
  };
  const rule = (described) => {
    const { key, kind, label } = described;
    const name = capital(key.replaceAll("_", " "));
    const set = (value) => {
      draft[key] = value;
      redraw();
    };
    if (!CHARTS[kind]) {
      return h("div.switch", { key }, field(described, draft[key], set, { label: name }), h("p.quiet", mark(described), label));
    }
    return h("details.part", { key, ontoggle: toggled(key) }, h("summary", name, mark(described)),
      opened.has(key) && [h("p.quiet", label), CHARTS[kind](described, draft[key], set, house.defaults[key])]);
  };

  openDialog("House rules", () => form({ onsubmit },
    h("p", `After ${house.credit}.`),
    h("ul.marks", Object.entries(house.marks).map(([source, meaning]) => h("li", h("span.badge", source), meaning))),
    house.rules.map(rule),
    h("div.row.part",
      Object.entries(house.ready_made).map(([name, values]) =>
        button(`Use ${name}`, () => replace({ ...draft, ...values }, `The ${name} rules are filled in.`))),
      button("Back to the defaults", () => replace(house.defaults, "The defaults are filled in.")),
      filePicker("Load a file", upload, ".toml,.txt"),
      button("Download the saved rules", download)),
    h("div.confirm", submit("Save the house rules", { class: "primary" }))));
}

const asText = (_, value) => (typeof value === "number" ? String(value) : value);

/** A cell left empty takes its default. */
function withCell(row, key, value) {
  const { [key]: _, ...others } = row;
  return value === "" ? others : { ...row, [key]: value };
}

function cells(described, row, set) {
  return h("div.fields", described.map((each) =>
    field(each, row[each.key], (value) => set(withCell(row, each.key, value)))));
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
    h("div.row", labelled(`New ${chart.heading.toLowerCase()}`, input({ id })), button("Add a row", add)),
    Object.entries(values).map(([name, row]) => h("fieldset.chart-row", { key: name }, h("legend", name),
      cells(chart.fields, row, (changed) => set({ ...values, [name]: changed })),
      !(name in defaults) && button(`Remove ${name}`, () => set(withCell(values, name, ""))))),
  ];
}

function bands(chart, values, set) {
  const sorted = Object.entries(values).sort(([a], [b]) => parseInt(a, 10) - parseInt(b, 10));
  const change = (n, row) => set(Object.fromEntries([...sorted, []].flatMap((each, at) => {
    const kept = at === n ? row : each;
    return kept[0] ? [kept] : [];
  })));
  const next = String(Math.max(0, ...sorted.map(([span]) => parseInt(span.split("-").at(-1), 10) || 0)) + 1);
  return [
    sorted.map(([span, value], n) => h("div.row",
      labelled(chart.heading, input({ value: span, onchange: ({ target }) => change(n, [target.value, value]) }), { class: "short" }),
      field(chart.field, value, (changed) => change(n, [span, changed])),
      button("×", () => change(n, []), { "aria-label": `Remove ${span}` }))),
    button("Add a row", () => change(sorted.length, [next, ""])),
  ];
}
