// The house rules: switches and charts to edit, each marked with whose it is.

import { get, redraw, tell } from "../lib/app.js";
import { button, filePicker, form, saveAs, submit } from "../lib/controls.js";
import { openDialog, sendAndClose } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { editorOf } from "./charts.js";

/**
 * @import { HouseShown, RuleSpec } from "api"
 * @import { ChartEditor } from "./charts.js"
 * @import { Keys } from "./stage.js"
 */

/** What is being made of the rules that were in force when the dialog was opened. */
class Draft {
  /** @type {Keys} */
  switches = {};
  /** @type {Map<string, ChartEditor>} */
  charts = new Map();
  /** @type {Set<string>} */
  unfolded = new Set();
  /** Whether a box has been typed in, and not yet left. */
  typing = false;
  fillings = 0;

  /** @param {HouseShown} house */
  constructor(house) {
    this.house = house;
    this.fillIn(house.values);
  }

  /** @param {Keys} values */
  fillIn(values) {
    this.fillings++;
    for (const { field: rule, title } of this.house.rules.filter(
      ({ field }) => field.key in values,
    )) {
      const chart = editorOf({ ...rule, title }, values[rule.key], this.house.defaults[rule.key]);
      if (chart) this.charts.set(rule.key, chart);
      else this.switches[rule.key] = values[rule.key];
    }
  }

  /** @param {string} key */
  value(key) {
    return this.charts.get(key)?.value() ?? this.switches[key];
  }

  get values() {
    return Object.fromEntries(this.house.rules.map(({ field: { key } }) => [key, this.value(key)]));
  }

  get unsaved() {
    const troubled = [...this.charts.values()].some((chart) => chart.trouble());
    return this.typing || troubled || differ(this.values, this.house.values);
  }
}

/** @type {(one: unknown, other: unknown) => boolean} */
function differ(one, other) {
  /** @type {(key: string, value: unknown) => unknown} */
  const asTyped = (_, value) =>
    typeof value === "number" || Array.isArray(value) ? [value].flat().join(", ") : value;
  return JSON.stringify(one, asTyped) !== JSON.stringify(other, asTyped);
}

export async function openHouse() {
  /** @type {HouseShown | undefined} */
  const house = await get("referee/house");
  if (!house) return;
  const draft = new Draft(house);
  openDialog("House rules", () => editor(draft), { lasting: true, unsaved: () => draft.unsaved });
}

/** @param {Draft} draft */
function editor(draft) {
  const { house } = draft;
  const onsubmit = () => {
    const trouble = [...draft.charts.values()].map((chart) => chart.trouble()).find(Boolean);
    if (trouble) return tell(trouble, "error");
    return sendAndClose({ do: "set_house", house: draft.values, was: house.values });
  };
  /** @param {KeyboardEvent & { target: HTMLElement }} event Enter ends a box, and not the dialog. */
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.defaultPrevented || !event.target.matches("input")) return;
    event.preventDefault();
    event.target.dispatchEvent(new Event("change", { bubbles: true }));
  };
  /** @param {boolean} typing */
  const setTyping = (typing) => () => Object.assign(draft, { typing });
  const meanings = Object.entries(house.marks).map(([source, words]) =>
    h("li", h("span.badge", source), words),
  );
  return form(
    { class: "house", onsubmit, onkeydown, oninput: setTyping(true), onchange: setTyping(false) },
    h("p", `After ${house.credit}.`),
    h("ul.marks", meanings),
    house.scenes_own.length > 0 &&
      h(
        "p.quiet",
        "This scene has rules of its own. Only what you change here becomes the campaign's.",
      ),
    h(
      "div.stack",
      { key: draft.fillings },
      house.rules.map((each) => rule(draft, each)),
    ),
    wholeSets(draft),
    h("div.confirm", submit("Save the house rules", { class: "primary" })),
  );
}

/**
 * @param {Draft} draft
 * @param {RuleSpec} given
 */
function rule(draft, { field: described, title, source }) {
  const { key, label } = described;
  const { values, defaults, scenes_own: scenesOwn } = draft.house;
  const [value, chart] = [draft.value(key), draft.charts.get(key)];
  const own =
    scenesOwn.includes(key) && !differ(value, values[key])
      ? "this scene"
      : differ(value, defaults[key]) && "yours";
  const mark = h("span.badge", { class: own && "yours" }, own || source);
  if (!chart) {
    /** @param {unknown} typed */
    const set = (typed) => {
      draft.switches[key] = typed;
      redraw();
    };
    return h(
      "div.switch",
      { key },
      field(described, value, set, { label: title }),
      h("p.quiet", mark, label),
    );
  }
  /** @param {{ target: HTMLDetailsElement }} event */
  const ontoggle = ({ target }) => {
    draft.unfolded[target.open ? "add" : "delete"](key);
    redraw();
  };
  return h(
    "details.part",
    { key, ontoggle },
    h("summary", title, mark),
    draft.unfolded.has(key) && [h("p.quiet", label), chart.draw()],
  );
}

/** @param {Draft} draft */
function wholeSets(draft) {
  /** @type {(values: Keys, what: string) => void} */
  const fillIn = (values, what) => {
    draft.fillIn(values);
    tell(`${what} are filled in. Save to play by them.`);
  };
  /** @param {File} body */
  const upload = async (body) => {
    /** @type {Keys | undefined} */
    const values = await get("referee/house-file", { method: "POST", body });
    if (values) fillIn(values, "The file's rules");
  };
  return h(
    "div.row.part",
    Object.entries(draft.house.ready_made).map(([name, values]) =>
      button(`Use ${name}`, () => fillIn(values, `The ${name} rules`)),
    ),
    button("Back to the defaults", () => fillIn(draft.house.defaults, "The defaults")),
    filePicker("Load a file", upload, ".toml,.txt"),
    button("Download the saved rules", download),
  );
}

async function download() {
  /** @type {string | undefined} */
  const text = await get("referee/house-file");
  if (text) saveAs("house-rules.toml", text);
}
