// What players are shown while a round stands still for the referee's word.

import { h } from "../lib/dom.js";

/** @import { InScene } from "./view.js" */

/** @param {InScene} view */
export function stopped({ scene: { stop } }) {
  if (!stop || stop.kind === "choose") return null;
  const what = stop.kind === "deed" ? `: “${stop.words}”` : " runs for it.";
  return h("p.stopped", { role: "status" }, h("b", stop.fighters[0]), what);
}
