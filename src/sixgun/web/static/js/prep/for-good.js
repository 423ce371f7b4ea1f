// Undo does not reach what is prepared, so whatever takes some of it away needs a second tap.

import { redraw } from "../lib/app.js";
import { button } from "../lib/controls.js";
import { tapActed } from "../lib/taps.js";

/** @type {string | null} */
let asked = null;

/**
 * @param {string} label
 * @param {string} sure The label after one tap. It names the thing.
 * @param {() => unknown} act
 */
export function forGood(label, sure, act) {
  const isSure = asked === sure;
  const tapped = () => {
    tapActed(); // or a double tap would do for both
    asked = isSure ? null : sure;
    redraw();
    return isSure && act();
  };
  return button(isSure ? sure : label, tapped, { class: isSure && "grave" });
}
