// The house rules: switches and charts to edit, each marked with whose it is.

import { get, redraw, tell } from "../lib/app.js";
import { button, filePicker, form, saveAs, submit } from "../lib/controls.js";
import { capital } from "../lib/words.js";
import { h } from "../lib/dom.js";
import { CHARTS } from "./charts.js";
import { openDialog, sendAndClose } from "../lib/dialog.js";
import { field } from "../lib/fields.js";

// The rules in force and the defaults, what is being typed, and which charts are unfolded.
let house;
let draft;
const opened = new Set();

export async function editHouse() {
  house = await get("referee/house");
  if (!house) return;
  draft = copy(house.values);
  opened.clear();
  openDialog("House rules", editor);
}

function editor() {
  const meaning = ([source, words]) => h("li", h("span.badge", source), words);
  return form(
    { onsubmit: () => sendAndClose({ do: "set_house", house: draft }) },
    h("p", `After ${house.credit}.`),
    h("ul.marks", Object.entries(house.marks).map(meaning)),
    house.rules.map(rule),
    wholeSets(),
    h("div.confirm", submit("Save the house rules", { class: "primary" })),
  );
}

function rule(described) {
  const { key, kind, label } = described;
  const name = capital(key.replaceAll("_", " "));
  const set = (value) => {
    draft[key] = value;
    redraw();
  };
  if (!CHARTS[kind]) {
    const control = field(described, draft[key], set, { label: name });
    return h("div.switch", { key }, control, h("p.quiet", mark(described), label));
  }
  const ontoggle = ({ target }) => {
    opened[target.open ? "add" : "delete"](key);
    redraw();
  };
  const chart = () => CHARTS[kind](described, draft[key], set, house.defaults[key]);
  return h(
    "details.part",
    { key, ontoggle },
    h("summary", name, mark(described)),
    opened.has(key) && [h("p.quiet", label), chart()],
  );
}

function mark({ key, source }) {
  const yours = JSON.stringify(draft[key], asText) !== JSON.stringify(house.defaults[key], asText);
  return h("span.badge", { class: yours && "yours" }, yours ? "yours" : source);
}

function wholeSets() {
  const readyMade = ([name, values]) =>
    button(`Use ${name}`, () => fillIn({ ...draft, ...values }, `The ${name} rules`));
  const upload = async (body) => {
    const values = await get("referee/house-file", { method: "POST", body });
    if (values) fillIn(values, "The file's rules");
  };
  return h(
    "div.row.part",
    Object.entries(house.ready_made).map(readyMade),
    button("Back to the defaults", () => fillIn(house.defaults, "The defaults")),
    filePicker("Load a file", upload, ".toml,.txt"),
    button("Download the saved rules", download),
  );
}

function fillIn(values, what) {
  draft = copy(values);
  tell(`${what} are filled in. Save to play by them.`);
}

async function download() {
  const text = await get("referee/house-file");
  if (text) saveAs("house-rules.toml", text);
}

const copy = (values) => JSON.parse(JSON.stringify(values));

const asText = (_, value) => (typeof value === "number" ? String(value) : value);
