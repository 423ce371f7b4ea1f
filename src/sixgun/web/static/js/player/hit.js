// Being hit fills the phone's screen for a moment, with a buzz where the phone allows.

import { figure } from "../fight/figure.js";
import { newLines } from "../fight/tale.js";
import { redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";

/** @import { View } from "api" */

const LASTS = 2600;
const BUZZ = [180, 60, 260];

/** @type {{ name: string, words: string[] } | null} */
let hit = null;
let fading = 0;

function clear() {
  hit = null;
  redraw();
}

/**
 * @param {View} view
 * @param {View | null} before Null on catching up, when it is old news.
 */
export function noticeHits(view, before) {
  const lines = newLines(view, before);
  const struck = view.seat.find(({ name, hits }) =>
    before?.seat.some((then) => then.name === name && then.hits.length < hits.length),
  );
  if (!struck || lines.length === 0) return;
  const harms = lines.filter(({ hit: names }) => names?.includes(struck.name));
  hit = { name: struck.name, words: harms.slice(-2).map(({ text }) => text) };
  // Chromium refuses, and complains, until the page has been touched.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ);
  clearTimeout(fading);
  fading = setTimeout(clear, LASTS);
}

/** @param {View} view */
export function beingHit({ seat }) {
  const fighter = seat.find(({ name }) => name === hit?.name);
  if (!hit || !fighter) return null;
  const { name, hp, max_hp: full, state } = fighter;
  return h(
    "div.being-hit",
    { role: "alert", onclick: clear },
    figure(fighter),
    h("strong", `${name} is ${state || "hit"}`),
    hit.words.map((text) => h("p", text)),
    h("p.left", `${hp} of ${full} hp left`),
  );
}
