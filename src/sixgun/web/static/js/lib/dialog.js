// One dialog at a time, drawn anew with each view. It asks before typed work is thrown away.
// Safari 15.0 has no `showModal`, so the backdrop, Esc and the focus are looked after here.

import { message, redraw, send, tell } from "./app.js";
import { button } from "./controls.js";
import { focusOn, h } from "./dom.js";
import { inDialog, mindTheCampaign } from "./form.js";

/**
 * @import { View } from "api"
 * @import { Command } from "./app.js"
 * @import { Child } from "./dom.js"
 * @typedef {object} Options
 * @property {boolean} [lasting] It stays open when another scene is opened, or this one undone.
 * @property {boolean} [locked] It has no Close, and Esc does nothing. Its content has the way out.
 * @property {"narrow" | "whole"} [size] `whole` covers the page.
 */

export const NARROW = /** @type {const} */ ({ size: "narrow" });
const TABBABLE =
  "a[href], button:enabled, input:enabled, select, textarea, summary, [tabindex='0']";

/** @type {(Options & { title: string, content: (view: View) => Child }) | null} */
let open = null;
/** @type {Element | null} */
let opener = null;
/** @type {Element | null} */
let beforeAsking = null;

export const dialogIsOpen = () => open !== null;

/**
 * @param {string} title
 * @param {(view: View) => Child} content
 * @param {Options} [options]
 */
export function openDialog(title, content, options) {
  if (!open) opener = document.activeElement;
  open = { title, content, ...options };
  inDialog.asking = false;
  inDialog.forms.clear();
  tell(null);
}

/**
 * Asks before something is done. The first answer is the one that changes nothing.
 * @type {(title: string, what: string[], answers: Record<string, () => unknown>) => void}
 */
export function askFirst(title, what, answers) {
  const buttons = Object.entries(answers).map(([label, act], n) =>
    button(label, act, { class: n === 0 && "primary" }),
  );
  const content = () => [h("p", what.join(" ")), h("div.row.spread", buttons)];
  openDialog(title, content, { ...NARROW, lasting: true });
}

export function closeDialog() {
  if (!open) return;
  open = null;
  redraw();
  inDialog.asking = false;
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
}

export function closeWithItsScene() {
  mindTheCampaign();
  if (!open?.lasting) open = null;
}

/**
 * What is done from a dialog closes it, so that its effect is seen, unless more was typed there.
 * @param {Command[]} commands
 */
export async function sendAndClose(...commands) {
  const from = open;
  const done = await send(...commands);
  if (done && open === from && !holdsTyping()) closeDialog();
  return done;
}

const holdsTyping = () => [...inDialog.forms].some(({ unsaved }) => unsaved);

function askToClose() {
  if (inDialog.asking || !holdsTyping()) return closeDialog();
  inDialog.asking = true;
  beforeAsking = document.activeElement;
  redraw();
  focusOn("dialog .question .primary");
}

function keepEditing() {
  inDialog.asking = false;
  redraw();
  if (beforeAsking instanceof HTMLElement) beforeAsking.focus();
}

function throwAway() {
  for (const form of [...inDialog.forms]) if (form.unsaved) form.discard();
  closeDialog();
}

/** To type on is to keep editing. */
function oninput() {
  if (!inDialog.asking) return;
  inDialog.asking = false;
  redraw();
}

/** @param {View} view */
export function dialog(view) {
  if (!open) return null;
  const { title, content, size, locked } = open;
  const props = {
    open: true,
    role: "dialog",
    "aria-modal": "true",
    "aria-labelledby": "dialog-title",
  };
  const top = h(
    "div.dialog-top",
    h(
      "div.row.spread",
      h("h2", { id: "dialog-title" }, title),
      !locked && button("Close", askToClose),
    ),
    inDialog.asking && question(),
    message(),
  );
  const behaviour = { tabindex: -1, oninput, created: takeFocus };
  return h(
    "div.backdrop",
    { key: title },
    h("dialog", { ...props, ...behaviour, class: size }, top, content(view)),
  );
}

function question() {
  return h(
    "div.row.question",
    h("p", { role: "alert" }, "What you typed here has not been saved."),
    button("Keep editing", keepEditing, { class: "primary" }),
    button("Throw it away", throwAway),
  );
}

/** @param {Element} element */
function takeFocus(element) {
  focusOn(element.querySelector("[autofocus]") ? "dialog [autofocus]" : "dialog");
}

/** @param {KeyboardEvent} event */
function keepTabInside(event) {
  const all = [...(document.querySelector("dialog")?.querySelectorAll(TABBABLE) ?? [])];
  const folded = "details:not([open]) > :not(summary)";
  const stops = all.filter((each) => each.getClientRects().length > 0 && !each.closest(folded));
  if (event.shiftKey) stops.reverse();
  const from = document.activeElement;
  const inside = from?.matches("dialog *");
  if (inside && from !== stops[stops.length - 1]) return;
  event.preventDefault();
  /** @type {HTMLElement} */ (stops[0]).focus();
}

addEventListener("keydown", (event) => {
  if (!open) return;
  if (event.key === "Tab") keepTabInside(event);
  if (event.key !== "Escape") return;
  event.stopImmediatePropagation();
  if (inDialog.asking) keepEditing();
  else if (!open.locked) askToClose();
});
