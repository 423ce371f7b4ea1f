// People who are about to be added. What was typed stays, through tabs and dialogs, until they are.

import { everyoneIn } from "../fight/view.js";
import { ask, redraw } from "../lib/app.js";
import { RequestError } from "../lib/requests.js";
import { isOpen, version } from "./stage.js";

/**
 * @import { AddFighters, Arrivals, GameView, PeopleRead, PersonRead } from "api"
 * @import { Keys, Stage } from "./stage.js"
 */

/**
 * The answer to the latest question asked. An older one is shown until it comes.
 * @template Value
 */
class Answer {
  /** @type {Value | null} */
  value = null;
  trouble = "";
  /** @type {unknown} */
  asked = null;
  /** @type {Promise<void>} */
  ready = Promise.resolve();

  /**
   * @param {unknown} question The same one is not asked again, unless it went unanswered.
   * @param {(() => Promise<Value>) | null} asking
   */
  to(question, asking) {
    if (question === this.asked) return this.ready;
    this.asked = question;
    if (!asking) Object.assign(this, { value: null, trouble: "" });
    this.ready = asking ? this.take(question, asking()) : Promise.resolve();
    return this.ready;
  }

  /**
   * @param {unknown} question
   * @param {Promise<Value>} coming
   */
  async take(question, coming) {
    const answer = { value: /** @type {Value | null} */ (null), trouble: "" };
    try {
      answer.value = await coming;
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      answer.trouble = error.message;
    }
    if (question === this.asked) Object.assign(this, answer);
    redraw();
  }

  /** So that the next question is asked, even if it is the same. */
  retryIfTroubled() {
    if (this.trouble) this.asked = null;
  }
}

const PARTY = "The Party";
const READING_SECONDS = 60;

const fresh = () => ({
  way: "Paste",
  text: "",
  pasted: /** @type {Answer<PeopleRead>} */ (new Answer()),
  uploaded: /** @type {Answer<PeopleRead>} */ (new Answer()),
  only: "",
  typed: /** @type {Keys} */ ({}),
  rolled: /** @type {Keys | null} */ (null),
  stock: { name: "", count: "1", roll_hp: false },
  part: /** @type {Keys} */ ({}),
  otherParts: /** @type {Record<string, Keys>} */ ({}),
  update: false,
  preview: /** @type {Answer<Arrivals>} */ (new Answer()),
});

export const draft = fresh();

/** @type {(values: Keys, key: string, value: unknown) => void} */
export function change(values, key, value) {
  values[key] = value;
  redraw();
}

/** Another scene has other sides and places, and perhaps other weapons. What was typed stays. */
export function forgetPart() {
  const { part, otherParts, update, pasted, preview } = fresh();
  Object.assign(draft, { part, otherParts, update, pasted, preview });
}

/** @type {string | undefined} */
let draftedFor;

/** @param {Stage} stage */
export function draftFor({ query: { shelved } }) {
  if (shelved !== draftedFor) forgetPart();
  draftedFor = shelved;
}

/**
 * Each way keeps its own part, so that pasted bandits do not join a party that is being typed in.
 * @param {string} way
 */
export function changeWay(way) {
  draft.otherParts[draft.way] = draft.part;
  Object.assign(draft, {
    way,
    update: false,
    part: { ...draft.otherParts[way], place: draft.part.place },
  });
}

/**
 * Clears what has just been added. A party is added one at a time, so its part stays.
 * @param {string} way
 */
export function clearAdded(way) {
  const { pasted, uploaded, preview } = fresh();
  const cleared = {
    Paste: { text: "", pasted, part: {} },
    File: { uploaded, part: {} },
    Form: { typed: {} },
    "Roll one up": { rolled: null },
    Stock: { part: {} },
  }[way];
  const { place } = draft.part;
  Object.assign(draft, cleared, { only: "", update: false, preview });
  draft.part.place = place;
}

/**
 * @param {Stage} stage
 * @param {string | File} body
 */
export function read({ query }, body) {
  const [answer, name] = body instanceof File ? [draft.uploaded, body.name] : [draft.pasted, ""];
  const blank = typeof body === "string" && !body.trim();
  // The mark says that a paste is UTF-8, so that the table need not guess.
  const sent = body instanceof File ? body : `\ufeff${body}`;
  const asked = { body: sent, query: { ...query, name }, seconds: READING_SECONDS };
  answer.retryIfTroubled();
  return answer.to(body, blank ? null : () => ask("referee/read", { method: "POST", ...asked }));
}

export const reading = () => ({ Paste: draft.pasted, File: draft.uploaded })[draft.way];

/** @param {Keys} sheet */
export function isWanted({ name }) {
  const parts = draft.only
    .toLowerCase()
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);
  return parts.length === 0 || parts.some((part) => String(name).toLowerCase().includes(part));
}

/** @returns {PersonRead[]} */
export function people() {
  const sheet = draft.way === "Form" ? filledIn(draft.typed) : draft.rolled;
  const read = reading();
  if (read) return read.value?.people.filter((each) => isWanted(each.sheet)) ?? [];
  return draft.way !== "Stock" && sheet?.name ? [{ sheet, assumed: [], guesses: [] }] : [];
}

/** @param {Keys} values */
export const filledIn = (values) =>
  Object.fromEntries(Object.entries(values).filter(([, is]) => is !== "" && is !== undefined));

/**
 * What the referee has said of them all. A box that is not ticked says nothing.
 * @param {GameView} view
 */
export function partGiven(view) {
  const { place, player, keep, side, ...inScene } = draft.part;
  const here = isOpen(view) && view.scene?.places.some(({ name }) => name === place);
  const given = { player, keep, side, ...(isOpen(view) && inScene), ...(here && { place }) };
  return Object.fromEntries(Object.entries(given).filter(([, is]) => is));
}

/** @param {GameView} view */
function partysSide(view) {
  return everyoneIn(view).find((each) => each.player)?.side ?? PARTY;
}

/**
 * The one command that is both previewed and sent.
 * @param {Stage} stage
 * @returns {AddFighters | null}
 */
export function addition({ view }) {
  const fighters = people().map(({ sheet }) => {
    const whole = { ...sheet, ...partGiven(view) };
    // The reader calls the party by its usual name, which may not be this party's.
    const joins = whole.player && (whole.side ?? PARTY) === PARTY && !draft.part.side;
    return joins ? { ...whole, side: partysSide(view) } : whole;
  });
  return fighters.length > 0 ? { do: "add_fighters", fighters, update: draft.update } : null;
}

/** @param {Stage} stage */
export function previewed(stage) {
  const [json, { query }] = [addition(stage), stage];
  const question = JSON.stringify([json, query, version()]);
  draft.preview.to(
    question,
    json && (() => ask("referee/preview", { method: "POST", json, query })),
  );
  return draft.preview;
}
