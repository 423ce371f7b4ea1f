// How much room each map has and where it looks; and looking about, by finger, wheel or keys.

import { redraw } from "../lib/app.js";
import { apart, carried } from "./camera.js";
import { SLACK, swallowClick } from "./drag.js";

/**
 * @import { Camera, Pair } from "./camera.js"
 * @import { Room } from "./plots.js"
 */

const KEY_STEP = 60;
/** @type {Record<string, Pair>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export class Viewport {
  constructor() {
    /** @type {Room} */
    this.room = { size: [0, 0], font: "", em: 0 };
    /** @type {Element | null} */
    this.element = null;
    /** @type {Camera} */
    this.camera = { at: [0, 0], scale: 1 };
    /** Whether the camera is where its user left it. Otherwise it follows the fight. */
    this.held = false;
    /** What it is a map of. A new subject is framed afresh. */
    this.subject = "";
    /** The key of a plot in the crowd whose list is open. */
    this.opened = "";
    /** @type {Map<number, Pair>} */
    this.fingers = new Map();
    /** @type {Event | null} A press that drags a token or a place, and so not the ground. */
    this.taken = null;
    this.watcher = new ResizeObserver(() => requestAnimationFrame(() => this.measure()));
  }

  /** @param {Element} element */
  watch(element) {
    this.watcher.disconnect();
    this.element = element;
    this.watcher.observe(element);
    this.measure();
    // Labels are measured, so they are laid out again once their type has come.
    const weights = [400, 600, 700].map((n) => document.fonts.load(`${n} ${this.room.font}`));
    Promise.allSettled(weights).then(() => redraw());
  }

  measure() {
    if (!this.element?.clientWidth || !this.element.clientHeight) return;
    const { fontSize, fontFamily } = getComputedStyle(this.element);
    /** @type {Pair} */
    const size = [this.element.clientWidth, this.element.clientHeight];
    this.room = { size, font: `${fontSize} ${fontFamily}`, em: parseFloat(fontSize) };
    redraw();
  }

  /**
   * @param {MouseEvent} event
   * @returns {Pair}
   */
  pixelOf({ clientX, clientY }) {
    const { left = 0, top = 0 } = this.element?.getBoundingClientRect() ?? {};
    return [clientX - left, clientY - top];
  }

  /** @param {Camera | null} camera Null follows the fight again. */
  look(camera) {
    this.held = camera !== null;
    this.camera = camera ?? this.camera;
    redraw();
  }

  /**
   * @param {number} factor
   * @param {Pair} [about]
   */
  zoom(factor, about = [this.room.size[0] / 2, this.room.size[1] / 2]) {
    this.look(carried(this.camera, this.room.size, about, about, factor));
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    this.zoom(2 ** (-Math.max(-200, Math.min(200, pixels)) / 400), this.pixelOf(event));
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const step = target === this.element && ARROWS[key];
    if (ctrlKey || metaKey || altKey || !(step || "+=-0".includes(key))) return;
    event.preventDefault();
    if (step) {
      const from = /** @type {Pair} */ ([step[0] * KEY_STEP, -step[1] * KEY_STEP]);
      this.look(carried(this.camera, this.room.size, from, [0, 0]));
    } else if (key === "0") this.look(null);
    else this.zoom(key === "-" ? 1 / 1.5 : 1.5);
  }

  /**
   * One finger carries the ground, and two stretch it between them.
   * @param {PointerEvent} down
   */
  press(down) {
    if (down.button !== 0) return;
    const { fingers } = this;
    if (down.isPrimary) fingers.clear();
    fingers.set(down.pointerId, this.pixelOf(down));
    let moving = false;
    /** @param {PointerEvent} event */
    const move = (event) => {
      const [from, to] = [fingers.get(down.pointerId), this.pixelOf(event)];
      if (event.pointerId !== down.pointerId || !from) return;
      const other = [...fingers.values()].find((each) => each !== from);
      moving ||= Boolean(other) || (this.taken !== down && apart(from, to) >= SLACK);
      if (!moving) return;
      fingers.set(down.pointerId, to);
      /** @type {(pixel: Pair) => Pair} */
      const middle = ([x, y]) => (other ? [(x + other[0]) / 2, (y + other[1]) / 2] : [x, y]);
      const factor = other ? (apart(to, other) || 1) / (apart(from, other) || 1) : 1;
      this.look(carried(this.camera, this.room.size, middle(from), middle(to), factor));
    };
    /** @param {PointerEvent} event */
    const release = ({ pointerId }) => {
      if (pointerId !== down.pointerId) return;
      fingers.delete(pointerId);
      removeEventListener("pointermove", move);
      removeEventListener("pointerup", release);
      removeEventListener("pointercancel", release);
      if (moving) swallowClick();
    };
    addEventListener("pointermove", move);
    addEventListener("pointerup", release);
    addEventListener("pointercancel", release);
  }
}
