// Bringing people in: pasted, from a file, from a form, rolled up, from stock or from the roster.

import { get, redraw, send, tell } from "../lib/app.js";
import {
  button,
  filePicker,
  form,
  input,
  labelled,
  oneOf,
  select,
  submit,
  suggestions,
  tick,
  withText,
} from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { fields } from "../lib/fields.js";
import {
  addition,
  change,
  changeWay,
  clearAdded,
  draft,
  draftFor,
  isWanted,
  partGiven,
  people,
  read,
  reading,
} from "./draft.js";
import { preview } from "./preview.js";
import { sheetLine } from "./sheets.js";
import { isOpen, latest } from "./stage.js";
import { tabs } from "./tabs.js";

/**
 * @import { Forms, InStock } from "api"
 * @import { Child } from "../lib/dom.js"
 * @import { Keys, Stage } from "./stage.js"
 */

const PAUSE_IN_TYPING = 250;
const ROLES = [
  ["", "as written"],
  ["bystander", "a bystander"],
  ["waits", "waits until attacked"],
];

/** @type {Record<string, (stage: Stage, forms: Forms | undefined) => Child>} */
const WAYS = { Paste: paste, File: upload, Form: byHand, "Roll one up": rollUp, Stock: fromStock };

let pause = 0;

/**
 * @param {Stage} stage
 * @param {() => unknown} [onadded]
 */
export function addPeople(stage, onadded) {
  draftFor(stage);
  const forms = /** @type {Forms | undefined} */ (latest("forms", stage.query).value);
  const onsubmit = async () => (await add(stage)) && onadded?.();
  /** @param {string} way */
  const choose = (way) => {
    changeWay(way);
    if (WAYS[way] === rollUp && !draft.rolled) recruit(stage);
  };
  const count = people().length;
  const label = draft.update ? "Update" : count > 1 ? `Add these ${count}` : "Add";
  return h(
    "div.stack.people-in",
    tabs("How to add people", Object.keys(WAYS), draft.way, choose),
    form(
      { onsubmit },
      h("div.stack", { key: draft.way }, WAYS[draft.way](stage, forms)),
      h("div.stack", { "aria-live": "polite" }, preview(stage)),
      part(stage),
      h(
        "div.row",
        submit(label, { class: "primary" }),
        reading() && count > 0 && button("Keep as stock", keepAsStock),
      ),
    ),
    fromRoster(stage, onadded),
  );
}

/** @param {Stage} stage */
async function add(stage) {
  const { way, text } = draft;
  if (WAYS[way] === paste) await read(stage, text); // the last key may be newer than the preview
  const stock = {
    do: /** @type {const} */ ("add_stock"),
    ...draft.stock,
    values: partGiven(stage.view),
  };
  const command = WAYS[way] === fromStock ? stock.name && stock : addition(stage);
  if (!command)
    return tell(reading()?.trouble || "Say whom to add first: at least a name.", "error");
  if (!(await stage.send(command))) return false;
  if (draft.text === text) clearAdded(way);
  redraw();
  return true;
}

function keepAsStock() {
  return send({ do: "keep_stock", fighters: reading()?.value?.stock.filter(isWanted) });
}

/** @type {(typeof WAYS)[string]} */
function paste(stage, forms) {
  if (draft.pasted.asked === null) read(stage, draft.text);
  const oninput = withText((text) => {
    clearTimeout(pause);
    pause = setTimeout(() => read(stage, draft.text).then(() => redraw()), PAUSE_IN_TYPING);
    change(draft, "text", text);
  });
  const box = h("textarea", { rows: 3, value: draft.text, placeholder: forms?.sample, oninput });
  return labelled("Stat lines, from a blog, a module or your notes", box);
}

/** @param {Stage} stage */
function upload(stage) {
  const { asked } = draft.uploaded;
  return [
    h("p.quiet", "A spreadsheet with a row for each fighter, notes, an export or a scene file."),
    filePicker("Choose a file", (file) => read(stage, file)),
    asked instanceof File && h("p.quiet", asked.name),
  ];
}

