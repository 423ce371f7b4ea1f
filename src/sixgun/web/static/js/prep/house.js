// The house rules: switches and charts to edit, each marked with whose it is.

import { get, redraw, tell } from "../lib/app.js";
import { button, filePicker, saveAs, submit } from "../lib/controls.js";
import { openDialog, sendAndClose } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { same } from "../lib/edits.js";
import { formOf } from "../lib/form.js";
import { listed } from "../lib/words.js";
import { CHARTS } from "./charts.js";
import { latest } from "./stage.js";

/**
 * @import { FieldSpec, HouseShown, RuleSpec } from "api"
 * @import { Keys } from "../lib/edits.js"
 * @import { Form } from "../lib/form.js"
 */

/** @type {(rule: FieldSpec, written: Keys) => unknown} */
const toBoxes = ({ kind, key }, written) =>
  CHARTS[kind]?.toBoxes?.(Object(written[key])) ?? written[key];

/** @type {(rule: FieldSpec, values: Keys) => unknown} */
function toWritten(rule, values) {
  const rows = CHARTS[rule.kind]?.rows(rule, values);
  return rows ? Object.fromEntries(rows) : values[rule.key];
}

export function openHouse() {
  /** @type {Set<string>} */
  const unfolded = new Set();
  openDialog("House rules", ({ rules }) => rules && editor(rules, unfolded), { lasting: true });
}

/**
 * @param {string} game
 * @param {Set<string>} unfolded
 */
function editor(game, unfolded) {
  const { value: house, error, stale } = latest("house");
  if (!house) return h("p.trouble", error);
  /** @type {(turn: typeof toBoxes, values: Keys) => Keys} */
  const each = (turn, values) =>
    Object.fromEntries(house.rules.map(({ field }) => [field.key, turn(field, values)]));
  /** @param {Keys} values */
  const save = (values) => {
    for (const { field, title } of house.rules) {
      const names = CHARTS[field.kind]?.rows(field, values).map(([name]) => name);
      const twice = names?.find((name, n) => names.indexOf(name) !== n);
      if (twice) return tell(`${title}: two rows are for ${twice}. Keep one for each.`, "error");
    }
    return sendAndClose({ do: "set_house", house: each(toWritten, values), was: house.values });
  };
  const stored = each(toBoxes, house.values);
  const form = formOf(`house rules of ${game}`, { stored, stale, save });
  /** @param {KeyboardEvent & { target: HTMLElement }} event Enter ends a box, and not the dialog. */
  const onkeydown = (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  };
  const meanings = Object.entries(house.marks).map(([source, words]) =>
    h("li", h("span.badge", source), words),
  );
  return form.draw(
    { class: "house", onkeydown },
    h("p", `After ${house.credit}.`),
    h("ul.marks", meanings),
    house.scenes_own.length > 0 &&
      h(
        "p.quiet",
        "This scene has rules of its own. Only what you change here becomes the campaign's.",
      ),
    h(
      "div.stack",
      house.rules.map((spec) => rule(form, house, spec, unfolded)),
    ),
    wholeSets(form, house),
    h("div.confirm", submit("Save the house rules", { class: "primary" })),
  );
}

/**
 * @param {Form} form
 * @param {HouseShown} house
 * @param {RuleSpec} spec
 * @param {Set<string>} unfolded
 */
function rule(form, { values, defaults, scenes_own: scenes }, { field, title, source }, unfolded) {
  const { key, label } = field;
  const [value, chart] = [toWritten(field, form.values), CHARTS[field.kind]];
  const saved = same(value, values[key]);
  const own = scenes.includes(key) && saved ? "this scene" : !same(value, defaults[key]) && "yours";
  const mark = h("span.badge", { class: own && "yours" }, own || source);
  if (!chart)
    return h(
      "div.switch",
      { key },
      form.box({ ...field, label: title }),
      h("p.quiet", mark, label),
    );
  /** @param {{ target: HTMLDetailsElement }} event */
  const ontoggle = ({ target }) => {
    unfolded[target.open ? "add" : "delete"](key);
    redraw();
  };
  return h(
    "details.part",
    { key, ontoggle },
    h("summary", { "data-mark": !saved && "not saved" }, title, mark),
    unfolded.has(key) && [h("p.quiet", label), chart.draw(field, form, Object(defaults[key]))],
  );
}

/**
 * @param {Form} form
 * @param {HouseShown} house
 */
function wholeSets(form, { rules, defaults, ready_made: readyMade }) {
  /** @type {(values: Keys, what: string) => void} */
  const fillIn = (values, what) => {
    const given = rules.filter(({ field }) => field.key in values);
    const lost = given.filter(({ field, field: { key } }) => {
      const hers = toWritten(field, form.values);
      return !same(hers, defaults[key]) && !same(hers, values[key]);
    });
    for (const { field } of given) form.set(field.key, toBoxes(field, values));
    const over = lost.length > 0 ? `, in place of your ${listed(lost.map((r) => r.title))}` : "";
    tell(`${what} are filled in${over}. Save to play by them.`, over ? "error" : "notice");
  };
  /** @param {File} body */
  const upload = async (body) => {
    const values = await get("referee/house-file", { method: "POST", body });
    if (values) fillIn(values, "The file's rules");
  };
  return h(
    "div.row.part",
    Object.entries(readyMade).map(([name, values]) =>
      button(`Use ${name}`, () => fillIn(values, `The ${name} rules`)),
    ),
    button("Back to the defaults", () => fillIn(defaults, "The defaults")),
    filePicker("Load a file", upload),
    button("Download the saved rules", download),
  );
}

async function download() {
  const text = await get("referee/house-file");
  if (text) saveAs("house-rules.toml", text);
}
