// What every page shares: the latest view, drawing it, asking the table, and saying what went wrong.

import { h, render } from "./dom.js";
import { Live } from "./live.js";
import { newTap, RequestError, request, tableOf } from "./requests.js";
import { tapActed } from "./taps.js";

/**
 * @import { Done, PlayerStep, RefereeStep, View } from "api"
 * @import { Child } from "./dom.js"
 * @import { Answer, Asked, Method, Route } from "./requests.js"
 * @typedef {RefereeStep["commands"][number] | PlayerStep["commands"][number]} Command
 * @typedef {object} Page
 * @property {(view: View) => Child} draw
 * @property {() => Child} refused What to say when the token opens nothing.
 * @property {(view: View, before: View | null) => void} [onview] `before` is null on catching up.
 * @property {() => void} [drawn]
 */

const NOTICE_LASTS = 7000;
const SLOW = 800;
const LOST = "The table is out of reach. Trying again; nothing is lost.";
const BACK = "The table is back. If your last tap did not count, tap it again.";

export const app = {
  view: /** @type {View | null} */ (null),
  state: /** @type {"finding" | "live" | "lost" | "refused"} */ ("finding"),
  /** How many of this page's changes the table has taken. */
  changes: 0,
};

/** @type {Page} */
let page;
/** @type {Live | undefined} */
let live;
/** @type {{ text: string, kind: string } | null} */
let shown = null;
/** @type {string | undefined} */
let whyLost;
let fading = 0;

/**
 * @param {string} token
 * @param {Page} given
 */
export function start(token, given) {
  page = given;
  live = new Live(token, {
    onview(view, fresh) {
      const before = fresh ? app.view : null;
      if (shown?.kind === "unreached") shown = { text: BACK, kind: "notice" };
      Object.assign(app, { view, state: "live" });
      page.onview?.(view, before);
      // The referee reads the round aloud, and must not wait for its lines.
      redraw({ animate: fresh, inTurn: view.role !== "referee" });
    },
    ontrouble(state, why) {
      app.state = state;
      whyLost = why;
      if (state === "refused") app.view = null;
      redraw();
    },
  });
  // A new link that differs only after the # does not load the page again by itself.
  addEventListener("hashchange", () => location.reload());
  redraw();
}

export const currentToken = () => live?.token ?? "";

/**
 * Names the campaign on the screen. Only the referee's link goes from one to another. An invitation
 * goes by its table, so that a new code finds a half-made character still there.
 */
export const campaignNow = () =>
  app.view?.campaign_mark ??
  (app.view?.role === "invitation" ? tableOf(currentToken()) : currentToken());

/** @param {string} token */
export const useToken = (token) => live?.use(token);

let drawing = false;

/** @param {{ animate?: boolean, inTurn?: boolean }} [how] */
export function redraw(how) {
  const root = document.getElementById("app");
  if (!root || !page) return;
  // Taking a box off the page fires its `change`, whose handler may ask for another drawing.
  if (drawing) return queueMicrotask(redraw);
  drawing = true;
  try {
    render(root, whole(), how);
  } finally {
    drawing = false;
  }
  page.drawn?.();
}

/**
 * Something that only this page knows, such as which tab is open. Setting it redraws the page.
 * @template Value
 * @param {Value} first
 */
export function pageState(first) {
  /** @param {Value} value */
  const set = (value) => {
    state.now = value;
    redraw();
  };
  const state = { now: first, set };
  return state;
}

/** @param {Child[]} content */
export const noticePage = (...content) => h("main.notice-page", h("h1", "Sixgun"), content);

function whole() {
  if (app.state === "refused") return noticePage(page.refused());
  if (!app.view) {
    const trouble = app.state === "lost" && (whyLost ?? LOST);
    return noticePage(h("p", { role: "status" }, trouble || "Finding the table…"));
  }
  const waiting = [...posting].some(({ slow }) => slow) && "Still sending…";
  const news = app.state === "lost" ? LOST : waiting;
  return [h("div.banner", { role: "status" }, news), page.draw(app.view)];
}

/**
 * A notice fades, and an error stays. Null clears either.
 * @param {string | null | undefined} text
 * @param {"notice" | "error" | "unreached"} [kind]
 */
