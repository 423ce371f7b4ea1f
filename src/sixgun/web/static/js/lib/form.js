// The one form. It keeps what is typed through pushes and reloads until the table has it, marks
// each box that differs from what is stored, and belongs to the campaign that it was typed for.

import { app, campaignNow, redraw, refusalShown, tell } from "./app.js";
import { box } from "./boxes.js";
import { button, form as formTag } from "./controls.js";
import { h } from "./dom.js";
import { edited, effective, isWithin, same, valueAt, weaponsIn } from "./edits.js";
import { recall, remember } from "./storage.js";
import { someNames } from "./words.js";

/**
 * @import { Described } from "./boxes.js"
 * @import { Path } from "./changes.js"
 * @import { Child, Props } from "./dom.js"
 * @import { Edit, Keys, Weapon } from "./edits.js"
 * @typedef {object} Progress
 * @property {"typed" | "stuck" | "refused" | "sent" | "taken"} state `stuck` was left unsent.
 * @property {ReturnType<typeof refusalShown>} [why]
 * @property {unknown} [view] The one that it was sent from.
 * @property {Options["moment"]} [moment] When it was typed.
 * @typedef {Edit & Progress} Entry
 * @typedef {Props & { within?: Path, guess?: boolean }} BoxProps `within` leads to a row, in a
 * table of values. A `guess` is marked as one until she types over it.
 * @typedef {object} Options
 * @property {Keys} [stored] For a form that changes something: what the table has now.
 * @property {boolean} [stale] Whether a newer `stored` is being fetched.
 * @property {Keys} [start] For a form that asks for something: what it starts with.
 * @property {string | number} [moment] What was typed at another moment of the game is let go.
 * @property {boolean} [secret] The browser is shared, and must not remember what was typed.
 * @property {boolean} [eachBox] Each box is saved as it is left. Otherwise there is a `submit`.
 * @property {(values: any, changes: Keys) => unknown} [save] Its answer is truthy if it was taken.
 */

const PUSH_IS_DUE = 1000;

let made = 0;
/** @type {Map<string, Form>} */
const forms = new Map();
/** Those that the open dialog has shown. While it asks about them, no box is saved by leaving it. */
export const inDialog = { forms: /** @type {Set<Form>} */ (new Set()), asking: false };

/**
 * The form of this name in the open campaign. Call it at each drawing, with what is stored now.
 * @param {string} name It says what the form is about, such as "papers of Ada".
 * @param {Options} [options]
 */
export function formOf(name, options) {
  const key = keyFor(name);
  const form = forms.get(key) ?? new Form(name);
  forms.set(key, form);
  if (options) form.refresh(options);
  return form;
}

/** @param {string} name */
const keyFor = (name) => `form ${campaignNow()} ${name}`;

/** @type {(key: string) => Entry[]} */
const remembered = (key) => JSON.parse(recall(key) ?? "[]");

const sceneNow = () => `${campaignNow()} ${app.view?.scene?.number}`;

/** @param {Entry} entry */
const isSent = ({ state }) => state === "sent" || state === "taken";

