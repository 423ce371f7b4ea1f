// A small gunfighter, facing us, with a mark for each hit.

import { h } from "../lib/dom.js";

/** @import { FighterView } from "api" */

const LIMBS = {
  "right arm": "M12 24 L6 36 L6 44",
  "left arm": "M28 24 L34 36 L34 44",
  "right leg": "M16.5 44 L13.5 56 L13.5 66",
  "left leg": "M23.5 44 L26.5 56 L26.5 66",
};
const SPOTS = new Map([
  ["head", [20, 15]],
  ["shoulder", [26, 24]],
  ["abdomen", [20, 39]],
  ["right arm", [7, 34]],
  ["left arm", [33, 34]],
  ["right leg", [14, 55]],
  ["left leg", [26, 55]],
]);
const CHEST = [19, 29];
const HAT = "M6 8 Q9 12 20 12 Q31 12 34 8 Q30 9.5 27 9 L25.5 2 Q20 4 14.5 2 L13 9 Q10 9.5 6 8 Z";

/** @param {FighterView} fighter */
export function figure({ name, crippled, status, hits }) {
  const places = hits.filter((place) => place !== "hat");
  const wounds = [
    ...crippled.map((limb) => `${limb} crippled`),
    ...places.map((place) => `hit: ${place || "body"}`),
  ];
  const label = `${name}: ${wounds.join(", ") || status}`;
  return h(
    "svg.figure",
    { viewBox: "0 0 40 70", role: "img", "aria-label": label, class: status },
    Object.entries(LIMBS).map(([limb, d]) =>
      h("path.limb", { d, class: crippled.includes(limb) && "crippled" }),
    ),
    h("path.body", { d: "M12 21 H28 L26.5 45 H13.5 Z" }),
    h("circle.body", { cx: 20, cy: 14.5, r: 5 }),
    !hits.includes("hat") && h("path.hat", { d: HAT }),
    places.map((place, n) => {
      const [x, y] = SPOTS.get(place) ?? CHEST;
      const earlier = places.slice(0, n).filter((other) => other === place).length % 3;
      return h("circle.hit", { cx: x + earlier * 2, cy: y + earlier * 3, r: 3.4 });
    }),
  );
}
