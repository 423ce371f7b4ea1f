// The picture on the box, for the first screens: the title, over two gunfighters at sundown.

import { h } from "../lib/dom.js";
import { backdrop } from "./art.js";
import { figure } from "./figure.js";

const BILLED = [
  "hat-flat felt-black coat-black hair-long locks-red neck-kerchief eyes-squint jaw-lean skin-fair",
  "hat-stetson felt-white coat-denim whiskers-walrus badge-star eyes-squint skin-dark locks-grey",
];

/** @param {string} [words] */
export function poster(words = "A referee for Western gunfights") {
  const two = BILLED.map((face) =>
    figure({ name: "", face, status: "standing", crippled: [], hits: [] }),
  );
  return h(
    "div.poster",
    h("div", { "aria-hidden": "true" }, backdrop("poster"), two),
    h("p.title", "Sixgun"),
    h("p", words),
  );
}