export class Form {
  /** It outlasts a change of name, and so do the boxes that are drawn under it. */
  id = `form ${++made}`;
  campaign = campaignNow();
  drawnIn = "";
  /** @type {Options} */
  options = {};
  /** @type {Map<string, Described>} The boxes that were drawn, by their paths. */
  described = new Map();

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    this.key = keyFor(name);
    this.entries = remembered(this.key);
    /** The boxes that this tab has held. Another tab may be keeping others under the same key. */
    this.own = new Set(this.entries.map(({ path }) => `${path}`));
  }

  /** @param {Options} options */
  refresh(options) {
    Object.assign(this, { options, drawnIn: sceneNow() });
    const arrived = (/** @type {Entry} */ { state, view }) =>
      state === "taken" && view !== app.view && !options.stale;
    this.keep(this.entries.filter((each) => each.moment === options.moment && !arrived(each)));
  }

  /** @param {Entry[]} entries Those that change nothing are let go. */
  keep(entries) {
    const [before, { stored, start, stale }] = [this.entries, this.options];
    this.entries = stale ? entries : effective(stored ?? start ?? {}, entries);
    if (entries.length !== before.length || this.entries.length !== before.length) this.store();
  }

  /** Has the browser remember all that the table has not taken. */
  store() {
    const theirs = remembered(this.key).filter(({ path }) => !this.own.has(`${path}`));
    const left = [...theirs, ...this.entries]
      .filter(({ state }) => state !== "taken" && !this.options.secret)
      .map(({ path, value, moment }) => ({ path, value, moment, state: "stuck" }));
    remember(this.key, left.length > 0 ? JSON.stringify(left) : null);
  }

  /** @param {Entry[]} entries Laid over what the form started from. */
  with(entries) {
    return edited(this.options.stored ?? this.options.start ?? {}, entries);
  }

  /** What the boxes show. @returns {Record<string, any>} */
  get values() {
    return this.with(this.entries);
  }

  /** Only what was typed, as the table takes it. @returns {Record<string, any>} */
  get changes() {
    return edited({}, this.read(this.entries));
  }

  get unsent() {
    return this.entries.filter((each) => !isSent(each));
  }

  get unsaved() {
    return Boolean(this.options.stored) && this.unsent.length > 0;
  }

  /**
   * @param {string | Path} at A key, or the way to a value inside one.
   * @param {unknown} value Undefined takes it away.
   */
  set(at, value) {
    const path = [at].flat();
    this.own.add(`${path}`);
    const others = this.entries.filter((each) => isSent(each) || !isWithin(each.path, path));
    this.keep([...others, { path, value, moment: this.options.moment, state: "typed" }]);
    this.store();
    redraw();
  }

  /** @param {string[]} keys Those to put back as they were; or else all. */
  discard(...keys) {
    const stays = (/** @type {Entry} */ { path }) => keys.length && !keys.includes(`${path[0]}`);
    this.keep(this.entries.filter((each) => isSent(each) || stays(each)));
    redraw();
  }

  /** @param {string} name What the form is about has this name now. */
  moveTo(name) {
    forms.delete(this.key);
    remember(this.key, null);
    Object.assign(this, { name, key: keyFor(name) });
    forms.set(this.key, this);
    this.store();
  }

  /** Sends all that is not yet saved. */
  async save() {
    if (!this.options.eachBox) return this.send(this.unsent);
    return (await Promise.all(this.unsent.map((each) => this.send([each])))).every(Boolean);
  }

  /** @param {Entry[]} entries */
  async send(entries) {
    // A box is also left when a push takes its scene off the page. It is not for the next one.
    if (this.drawnIn !== sceneNow()) return false;
    const meant = this.entries.filter((each) => isSent(each) || entries.includes(each));
    const values = this.with(this.read(meant));
    const changes = Object.fromEntries(entries.map(({ path: [key] }) => [key, values[key]]));
    for (const each of entries) Object.assign(each, { state: "sent", why: null, view: app.view });
    const before = refusalShown();
    const done = await this.options.save?.(values, changes);
    if (done) this.taken(entries);
    else this.failed(entries, refusalShown() === before ? null : refusalShown());
    this.store();
    redraw();
    return Boolean(done);
  }

  /**
   * Weapons are typed as words, and stored with their figures.
   * @param {Entry[]} entries
   */
  read(entries) {
    return entries.map((entry) => {
      const { path, value } = entry;
      const { kind, of } = this.described.get(path.join("/")) ?? {};
      if (typeof value !== "string" || (of?.kind ?? kind) !== "weapon") return entry;
      const held = /** @type {Weapon[]} */ ([valueAt(this.with([]), path) ?? []].flat());
      return { ...entry, value: weaponsIn(value, held, Boolean(of)) };
    });
  }

  /**
   * They are shown until the view that has them comes. None comes if they changed nothing.
   * @param {Entry[]} entries
   */
  taken(entries) {
    for (const each of entries) each.state = "taken";
    if (!this.options.stored) return this.keep(this.entries.filter((e) => !entries.includes(e)));
    setTimeout(() => {
      for (const each of entries) each.view = null;
      redraw();
    }, PUSH_IS_DUE);
  }

  /**
   * @param {Entry[]} entries
   * @param {ReturnType<typeof refusalShown>} why
   */
  failed(entries, why) {
    // A box that waited behind a refused one was never sent, and does not share its reason.
    const own = why && !this.entries.some((each) => each.why === why) ? why : null;
    const state = own?.kind === "error" && entries.length === 1 ? "refused" : "stuck";
    for (const each of entries) Object.assign(each, { state, why: own });
    const retyped = (/** @type {Entry} */ old, /** @type {number} */ n) =>
      entries.includes(old) &&
      this.entries.slice(n + 1).some(({ path }) => isWithin(old.path, path));
    this.keep(this.entries.filter((each, n) => !retyped(each, n)));
  }

  /**
   * @param {Described} described
   * @param {BoxProps} [props]
   */
  box(described, { within = [], guess, ...props } = {}) {
    const path = [...within, described.key];
    this.described.set(path.join("/"), described);
    const value = valueAt(this.values, path);
    const latest = () => this.entries.filter((each) => isWithin(path, each.path)).pop();
    const leave = () => {
      const entry = latest();
      if (!this.options.eachBox || inDialog.asking) return;
      if (entry?.state === "typed" || entry?.state === "stuck") this.send([entry]);
    };
    const { stored } = this.options;
    const state = stored && !same(value, valueAt(stored, path)) ? latest()?.state : undefined;
    const mark = guess && !latest() ? "guess" : MARKS[state ?? "taken"];
    return box(described, { value, mark, set: (to) => this.set(path, to), leave }, props);
  }

  /**
   * @param {(Described | false | "" | null | undefined)[]} described
   * @param {BoxProps} [props]
   */
  boxes(described, props) {
    return h(
      "div.fields",
      described.map((each) => each && this.box(each, props)),
    );
  }

  /**
   * @param {Props} props
   * @param {Child[]} children
   */
  draw(props, ...children) {
    const created = (/** @type {Element} */ tag) =>
      tag.closest("dialog") && inDialog.forms.add(this);
    const all = { key: this.id, created, ...props };
    if (this.options.eachBox) return h("div.stack", all, children, this.leftOver());
    return formTag({ onsubmit: () => this.save(), ...all }, children, this.leftOver());
  }

  /** What did not reach the table, with the reason, since its box may be out of sight. */
  leftOver() {
    const left = this.unsent.filter(({ state }) => state !== "typed");
    if (!this.unsaved || left.length === 0) return null;
    const labels = left.map(({ path }) => this.described.get(path.join("/"))?.label ?? path[0]);
    const reasons = new Set(left.map(({ why }) => why !== refusalShown() && why?.text));
    return h(
      "div.row.entry.left-over",
      h("p.trouble", `Not saved: ${someNames([...new Set(labels.map(String))])}. `, [...reasons]),
      this.options.eachBox && button("Save now", () => this.save()),
      button("Discard", () => this.discard()),
    );
  }
}

const MARKS = /** @type {const} */ ({
  typed: "not saved",
  stuck: "not saved",
  refused: "refused",
  sent: "saving",
  taken: false,
});

/** Says so if typed work has left the screen with its campaign. It is there again with it. */
export function mindTheCampaign() {
  const left = [...inDialog.forms].filter(({ campaign }) => campaign !== campaignNow());
  for (const form of left) inDialog.forms.delete(form);
  if (left.some(({ unsaved }) => unsaved))
    tell("Another campaign has been opened. What you had not saved waits in the other.", "error");
}
