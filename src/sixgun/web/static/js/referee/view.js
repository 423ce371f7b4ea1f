// The view as the referee's screen narrows it.

import { openDialog } from "../lib/dialog.js";
import { latest } from "../prep/stage.js";

/**
 * @import { View } from "api"
 * @import { Refereeing } from "../fight/view.js"
 * @import { Options } from "../lib/dialog.js"
 * @import { Child } from "../lib/dom.js"
 */

/**
 * @param {View} view
 * @returns {view is Refereeing}
 */
export const isRefereeing = (view) => Boolean(view.scene && view.referee);

/**
 * Opens a dialog that is about the scene.
 * @param {string} title
 * @param {(view: Refereeing) => Child} content
 * @param {Options} [options]
 */
export function openForScene(title, content, options) {
  openDialog(title, (view) => isRefereeing(view) && content(view), options);
}

/** @param {string} name */
export const inFull = (name) => latest("fighter", { name });
