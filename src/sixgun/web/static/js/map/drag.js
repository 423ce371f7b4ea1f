// Dragging, by mouse, pen or finger. A press that hardly moves is left to be a tap.

import { redraw } from "../lib/app.js";

/** @import { Pair } from "./layout.js" */

const SLACK = 8;

/** @type {{ key: string, by: Pair } | null} */
let held = null;

/**
 * How far this thing has been dragged, in pixels of the screen.
 * @param {string} key
 */
export const draggedBy = (key) => (held?.key === key ? held.by : null);

/**
 * A handler for `onpointerdown`. The thing stays where it was dropped until `ondrop` is done.
 * @param {string} key
 * @param {(by: Pair) => unknown} ondrop
 * @returns {(down: PointerEvent) => void}
 */
export const draggable = (key, ondrop) => (down) => {
  if (down.button !== 0 || !down.isPrimary) return;
  /** @param {PointerEvent} event */
  const move = (event) => {
    const by = /** @type {Pair} */ ([event.clientX - down.clientX, event.clientY - down.clientY]);
    if (!held && Math.hypot(...by) < SLACK) return;
    held = { key, by };
    redraw();
  };
  /** @param {PointerEvent} event */
  const release = async ({ type }) => {
    removeEventListener("pointermove", move);
    removeEventListener("pointerup", release);
    removeEventListener("pointercancel", release);
    if (!held) return;
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    if (type === "pointerup") await ondrop(held.by);
    held = null;
    redraw();
  };
  addEventListener("pointermove", move);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
};

/**
 * A mouse clicks where it is let go, even after a drag.
 * @param {Event} click
 */
const swallow = (click) => click.stopPropagation();
