// Dragging a token or a place, by mouse, pen or finger. A press that hardly moves is a tap.

import { redraw } from "../lib/app.js";

/**
 * @import { Pair } from "./camera.js"
 * @import { Viewport } from "./viewport.js"
 * @typedef {{ key: string, by: Pair, to: Pair | null }} Drag `to` is null while it is off the map.
 */

export const SLACK = 8;

/** @type {Drag | null} */
let held = null;

/**
 * The drag of this thing that is under way, in pixels.
 * @param {string} key
 */
export const dragOf = (key) => (held?.key === key ? held : null);

/**
 * A handler for `onpointerdown`. The thing stays where it was dropped until `ondrop` is done.
 * Letting go off the map, or a second finger, puts it back.
 * @param {string} key
 * @param {Viewport} viewport
 * @param {(drag: Drag) => unknown} ondrop
 * @returns {(down: PointerEvent) => void}
 */
export const draggable = (key, viewport, ondrop) => (down) => {
  if (down.button !== 0 || !down.isPrimary) return;
  viewport.taken = down;
  /** @param {PointerEvent} event */
  const move = (event) => {
    const by = /** @type {Pair} */ ([event.clientX - down.clientX, event.clientY - down.clientY]);
    if (!held && Math.hypot(...by) < SLACK) return;
    const to = viewport.pixelOf(event);
    const onTheMap = to.every((pixels, n) => pixels >= 0 && pixels <= viewport.room.size[n]);
    held = { key, by, to: onTheMap ? to : null };
    redraw();
  };
  /** @param {PointerEvent} event */
  const release = async ({ type }) => {
    removeEventListener("pointerdown", release, true);
    removeEventListener("pointermove", move);
    removeEventListener("pointerup", release);
    removeEventListener("pointercancel", release);
    if (!held) return;
    swallowClick();
    if (type === "pointerup" && held.to) {
      // If the frame followed what was moved, it would not stay where it was dropped.
      viewport.held = true;
      await ondrop(held);
    }
    held = null;
    redraw();
  };
  addEventListener("pointerdown", release, true);
  addEventListener("pointermove", move);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
};

/** A mouse clicks where it is let go, even after a drag. */
export function swallowClick() {
  /** @param {Event} click */
  const swallow = (click) => click.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}
