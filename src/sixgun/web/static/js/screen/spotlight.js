// The present shot, large. A round that is played at once is shown here one shot after another.

import { play } from "../fight/sounds.js";
import { newLines, sentence } from "../fight/tale.js";
import { redraw } from "../lib/app.js";
import { h, prefersStillness } from "../lib/dom.js";

/** @import { TaleLine, View } from "api" */

const EACH_LASTS = 2200;
const MOST_QUEUED = 10;

/** @param {TaleLine} line */
const isShot = ({ tone }) => tone === "hit" || tone === "fall" || tone === "miss";

/**
 * The first of these is on the screen.
 * @type {TaleLine[]}
 */
let queue = [];
let timer = 0;

/**
 * @param {View} view
 * @param {View | null} before
 */
export function followShots(view, before) {
  const shots = newLines(view, before).filter(isShot).slice(-MOST_QUEUED);
  /** @param {TaleLine} shown */
  const stands = ({ key, text }) => view.tale.some((now) => now.key === key && now.text === text);
  if (shots.length === 0 && queue.every(stands)) return;
  if (prefersStillness()) play(shots);
  else show(shots);
}

/** @param {TaleLine[]} shots */
function show(shots) {
  clearTimeout(timer);
  queue = shots;
  if (shots.length === 0) return;
  play(shots.slice(0, 1));
  timer = setTimeout(() => {
    show(shots.slice(1));
    redraw({ animate: true });
  }, EACH_LASTS);
}

/**
 * When the round has been shown, its last hit stays up.
 * @param {View} view
 */
export function spotlight({ scene, tale }) {
  const round = tale.slice(tale.map(({ tone }) => tone).lastIndexOf("heading") + 1);
  const shots = round.filter(isShot);
  const hits = scene?.phase === "resolving" ? [] : shots.filter(({ tone }) => tone !== "miss");
  const line = queue[0] ?? hits.pop() ?? shots.pop() ?? round.pop();
  // The story has said it already to anyone who listens.
  return h(
    "div.spotlight",
    { "aria-hidden": "true" },
    line && h("p", { key: line.key, enters: "line", class: line.tone }, sentence(line)),
  );
}
