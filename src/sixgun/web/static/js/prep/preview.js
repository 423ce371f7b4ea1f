// The people who would be added, as a table that she can correct. Every guess is marked.

import { ask } from "../lib/app.js";
import { PARAGRAPH } from "../lib/boxes.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { same } from "../lib/edits.js";
import { answerTo } from "../lib/fetched.js";
import { someNames } from "../lib/words.js";
import { addition } from "./draft.js";
import { withChoices } from "./fighter.js";
import { sheetLine } from "./sheets.js";
import { isOpen, version } from "./stage.js";

/**
 * @import { SheetShown } from "api"
 * @import { Described } from "../lib/boxes.js"
 * @import { Form } from "../lib/form.js"
 * @import { Draft, rowsOf } from "./draft.js"
 * @typedef {ReturnType<typeof rowsOf>} Rows
 */

const MOST_SHOWN = 30;
const A_LONG_LIST = 8;
const NEW_SIDE = "The Opposition";
const NO_CELL = ["face", "conditions", "note"];
const NOTE = { ...PARAGRAPH, key: "note", label: "Kept only as a note: no rule reads it" };

/**
 * @param {Draft} draft
 * @param {Rows} all
 */
export function preview(draft, { rows, table, guesses }) {
  const { stage, typed, batch, way, reading } = draft;
  const [json, { query }] = [addition(draft, rows), stage];
  const tried = () => ask("referee/preview", { method: "POST", json: json ?? undefined, query });
  const { value: stored, error } = json
    ? answerTo(`people ${stage.name} stored`, JSON.stringify([json, version()]), tried)
    : {};
  const count = reading?.value?.people.length ?? 0;
  const notes = rows.map(({ sheet }) => sheet.note).join("\n");
  const ignored = reading?.value?.ignored.filter((text) => !notes.includes(text)) ?? [];
  const remarks = [
    ...(ignored.length > 0 ? [`Ignored: ${ignored.slice(0, MOST_SHOWN).join(" · ")}`] : []),
    ...(stored?.notices ?? []),
    ...new Set(guesses),
  ];
  const only = `Of these ${count}, only the names with (commas between)`;
  const update = `Update ${someNames(stored?.kept ?? [])} with these figures`;
  const sent = rows.filter(({ dropped }) => !dropped);
  const whole = way === "Form" || json?.update;
  const comesAs = (/** @type {Rows["rows"][number]} */ row) =>
    !whole && stored?.people.length === sent.length ? stored.people[sent.indexOf(row)] : undefined;
  return [
    (typed.values.only || count > A_LONG_LIST) && typed.box({ key: "only", label: only }),
    (json?.update || Boolean(stored?.kept.length)) &&
      batch.box({ key: "update", label: update, kind: "flag" }, { within: [way] }),
    oneSide(draft, rows),
    h(
      "ul.preview",
      way !== "Form" &&
        rows.slice(0, MOST_SHOWN).map((each) => row(draft, table, each, comesAs(each))),
      rows.length > MOST_SHOWN && h("li", `…and ${rows.length - MOST_SHOWN} more.`),
      whole && stored?.people.slice(0, MOST_SHOWN).map((each) => h("li", sheetLine(each))),
    ),
    h(
      "div",
      { "aria-live": "polite" },
      h("p.trouble", reading?.error ?? error),
      remarks.slice(0, MOST_SHOWN).map((text) => h("small.assumed", text)),
    ),
  ];
}

/**
 * Foes who were given no side would fight each other.
 * @param {Draft} draft
 * @param {Rows["rows"]} rows
 */
function oneSide({ stage: { view }, batch, way }, rows) {
  const loners = rows.filter(({ loner }) => loner).map(({ sheet }) => sheet);
  const names = someNames(loners.map(({ name }) => String(name)));
  const chosen = batch.values[way]?.allies;
  const apart = new Set(loners.map(({ side, name }) => side ?? name)).size > 1;
  if (loners.length < 2 || !isOpen(view) || !(chosen || apart)) return null;
  const foes = view.fighters.filter(({ player, side, name }) => !player && side !== name);
  const sides = [
    ...rows.filter(({ loner, sheet }) => !loner && !sheet.player).map((r) => r.sheet),
    ...foes,
  ];
  const words = [...new Set(sides.flatMap(({ side }) => (side ? [String(side)] : [])))];
  const join = () => batch.set([way, "allies"], NEW_SIDE);
  return h(
    "div.row.offer",
    batch.box(
      { key: "allies", label: `One side for ${names}`, words },
      { within: [way], placeholder: "none: they would fight each other" },
    ),
    !chosen && button("Put them on one side", join),
  );
}

/**
 * A row shows a fighter's figures, and whatever else was read or guessed. *More* has the rest.
 * @param {Draft} draft
 * @param {Form} table
 * @param {Rows["rows"][number]} row
 * @param {SheetShown} [stored]
 */
function row({ stage: { view }, forms }, table, { key, sheet, guessed, dropped }, stored) {
  const name = String(sheet.name ?? key);
  const drop = button(dropped ? "Put back" : "×", () => table.set([key, "dropped"], !dropped), {
    key: "drop",
    "aria-label": `${dropped ? "Put back" : "Drop"} ${name}`,
  });
  if (dropped) return h("li.row.entry", { key }, h("s", name), drop);
  const places = isOpen(view) ? (view.scene?.places.map((each) => each.name) ?? []) : null;
  /** @param {Described} described A place may be a new one, so it is typed. */
  const cell = (described) =>
    table.box(
      { place: { ...described, words: places ?? [] }, side: withChoices(described, view, []) }[
        described.key
      ] ?? described,
      { within: [key], guess: guessed.includes(described.key) },
    );
  const read = Object(table.options.start?.[key]);
  const always = [
    "name",
    "side",
    ...forms.figures,
    ...guessed,
    ...(places?.length ? ["place"] : []),
  ];
  const cells = forms.sheet.filter((each) => !NO_CELL.includes(each.key));
  const first = cells.filter(
    (each) =>
      always.includes(each.key) ||
      !same(read[each.key] ?? forms.blank[each.key], forms.blank[each.key]),
  );
  const open = table.values[key].more;
  return h(
    "li",
    { key },
    h(
      "div.fields",
      { role: "group", "aria-label": key },
      first.map(cell),
      (read.note || open) && cell(NOTE),
      open && cells.filter((each) => !first.includes(each)).map(cell),
      button(open ? "Less" : "More", () => table.set([key, "more"], !open), {
        "aria-label": `More of ${name}`,
        "aria-expanded": String(Boolean(open)),
      }),
      drop,
    ),
    stored && stored.name !== name && h("small.assumed", `Comes as ${stored.name}.`),
  );
}
