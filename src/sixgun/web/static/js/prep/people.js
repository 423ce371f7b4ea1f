// Bringing people in: pasted, from a file, from a form, rolled up, from stock or from the roster.

import { get, orSayWhy, send, tell } from "../lib/app.js";
import { PARAGRAPH } from "../lib/boxes.js";
import { button, filePicker, oneOf, submit } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { forgetFetched } from "../lib/fetched.js";
import { addition, draftOf, isWanted, partGiven, rowsOf, upload } from "./draft.js";
import { preview } from "./preview.js";
import { sheetLine } from "./sheets.js";
import { isOpen, latest } from "./stage.js";
import { tabs } from "./tabs.js";

/**
 * @import { Described } from "../lib/boxes.js"
 * @import { Child } from "../lib/dom.js"
 * @import { Draft } from "./draft.js"
 * @import { Stage } from "./stage.js"
 */

const AS_WRITTEN = ["", "as written"];
const ROLES = [AS_WRITTEN, ["bystander", "a bystander"], ["waits", "waits until attacked"]];

/**
 * Each way, and the key of what was typed for it, which is cleared once they are added.
 * @type {Record<string, [(draft: Draft) => Child, string]>}
 */
const WAYS = {
  Paste: [paste, "text"],
  File: [fromFile, ""],
  Form: [byHand, "sheet"],
  "Roll one up": [rollUp, "rolled"],
  Stock: [fromStock, ""],
};
/** A party is added one at a time, so what she has said of its part stays. */
const ONE_AT_A_TIME = ["Form", "Roll one up"];

/**
 * @param {Stage} stage
 * @param {() => unknown} [onadded]
 */
export function addPeople(stage, onadded) {
  const forms = latest("forms", stage.query).value;
  if (!forms) return null;
  const draft = draftOf(stage, forms);
  const { typed, way, reading } = draft;
  const all = rowsOf(draft);
  const command = addition(draft, all.rows);
  const count = command?.fighters.length ?? 0;
  const label = command?.update ? "Update" : count > 1 ? `Add these ${count}` : "Add";
  /** @param {string} chosen */
  const choose = (chosen) => {
    typed.set("way", chosen);
    if (WAYS[chosen][0] === rollUp && !typed.values.rolled) recruit(draft);
  };
  return h(
    "div.stack.people-in",
    tabs("How to add people", Object.keys(WAYS), way, choose),
    typed.draw(
      { onsubmit: async () => (await add(draft)) && onadded?.() },
      h("div.stack", { key: way }, WAYS[way][0](draft)),
      preview(draft, all),
      part(draft),
      h(
        "div.row.adding",
        submit(label, { class: "primary" }),
        reading && count > 0 && button("Keep as stock", () => keepAsStock(draft, all.rows)),
      ),
    ),
    fromRoster(draft, onadded),
  );
}

/** @param {Draft} draft */
async function add(draft) {
  const { stage, typed, batch, way, reading } = draft;
  const { text, kind: name, count, roll_hp: rollHp } = typed.values;
  // The last key may be newer than the preview.
  const read = reading?.stale ? await orSayWhy(draft.read()) : reading?.value;
  if (reading?.stale && !read) return false;
  const { rows, table } = rowsOf(draft, read ?? null);
  const stock = { name, count, roll_hp: Boolean(rollHp), values: partGiven(draft) };
  const command =
    way === "Stock"
      ? name && { do: /** @type {const} */ ("add_stock"), ...stock }
      : addition(draft, rows);
  if (!command) return tell(reading?.error ?? "Say whom to add first: at least a name.", "error");
  if (!(await stage.send(command))) return false;
  if (way === "File") upload.set(null);
  if (typed.values.text === text) typed.discard("only", WAYS[way][1]);
  batch.set([way, "update"], false);
  batch.discard("place", ONE_AT_A_TIME.includes(way) ? "" : way);
  table.discard();
  forgetFetched("people");
  return true;
}

/**
 * A kind is kept as its first row has been corrected, unless all of its rows were dropped.
 * @param {Draft} draft
 * @param {ReturnType<typeof rowsOf>["rows"]} rows
 */
