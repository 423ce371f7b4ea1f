// What the three pages share: the latest view, drawing it, and saying what went wrong.

import { h, render } from "./dom.js";
import { Line, newTap } from "./line.js";

const NOTICE_LASTS = 7000;

export const app = { view: null, state: "lost", line: null, message: null };

let page;
let fading;
let lastPost = Promise.resolve();
const posting = new Set();

/** `page` has `draw(view)`, `refused()`, and perhaps `onview(view)`, `drawn()` and `unattended`. */
export function start(token, given) {
  page = given;
  app.line = new Line(token, {
    onview(view, { live }) {
      Object.assign(app, { view, state: "live" });
      page.onview?.(view);
      redraw({ animate: live });
    },
    onstate(state) {
      app.state = state;
      if (state === "refused") app.view = null;
      redraw();
    },
  });
  // A new link that differs only after the # does not load the page again by itself.
  addEventListener("hashchange", () => location.reload());
  redraw();
}

export function redraw(how) {
  const before = new Set(document.querySelectorAll(".passage"));
  render(document.getElementById("app"), whole(), how);
  page.drawn?.();
  scrollStory(before, how?.animate && !page.unattended);
}

/** To the start of what is new. A fresh page, or a TV that nobody scrolls, shows the end. */
function scrollStory(before, fromStart) {
  const fresh = [...document.querySelectorAll(".passage")].filter(
    (passage) => !before.has(passage),
  );
  const first = fresh.find((passage) => !passage.querySelector(".title"));
  const story = first?.parentElement;
  story?.scrollTo(0, fromStart ? first.offsetTop - 8 : story.scrollHeight);
}

export const noticePage = (...content) => h("main.notice-page", h("h1", "Sixgun"), content);

function whole() {
  if (app.state === "refused") return noticePage(page.refused());
  if (!app.view) return noticePage(h("p", "Finding the table…"));
  const lost = app.state === "lost" && "The table is out of reach. Trying again; nothing is lost.";
  return [h("div.banner", { role: "status" }, lost), page.draw(app.view)];
}

export function tell(text, kind = "notice") {
  clearTimeout(fading);
  app.message = text ? { text, kind } : null;
  if (text && kind === "notice") fading = setTimeout(() => tell(null), NOTICE_LASTS);
  redraw();
}

/** Always on the page, since a screen reader hears only changes to what is already there. */
export function message(shown = true) {
  const { text, kind } = (shown && app.message) || {};
  const dismiss = { type: "button", "aria-label": "Dismiss", onclick: () => tell(null) };
  return h(
    "div.message",
    { role: "alert", class: kind },
    text && [h("p", text), h("button.quiet", dismiss, "×")],
  );
}

/** Gives the answer, or shows the refusal and gives nothing. */
export async function get(path, request) {
  try {
    return await app.line.ask(path, request);
  } catch (error) {
    tell(error.message, "error");
    return undefined;
  }
}

/**
 * Changes something. The same wish made again while it is on its way is dropped. Another waits
 * its turn, since one click can both leave a changed box and press a button.
 */
export async function post(path, request) {
  const wish = path + JSON.stringify(request, (key, value) => (key === "tap" ? null : value));
  if (posting.has(wish)) return undefined;
  posting.add(wish);
  const queued = posting.size > 1;
  lastPost = lastPost.then((ahead) =>
    // If the box was refused, the button must not go ahead and wipe out the reason.
    queued && !ahead ? undefined : get(path, { method: "POST", ...request }),
  );
  const answer = await lastPost;
  posting.delete(wish);
  if (answer) tell(answer.notices?.join("\n"));
  return answer;
}

export function send(...commands) {
  const path = app.view.role === "referee" ? "referee/commands" : "seat/commands";
  return post(path, { json: { commands, tap: newTap() } });
}

/** Browser storage may be switched off, and then a page does without it. */
export function remembered(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}
