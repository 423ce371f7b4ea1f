// The story, as it is read aloud. The sums behind a line are one tap away.

import { h } from "../lib/dom.js";

/**
 * @import { TaleLine, View } from "api"
 * @import { Child } from "../lib/dom.js"
 * @import { InScene } from "./view.js"
 */

const CUT = "Earlier rounds are in the referee's log.";

/** @param {TaleLine} line */
const passage = ({ key }) => Number.parseInt(key, 10);
/**
 * A page is sent only the latest rounds.
 * @param {View} view
 */
const firstPassage = ({ tale: lines }) => (lines.length > 0 ? passage(lines[0]) : 0);

/**
 * A line's words, with its figure small beside them, and a warning if the table has not heard it.
 * @param {TaleLine} line
 */
export const sentence = ({ text, figure, secret }) => [
  secret && h("small.hush", "Secret "),
  text,
  figure && h("small.tally", ` ${figure}`),
];

/**
 * @param {InScene} view
 * @param {{ sums?: "always" | "on a tap" | "never", earlier?: Child }} [how]
 */
export function tale(view, { sums = "on a tap", earlier = CUT } = {}) {
  const latest = view.tale.map(({ tone }) => tone).lastIndexOf("heading");
  const lines = view.tale.map((each, n) => {
    const key = `${view.scene.number}/${each.key}`;
    const props = {
      key,
      enters: /** @type {const} */ ("line"),
      class: [each.tone, n < latest && "earlier", each.secret && "secret"],
    };
    if (sums === "never" || each.sums.length === 0) return h("p.line", props, sentence(each));
    return h(
      "details.line",
      { ...props, open: sums === "always" },
      h("summary", sentence(each)),
      h(
        "ul.sums",
        each.sums.map((sum) => h("li", sum.replaceAll(" -> ", " → ").replaceAll(" | ", " · "))),
      ),
    );
  });
  const isCut = firstPassage(view) > 1 && view.tale[0].tone === "heading";
  return h(
    "div.story",
    { role: "log", tabindex: 0, "aria-label": "The story", "data-end": ending(view) },
    isCut && h("p.quiet", { key: "cut" }, earlier),
    lines.length > 0 ? lines : h("p.quiet", "Nobody has moved yet."),
  );
}

/** @param {View} view */
const ending = ({ tale: lines }) =>
  JSON.stringify(lines.slice(-1).map(({ key, text }) => [key, text.length]));

/** @type {WeakMap<Element, string>} */
const followed = new WeakMap();

/** Keeps the end of the story in sight as it grows, and lets a reader look back while it does not. */
export function followTale() {
  const story = document.querySelector(".story");
  if (!story) return;
  const now = `${story.getAttribute("data-end")} ${story.clientHeight}`;
  if (followed.get(story) !== now) story.scrollTop = story.scrollHeight;
  followed.set(story, now);
}

/**
 * The last few shots stay at the top of the story while a round of walking scrolls under them.
 * @param {number} count
 */
export function pinLastShots(count) {
  /** @type {NodeListOf<HTMLElement>} */
  const all = document.querySelectorAll(".story .hit, .story .miss, .story .fall");
  const shots = [...all];
  const last = shots.slice(-count);
  const room = 0.7 * (last[0]?.parentElement?.clientHeight ?? 0);
  const fits = last.reduce((sum, shot) => sum + shot.offsetHeight, 0) < room;
  let top = 0;
  for (const shot of shots) {
    const pinned = fits && last.includes(shot);
    shot.toggleAttribute("data-pinned", pinned);
    shot.style.top = pinned ? `${top}px` : "";
    if (pinned) top += shot.getBoundingClientRect().height;
  }
}

/**
 * What a push has added to the story, or told anew. An undo brings back old rounds, at the top.
 * @param {View} view
 * @param {View | null} before
 * @returns {TaleLine[]}
 */
export function newLines(view, before) {
  if (!before || before.scene?.number !== view.scene?.number) return [];
  const told = new Map(before.tale.map(({ key, text }) => [key, text]));
  /** @param {TaleLine} line */
  const isNew = ({ key, text }) => !told.get(key)?.startsWith(text);
  return view.tale.filter((line) => passage(line) >= firstPassage(before) && isNew(line));
}
