// The drawings in static/art/. They are put on the page once, and `<use>` shows them by their ids.

import { redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";

const FILES = ["faces", "places", "stage"];
const TRY_AGAIN = 3000;

/** @param {string} file */
async function load(file) {
  try {
    const answer = await fetch(`/static/art/${file}.svg`);
    if (!answer.ok) throw new Error(answer.statusText);
    const sheet = new DOMParser().parseFromString(await answer.text(), "image/svg+xml");
    sheet.documentElement.setAttribute("class", "art");
    sheet.documentElement.setAttribute("aria-hidden", "true");
    document.body.append(sheet.documentElement);
    redraw();
  } catch {
    setTimeout(() => load(file), TRY_AGAIN);
  }
}

FILES.forEach(load);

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
