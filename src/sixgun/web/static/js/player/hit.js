// Being hit fills the phone's screen for a moment, with a buzz where the phone allows.

import { figure } from "../fight/figure.js";
import { newLines } from "../fight/tale.js";
import { redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { dotted } from "../lib/words.js";

/** @import { View } from "api" */

const LASTS = 2600;
const BUZZ = [180, 60, 260];

/**
 * The first of these is on the screen.
 * @type {{ name: string, words: string[], missed: boolean }[]}
 */
let queue = [];
let fading = 0;

/** @param {typeof queue} hits */
function show(hits) {
  clearTimeout(fading);
  queue = hits;
  if (hits.length === 0) return;
  // Chromium refuses, and complains, until the page has been touched.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ);
  fading = setTimeout(showNext, LASTS);
}

function showNext() {
  show(queue.slice(1));
  redraw();
}

/**
 * @param {View} view
 * @param {View | null} before Null on catching up, when it is old news.
 */
export function noticeHits(view, before) {
  const lines = newLines(view, before);
  const struck = view.seat.filter(({ name, hits }) =>
    before?.seat.some((then) => then.name === name && then.hits.length < hits.length),
  );
  if (struck.length === 0 || lines.length === 0) return;
  const hits = struck.map(({ name, wounds, hits: where }) => {
    const harms = lines.filter(({ hit: names }) => names?.includes(name));
    // In Into the Odd hp are luck, and the story tells their loss as a near miss.
    const had = before?.seat.find((then) => then.name === name)?.wounds;
    const missed = where[where.length - 1] === "hat" && String(had) === String(wounds);
    return { name, words: harms.slice(-2).map(({ text }) => text), missed };
  });
  show(hits);
}

/** @param {View} view */
export function beingHit({ seat }) {
  const [hit] = queue;
  const fighter = seat.find(({ name }) => name === hit?.name);
  if (!hit || !fighter) return null;
  const { name, hp, max_hp: full, state, wounds } = fighter;
  return h(
    "div.being-hit",
    { role: "alert", onclick: showNext },
    figure(fighter),
    h("strong", hit.missed && !state ? `A near thing for ${name}` : `${name} is ${state || "hit"}`),
    hit.words.map((text) => h("p", text)),
    h("p.left", dotted(`${hp} of ${full} hp left`, ...wounds)),
  );
}
