// The drawings in static/art/. They are put on the page once, and `<use>` shows them by their ids.

import { redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";

const SHEETS = ["faces", "places", "stage"];
const TRY_AGAIN = 3000;

/**
 * Fetches a file of static/art/, until it comes, and then draws the page again.
 * @param {string} file
 * @param {(text: string) => void} use
 */
export async function load(file, use) {
  try {
    const answer = await fetch(`/static/art/${file}`);
    if (!answer.ok) throw new Error(answer.statusText);
    use(await answer.text());
  } catch {
    setTimeout(() => load(file, use), TRY_AGAIN);
    return;
  }
  redraw();
}

export const sheetsLoaded = Promise.all(
  SHEETS.map((name) =>
    load(`${name}.svg`, (text) => {
      const sheet = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
      sheet.setAttribute("class", "art");
      sheet.setAttribute("aria-hidden", "true");
      document.body.append(sheet);
    }),
  ),
);

/**
 * What a drawing says of itself, in its `data-` attributes. Nothing, until its file has come.
 * @param {string} id
 */
export const about = (id) => document.getElementById(id)?.dataset;

/** @type {Map<string, string[]>} */
const listed = new Map();

/**
 * The ids of all the drawings of one sort, such as "hat".
 * @param {string} sort
 */
export function drawingsOf(sort) {
  if (!listed.get(sort)?.length) {
    const ids = [...document.querySelectorAll(`.art > [id^="${sort}-"]`)].map(({ id }) => id);
    listed.set(sort, ids);
  }
  return listed.get(sort) ?? [];
}

/**
 * @param {string} id
 * @param {Record<string, unknown>} [props]
 */
export const drawing = (id, props) => about(id) && h("use", { href: `#${id}`, ...props });

/**
 * Scenery that fills its parent, whatever its shape.
 * @param {string} name
 */
export const backdrop = (name) =>
  h(
    "svg.backdrop-art",
    { viewBox: "0 0 1200 800", preserveAspectRatio: "xMidYMid slice", "aria-hidden": "true" },
    drawing(`backdrop-${name}`),
  );
