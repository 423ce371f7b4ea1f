// The scene's main picture: the standoff's ring, the duel's pools, or the map.

import { h } from "../lib/dom.js";
import { map } from "../map/map.js";
import { duel } from "./duel.js";
import { ring } from "./ring.js";
import { marksOf } from "./view.js";

/**
 * @import { Hands } from "../map/map.js"
 * @import { InScene } from "./view.js"
 */

/**
 * An opening stays up until the first round is played, unless there is a map to choose by.
 * @param {InScene} view
 */
export function pictured({ scene, fighters }) {
  const gone = scene.stage === "fight" && scene.places.length > 0 && !scene.seems_over;
  const calm = [scene.stage, scene.picture.stage].includes("calm");
  return gone || calm || fighters.length === 0 ? "fight" : scene.picture.stage;
}

/**
 * @param {InScene} view
 * @param {Hands} [hands]
 * @param {string} [kind]
 */
export function picture(view, hands = {}, kind = pictured(view)) {
  const mapped = kind === "fight" && view.scene.places.length > 0;
  const drawn = kind === "standoff" && marksOf(view, "draws").length > 0;
  return h(
    "div.picture",
    { key: `${view.scene.number}/${kind}`, class: [`of-${kind}`, mapped && "mapped"] },
    kind === "duel" ? duel(view) : kind === "standoff" ? ring(view, hands) : map(view, hands),
    drawn && h("p.caption", "Each brass plate shows the DRAW."),
  );
}
