// Ready sets of places, from art/place-sets.json, and the drawings to pick a place's kind by.

import { about, drawingsOf, load } from "../fight/art.js";
import { bySide } from "../fight/view.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { floor } from "./terrain.js";

/**
 * @import { FighterView, PlaceView, SetPlace } from "api"
 * @import { Edit, Stage } from "../prep/stage.js"
 * @typedef {object} PlaceSet
 * @property {string} name
 * @property {string} emblem The kind of place that stands for it on its button.
 * @property {string[]} sides Where each side starts. The players' is at the first place.
 * @property {Omit<SetPlace, "do">[]} places
 */

/** @type {PlaceSet[]} */
let sets = [];
load("place-sets.json", (text) => {
  sets = JSON.parse(text);
});

/** @param {string} kind */
function emblem(kind) {
  const [across, down] = (about(`place-${kind.replace(" ", "-")}`)?.size ?? "1 1").split(" ");
  const scale = Math.min(56 / Number(across), 36 / Number(down));
  const rect = { x: 0, y: 0, width: Number(across) * scale, height: Number(down) * scale };
  return h("svg.emblem", { viewBox: "-32 -22 64 44", "aria-hidden": "true" }, floor(kind, rect));
}

/**
 * One tap lays a set out, and puts each side that is already there at a place of its own.
 * @param {Stage} stage
 */
export function readySets({ view: { fighters }, send }) {
  const inOrder = [...fighters].sort((one, other) => Number(other.player) - Number(one.player));
  /** @type {(people: FighterView[], place: string) => Edit[]} */
  const put = (people, place) =>
    people.map(({ name }) => ({ do: "set_values", fighter: name, values: { place } }));
  /** @type {(set: PlaceSet) => Edit[]} */
  const commands = ({ places, sides }) => [
    // A place can name only those that are there already, so the sight lines come second.
    ...places.map(({ sees, ...place }) => ({ do: SET, ...place, new: true })),
    ...places.filter(({ sees }) => sees).map(({ name, sees }) => ({ do: SET, name, sees })),
    ...[...bySide(inOrder).values()].flatMap((people, n) =>
      n > 0 ? put(people, sides[Math.min(n, sides.length - 1)]) : [],
    ),
  ];
  return h(
    "div.tiles-of-places.sets",
    { role: "group", "aria-label": "Ready maps" },
    sets.map((set) => button([emblem(set.emblem), set.name], () => send(...commands(set)))),
  );
}

const SET = /** @type {const} */ ("set_place");

/**
 * @param {PlaceView} place
 * @param {(changes: Pick<SetPlace, "kind" | "size">) => unknown} change
 */
export function kindPicker({ kind: now, size: [east, north] }, change) {
  const kinds = drawingsOf("place").map((id) => id.replace("place-", "").replace("-", " "));
  const tile = (/** @type {string} */ kind) =>
    button([emblem(kind), kind], () => change({ kind, size: null }), {
      "aria-pressed": String(kind === now),
    });
  return h(
    "div.tiles-of-places",
    { role: "group", "aria-label": "Drawn as" },
    kinds.map(tile),
    button("Turn it", () => change({ size: [north, east] })),
  );
}