/** @type {(typeof WAYS)[string]} */
function byHand(_, forms) {
  if (!forms) return null;
  const apart = [...forms.part, "player", "keep", "conditions", "crippled"];
  const sheet = forms.sheet.filter(({ key }) => !apart.includes(key) && !key.startsWith("max_"));
  return fields(sheet, forms.blank, draft.typed, redraw);
}

/** @param {Stage} stage */
async function recruit({ query }) {
  /** @type {Keys | undefined} */
  const sheet = await get("referee/recruit", { query });
  if (sheet) change(draft, "rolled", sheet);
}

/** @param {Stage} stage */
function rollUp(stage) {
  const { rolled } = draft;
  const name =
    rolled &&
    input({ value: rolled.name, oninput: withText((text) => change(rolled, "name", text)) });
  return h(
    "div.row",
    name && labelled("Name", name),
    button(rolled ? "Roll another" : "Roll one up", () => recruit(stage)),
  );
}

function fromStock() {
  const stock = /** @type {InStock[]} */ (latest("stock").value ?? []);
  const { name, count, roll_hp: rollHp } = draft.stock;
  const chosen = stock.find(({ shown }) => shown.name === name);
  const options = stock.map(({ shown }) => ({ value: shown.name, label: shown.name }));
  const box = input({
    value: count,
    oninput: withText((text) => change(draft.stock, "count", text)),
  });
  return [
    oneOf("Which kind", "stock", options, name, (kind) => change(draft.stock, "name", kind), {
      class: "kinds",
    }),
    chosen && sheetLine(chosen.shown),
    h(
      "div.fields",
      labelled("How many: 3, or 2d4", box),
      chosen?.hit_dice &&
        tick(`Roll each one's hp on ${chosen.hit_dice}`, rollHp, (on) =>
          change(draft.stock, "roll_hp", on),
        ),
    ),
  ];
}

/** @param {Stage} stage */
function part({ view }) {
  const given = draft.part;
  /** @type {(key: string) => (value: unknown) => void} */
  const set = (key) => (value) => change(draft.part, key, value);
  const places = view.scene?.places.map(({ name }) => name) ?? [];
  const setRole = withText((role) => {
    Object.assign(draft.part, { bystander: role === "bystander", waits: role === "waits" });
    redraw();
  });
  const role = ["bystander", "waits"].find((key) => given[key]) ?? "";
  const side = { list: "sides", value: given.side ?? "", placeholder: "as written" };
  const place = { value: partGiven(view).place ?? "", onchange: withText(set("place")) };
  const arrives = {
    value: given.arrives ?? "",
    inputmode: "numeric",
    oninput: withText(set("arrives")),
  };
  return [
    h(
      "div.fields",
      labelled("Side", input({ ...side, oninput: withText(set("side")) })),
      suggestions("sides", [...new Set(view.fighters.map((each) => each.side))]),
      isOpen(view) && [
        places.length > 0 && labelled("Place", select([["", "as written"], ...places], place)),
        labelled("Part", select(ROLES, { value: role, onchange: setRole })),
      ],
    ),
    h(
      "div.row",
      tick("Player characters", Boolean(given.player), set("player")),
      isOpen(view) && [
        tick("Keep for later scenes", Boolean(given.keep), set("keep")),
        tick("Hidden", Boolean(given.hidden), set("hidden")),
        labelled("Arrives in round", input(arrives), { class: "arrives" }),
      ],
    ),
  ];
}

/**
 * @param {Stage} stage
 * @param {() => unknown} [onadded]
 */
function fromRoster(stage, onadded) {
  const able = stage.view.referee?.offstage?.filter(({ status }) => status !== "dead") ?? [];
  if (!isOpen(stage.view) || able.length === 0) return null;
  /** @param {string} name */
  const bring = async (name) => {
    const { player: _, keep: __, ...values } = partGiven(stage.view);
    if (await stage.send({ do: "bring_in", fighters: [name], values })) onadded?.();
  };
  return h(
    "div.row.part",
    h("span.quiet", "Or from the roster, in that part:"),
    able.map(({ name }) => button(`+ ${name}`, () => bring(name), { key: name })),
  );
}