export function tell(text, kind = "notice") {
  clearTimeout(fading);
  shown = text ? { text, kind } : null;
  if (kind === "notice") letMessageFade();
  redraw();
}

/** The error on the screen, if there is one. */
export const refusalShown = () => (shown?.kind === "notice" ? null : shown);

export function letMessageFade() {
  clearTimeout(fading);
  if (shown) fading = setTimeout(() => tell(null), NOTICE_LASTS);
}

/** Always on the page, since a screen reader hears only changes to what is already there. */
export function message(here = true) {
  const dismiss = { type: "button", "aria-label": "Dismiss", onclick: () => tell(null) };
  const said = here ? shown : null;
  return h(
    "div.message",
    { role: "alert", class: said?.kind },
    said && [h("p", said.text), h("button.quiet", dismiss, "×")],
  );
}

/**
 * Gives the answer, or throws a RequestError.
 * @type {<R extends Route<M>, M extends Method = "GET">(path: R, asked?: Asked<M, R>) => Promise<Answer<M, R>>}
 */
export const ask = (path, asked) => request(path, { token: currentToken(), ...asked });

/**
 * Gives the answer, or shows the refusal and gives nothing.
 * @template {Route<M>} R
 * @template {Method} [M="GET"]
 * @param {R} path
 * @param {Asked<M, R>} [asked]
 */
export const get = (path, asked) => orSayWhy(ask(path, asked));

/**
 * Shows a refusal. A success takes away the one that was shown before it.
 * @template Value
 * @param {Promise<Value>} coming
 */
export async function orSayWhy(coming) {
  const earlier = refusalShown();
  try {
    const answer = await coming;
    if (earlier && earlier === shown) tell(null);
    return answer;
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    tell(error.message, error.status ? "error" : "unreached");
    return undefined;
  }
}

/** @type {Set<{ wish: string, slow: boolean }>} */
const posting = new Set();
/** @type {Promise<unknown>} */
let lastPost = Promise.resolve();

/**
 * Changes something. The same wish made again while it is on its way is dropped. Another waits
 * its turn, since one click can both leave a changed box and press a button.
 * @template {Route<"POST">} R
 * @param {R} path
 * @param {Asked<"POST", R>} [asked]
 * @returns {Promise<Answer<"POST", R> | undefined>}
 */
export async function post(path, asked = {}) {
  tapActed();
  const wish = path + JSON.stringify(asked, (key, value) => (key === "tap" ? null : value));
  const ahead = [...posting].pop();
  if (ahead?.wish === wish && !asked.body) return undefined; // in JSON, all files look alike
  const [entry, viewThen] = [{ wish, slow: false }, app.view];
  posting.add(entry);
  const timer = setTimeout(() => {
    entry.slow = true;
    redraw();
  }, SLOW);
  // If the box was refused, the button must not go ahead and wipe out the reason.
  lastPost = lastPost.then((taken) =>
    ahead && !taken
      ? null
      : get(path, { method: "POST", campaign: viewThen?.campaign_mark, ...asked }),
  );
  const answer = /** @type {(Answer<"POST", R> & Partial<Done>) | null} */ (await lastPost);
  clearTimeout(timer);
  posting.delete(entry);
  if (!answer) {
    tapActed(false);
    redraw();
    return undefined;
  }
  app.changes++;
  live?.refresh(app.view !== viewThen);
  tell(answer.notices?.join("\n"));
  return answer;
}

/**
 * Does something more if the table takes a change, and says whether it did.
 * @type {(sending: Promise<unknown>, act: () => unknown) => Promise<boolean>}
 */
export async function ifTaken(sending, act) {
  const taken = Boolean(await sending);
  if (taken) act();
  return taken;
}

/** Waits for what is on its way, and says whether the table took it. */
export const allTaken = async () => posting.size === 0 || Boolean(await lastPost);

/**
 * Carries out commands as one step.
 * @param {Command[]} commands
 */
export function send(...commands) {
  const path = app.view?.role === "referee" ? "referee/commands" : "seat/commands";
  return post(path, { json: { commands, tap: newTap() } });
}
