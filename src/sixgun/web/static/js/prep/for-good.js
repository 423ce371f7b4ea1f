// Undo does not reach what is prepared, so whatever takes some of it away needs a second tap.

import { redraw } from "../lib/app.js";
import { button } from "../lib/controls.js";
import { tapActed } from "../lib/taps.js";

/** @type {string | null} */
let asked = null;

// Or it would still be one tap from gone the next time that its form is opened.
addEventListener("click", ({ target }) => {
  if (asked === null || (target instanceof Element && target.matches(".for-good"))) return;
  asked = null;
  redraw();
});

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
  return button(isSure ? sure : label, tapped, { class: ["for-good", isSure && "grave"] });
}
