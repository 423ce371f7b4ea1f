// The people who would be added, as a table that she can correct. Every guess is marked.

import { ask } from "../lib/app.js";
import { PARAGRAPH } from "../lib/boxes.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { same } from "../lib/edits.js";
import { answerTo } from "../lib/fetched.js";
import { dotted, someNames } from "../lib/words.js";
import { addition } from "./draft.js";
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
const SHOWN = ""; // kept among the rows, under a name that nobody has
const NEW_SIDE = "The Opposition";
const NO_CELL = ["face", "conditions", "note"];
const NOTE = { ...PARAGRAPH, key: "note", label: "Kept only as a note: no rule reads it" };

/**
 * @param {Draft} draft
 * @param {Rows} all
 */
export function preview(draft, { rows, table }) {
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
  ];
  const only = `Of these ${count}, only the names with (commas between)`;
  const update = `Update ${someNames(stored?.kept ?? [])} with these figures`;
  const sent = rows.filter(({ dropped }) => !dropped);
  const { most = MOST_SHOWN } = table.values[SHOWN] ?? {};
  const showMore = () => table.set([SHOWN, "most"], most + MOST_SHOWN);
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
      way !== "Form" && rows.slice(0, most).map((each) => row(draft, table, each, comesAs(each))),
      rows.length > most && h("li", button(`Show more of these ${rows.length}`, showMore)),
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
      { within: [way], class: "long", placeholder: "none: they would fight each other" },
    ),
    !chosen && button("Put them on one side", join),
  );
}

/**
 * A row shows a fighter's figures, and whatever else was read or guessed. *More* has the rest.
 * @param {Draft} draft
 * @param {Form} table
 * @param {Rows["rows"][number]} person
 * @param {SheetShown} [stored]
 */
function row({ stage: { view }, forms }, table, person, stored) {
  const { key, sheet, corrections, guessed, guesses, dropped } = person;
  const name = String(sheet.name ?? key);
  const drop = button(dropped ? "Put back" : "×", () => table.set([key, "dropped"], !dropped), {
    key: "drop",
    "aria-label": `${dropped ? "Put back" : "Drop"} ${name}`,
  });
  if (dropped) return h("li.row.entry", { key }, h("s", name), drop);
  const places = isOpen(view) ? (view.scene?.places.map((each) => each.name) ?? []) : null;
  /** @param {Described} described A place may be a new one, so it is typed. */
  const cell = (described) => {
    const { key: is, label } = described;
    const words = { place: places, side: view.fighters.map(({ side }) => side) }[is];
    const suggested = words && { words: [...new Set(words)] };
    const small = { ...described, ...suggested, label: label.split(",")[0] };
    return table.box(small, { within: [key], guess: guessed.includes(is) });
  };
  const [read, open] = [Object(table.options.start?.[key]), table.values[key].more];
  const always = ["name", "side", ...forms.figures, ...guessed, places?.length && "place"];
  /** @param {{ key: string }} field A cell stays where it is while *More* is open. */
  const matters = ({ key: is }) =>
    always.includes(is) ||
    (is in read && !same(read[is], forms.blank[is])) ||
    (!open && is in corrections);
  const cells = [...forms.sheet.filter((each) => !NO_CELL.includes(each.key)), NOTE];
  return h(
    "li",
    { key },
    h(
      "div.fields",
      { role: "group", "aria-label": key },
      cells.filter(matters).map(cell),
      open && cells.filter((each) => !matters(each)).map(cell),
      button(open ? "Less" : "More", () => table.set([key, "more"], !open), {
        "aria-label": `More of ${name}`,
        "aria-expanded": String(Boolean(open)),
      }),
      drop,
    ),
    h(
      "small.assumed",
      dotted(stored && stored.name !== name && `Comes as ${stored.name}`, ...guesses),
    ),
  );
}