function keepAsStock(draft, rows) {
  const kinds = draft.reading?.value?.stock.filter((kind) => isWanted(draft, kind)) ?? [];
  const fighters = kinds.flatMap((kind) => {
    const ofIt = rows.filter(({ key }) => [key, key.replace(/ \d+$/, "")].includes(`${kind.name}`));
    const first = ofIt.find(({ dropped }) => !dropped);
    return ofIt.length > 0 && !first ? [] : [{ ...kind, ...first?.corrections }];
  });
  return send({ do: "keep_stock", fighters });
}

/** @param {Draft} draft */
function paste({ typed, forms }) {
  const label = "Stat lines, from a blog, a module or your notes";
  return typed.box({ ...PARAGRAPH, key: "text", label }, { placeholder: forms.sample });
}

/** @param {Draft} draft */
function fromFile({ reading }) {
  return [
    h("p.quiet", "A spreadsheet with a row for each fighter, notes, an export or a scene file."),
    filePicker("Choose a file", upload.set),
    upload.now && h("p.quiet", reading?.stale ? `Reading ${upload.now.name}…` : upload.now.name),
  ];
}

/** @param {Draft} draft */
function byHand({ typed, forms }) {
  const apart = [...forms.part, "player", "keep", "conditions", "crippled", "face"];
  const sheet = forms.sheet.filter(({ key }) => !apart.includes(key) && !key.startsWith("max_"));
  return typed.boxes(sheet, { within: ["sheet"] });
}

/** @param {Draft} draft */
async function recruit({ stage: { query }, typed }) {
  const sheet = await get("referee/recruit", { query });
  if (sheet) typed.set("rolled", sheet);
}

/** @param {Draft} draft */
function rollUp(draft) {
  const label = draft.typed.values.rolled ? "Roll another" : "Roll one up";
  return h(
    "div.row",
    button(label, () => recruit(draft)),
  );
}

/** @param {Draft} draft */
function fromStock({ typed }) {
  const stock = latest("stock").value ?? [];
  const { kind } = typed.values;
  const chosen = stock.find(({ shown }) => shown.name === kind);
  const options = stock.map(({ shown }) => ({ value: shown.name, label: shown.name }));
  const roll = { key: "roll_hp", kind: "flag", label: `Roll each one's hp on ${chosen?.hit_dice}` };
  return [
    oneOf("Which kind", "stock", options, kind, (to) => typed.set("kind", to), { class: "kinds" }),
    chosen && sheetLine(chosen.shown),
    typed.boxes([{ key: "count", label: "How many: 3, or 2d4" }, chosen?.hit_dice && roll]),
  ];
}

/** @param {Draft} draft */
function part({ stage: { view }, batch, way }) {
  const [open, within] = [isOpen(view), [way]];
  const places = view.scene?.places.map(({ name }) => name) ?? [];
  const sides = [...new Set(view.fighters.map(({ side }) => side))];
  /** @type {(key: string, label: string) => Described} */
  const flag = (key, label) => ({ key, label, kind: "flag" });
  return h(
    "fieldset.batch",
    h("legend", "For all of them"),
    h(
      "div.fields",
      batch.box(
        { key: "side", label: "Side", words: sides },
        { within, placeholder: "as written" },
      ),
      open &&
        places.length > 0 &&
        batch.box({ key: "place", label: "Place", kind: "word", words: [AS_WRITTEN, ...places] }),
      open && batch.box({ key: "role", label: "Part", kind: "word", words: ROLES }, { within }),
    ),
    batch.boxes(
      [
        flag("player", "Player characters"),
        open && flag("keep", "Keep for later scenes"),
        open && flag("hidden", "Hidden"),
        open && { key: "arrives", label: "Arrives in round", kind: "number", least: 1 },
      ],
      { within },
    ),
  );
}

/**
 * @param {Draft} draft
 * @param {() => unknown} [onadded]
 */
function fromRoster(draft, onadded) {
  const { view, send } = draft.stage;
  const able = view.referee?.offstage?.filter(({ status }) => status !== "dead") ?? [];
  if (!isOpen(view) || able.length === 0) return null;
  /** @param {string} name */
  const bring = async (name) => {
    const { player: _, keep: __, ...values } = partGiven(draft);
    if (await send({ do: "bring_in", fighters: [name], values })) onadded?.();
  };
  return h(
    "div.row.part",
    h("span.quiet", "Or from the roster, in that part:"),
    able.map(({ name }) => button(`+ ${name}`, () => bring(name), { key: name })),
  );
}
