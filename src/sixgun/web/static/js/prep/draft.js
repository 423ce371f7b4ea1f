// People who are about to be added: what was typed, what was read from it, and her corrections.

import { everyoneIn } from "../fight/view.js";
import { ask, pageState } from "../lib/app.js";
import { answerTo } from "../lib/fetched.js";
import { formOf } from "../lib/form.js";
import { isOpen } from "./stage.js";

/**
 * @import { AddFighters, Forms, PeopleRead, PersonRead } from "api"
 * @import { Keys } from "../lib/edits.js"
 * @import { Stage } from "./stage.js"
 * @typedef {ReturnType<typeof draftOf>} Draft
 */

const PARTY = "The Party";
const READING_SECONDS = 60;
const START = { way: "Paste", text: "", only: "", count: "1" };

/** A browser cannot remember a file, so this alone is lost on a reload. */
export const upload = pageState(/** @type {File | null} */ (null));

/** @param {Keys} values */
export const filledIn = (values) =>
  Object.fromEntries(Object.entries(values).filter(([, is]) => is !== "" && is !== undefined));

/**
 * What she says of a whole batch. Only its place is shared among the ways of adding, so that pasted
 * bandits do not join a party that is being typed in.
 * @param {Stage} stage
 */
export const batchOf = ({ name }) => formOf(`${name}: batch`, { start: {} });

/**
 * What is typed follows her from scene to scene. Sides, places and corrections are one scene's.
 * @param {Stage} stage
 * @param {Forms} forms
 */
export function draftOf(stage, forms) {
  const typed = formOf(`people for ${stage.view.rules}`, {
    start: { ...START, sheet: forms.blank },
  });
  const { way, text } = typed.values;
  const source = { Paste: text.trim() && text, File: upload.now }[String(way)];
  const read = () => readPeople(stage, source);
  const reading = source ? answerTo(`people ${stage.name} ${way}`, source, read) : null;
  return { stage, forms, typed, way, batch: batchOf(stage), reading, read };
}

/**
 * @param {Stage} stage
 * @param {string | File} source
 */
function readPeople({ query }, source) {
  // The mark says that a paste is UTF-8, so that the table need not guess.
  const [body, name] = source instanceof File ? [source, source.name] : [`\ufeff${source}`, ""];
  const asked = { body, query: { ...query, name }, seconds: READING_SECONDS };
  return ask("referee/read", { method: "POST", ...asked });
}

/**
 * @param {Draft} draft
 * @param {Keys} sheet
 */
export function isWanted({ typed }, { name }) {
  const parts = String(typed.values.only).toLowerCase().split(",");
  const wanted = parts.map((part) => part.trim()).filter(Boolean);
  return wanted.length === 0 || wanted.some((part) => String(name).toLowerCase().includes(part));
}

/**
 * A box that is empty or not ticked says nothing.
 * @param {Draft} draft
 * @returns {Keys}
 */
export function partGiven({ stage: { view }, batch, way }) {
  const { place, [way]: given = {} } = batch.values;
  const { player, keep, side, hidden, arrives, role } = given;
  const here = view.scene?.places.some(({ name }) => name === place) && place;
  const inScene = isOpen(view) && { place: here, hidden, arrives, [role]: Boolean(role) };
  return Object.fromEntries(
    Object.entries({ player, keep, side, ...inScene }).filter(([, is]) => is),
  );
}

/**
 * One row for each person, and the form in which she corrects them.
 * @param {Draft} draft
 * @param {PeopleRead | null} [read]
 */
export function rowsOf(draft, read = draft.reading?.value) {
  const { stage, forms, typed, way, batch } = draft;
  const own = { Form: typed.changes.sheet, "Roll one up": typed.values.rolled }[String(way)];
  /** @type {PersonRead[]} */
  const people = Object(own).name
    ? [{ sheet: own, assumed: [], why: {}, group: "", guesses: [] }]
    : (read?.people.filter(({ sheet }) => isWanted(draft, sheet)) ?? []);
  const [part, { allies, update }] = [partGiven(draft), Object(batch.values[way])];
  const party = everyoneIn(stage.view).find(({ player }) => player)?.side ?? PARTY;
  const given = people.map(({ sheet, assumed, guesses, group }) => {
    const whole = { ...sheet, ...part };
    const sideless = !part.side && (sheet.side ?? group) === group;
    const loner = sideless && !whole.player && !whole.bystander;
    // The reader calls the party by its usual name, which may not be this party's.
    if (whole.player && !part.side && (whole.side ?? PARTY) === PARTY) whole.side = party;
    if (loner && allies) whole.side = allies;
    const guessed = assumed.filter((key) => whole[key] === sheet[key]);
    return { key: String(sheet.name), sheet: whole, guessed, guesses, loner };
  });
  const usual = update ? {} : { ...forms.blank, side: "" };
  const table = formOf(`${stage.name}: rows of ${way}`, {
    start: Object.fromEntries(given.map(({ key, sheet }) => [key, { ...usual, ...sheet }])),
    stale: draft.reading?.stale,
  });
  const { changes } = table;
  const rows = given.map((row) => {
    const { dropped, more: _, ...corrections } = Object(changes[row.key]);
    const loner = row.loner && !corrections.side && !dropped;
    return {
      ...row,
      loner,
      dropped,
      corrections,
      sheet: filledIn({ ...row.sheet, ...corrections }),
    };
  });
  return { rows, table };
}

/**
 * The one command that is both previewed and sent.
 * @param {Draft} draft
 * @param {ReturnType<typeof rowsOf>["rows"]} rows
 * @returns {AddFighters | null}
 */
export function addition({ batch, way }, rows) {
  const fighters = rows.filter(({ dropped }) => !dropped).map(({ sheet }) => sheet);
  const update = Boolean(batch.values[way]?.update);
  return fighters.length > 0 ? { do: "add_fighters", fighters, update, new_places: true } : null;
}
