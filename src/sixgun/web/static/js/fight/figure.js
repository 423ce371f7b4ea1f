// A whole gunfighter with his own face, and a mark for each hit.

import { h } from "../lib/dom.js";
import { drawing } from "./art.js";
import { coloursOf, face, head, isBeast, partsOf } from "./face.js";

/** @import { FighterView } from "api" */

const SPOTS = new Map([
  ["head", [64, 30]],
  ["shoulder", [76, 61]],
  ["abdomen", [60, 92]],
  ["right arm", [30, 80]],
  ["left arm", [88, 66]],
  ["right leg", [45, 138]],
  ["left leg", [76, 138]],
]);
const CHEST = [56, 72];

/**
 * @param {Pick<FighterView, "name" | "face" | "status" | "crippled" | "hits" | "picture">} fighter
 * @param {"ready" | "firing"} [pose]
 */
export function figure(fighter, pose = "ready") {
  const { name, crippled, status, hits } = fighter;
  const parts = partsOf(fighter);
  if (isBeast(parts)) return face(fighter);
  const places = hits.filter((place) => place !== "hat");
  const wounds = [
    ...crippled.map((limb) => `${limb} crippled`),
    ...places.map((place) => `hit: ${place || "body"}`),
  ];
  const label = `${name}: ${wounds.join(", ") || status}`;
  return h(
    "svg.figure.inked",
    { viewBox: "0 0 120 190", role: "img", "aria-label": label, style: coloursOf(parts) },
    drawing("figure-body"),
    drawing(`figure-${pose}`),
    fighter.picture
      ? face({ ...fighter, hits: [] }, { x: 36, y: 10, width: 48, height: 48 })
      : h("g", { transform: "translate(30 7) scale(0.94)" }, head(fighter, parts)),
    places.map((place, n) => {
      const [x, y] = SPOTS.get(place) ?? CHEST;
      const earlier = places.slice(0, n).filter((other) => other === place).length % 3;
      return h("circle.hit", { cx: x + earlier * 4, cy: y + earlier * 6, r: 4 });
    }),
  );
}
