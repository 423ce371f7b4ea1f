// On the shared screen a duel or a standoff stays up after its shots, before the map comes back.

import { pictured } from "../fight/picture.js";
import { redraw } from "../lib/app.js";

/** @import { InScene } from "../fight/view.js" */

const LINGERS = 10_000;

let [shown, timer] = ["fight", 0];

/**
 * The picture to show now.
 * @param {InScene} view
 */
export function staged(view) {
  const due = pictured(view);
  if (due === "fight" && shown !== due && shown === view.scene.picture.stage) {
    timer ||= setTimeout(() => {
      shown = due;
      redraw();
    }, LINGERS);
    return shown;
  }
  clearTimeout(timer);
  [shown, timer] = [due, 0];
  return due;
}
