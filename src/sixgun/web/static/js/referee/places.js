// Adding and changing places: from the bar while one is picked, or in full in a dialog.

import { send } from "../lib/app.js";
import { button, select, tick, withText } from "../lib/controls.js";
import { closeDialog, NARROW } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { listed } from "../lib/words.js";
import { addPlaces, coversOffered, placeEditor } from "../prep/places.js";
import { Followed } from "../prep/renaming.js";
import { inPlay } from "../prep/stage.js";
import { pick, picked } from "./selection.js";
import { openForScene } from "./view.js";

/**
 * @import { PlaceView } from "api"
 * @import { Refereeing } from "../fight/view.js"
 */

const TOOLS = {
  sight: "Tap a place to open or close a line of sight",
  move: "Tap the ground, or use the arrow keys",
};

/**
 * What the bar offers while a place is picked.
 * @param {Refereeing} view
 */
export function placeButtons(view) {
  const place = view.scene.places.find(({ name }) => name === picked.place);
  if (!place) return null;
  const { name, cover, sees, in_sight: seen } = place;
  /** @type {(label: string, tool: keyof typeof TOOLS) => ReturnType<typeof button>} */
  const toolButton = (label, tool) =>
    button(label, () => pick({ tool: picked.tool === tool ? null : tool }), {
      "aria-pressed": String(picked.tool === tool),
    });
  const onchange = withText((text) => send({ do: "set_place", name, cover: Number(text) }));
  return [
    h(
      "p",
      h("b", name),
      h("small", picked.tool ? TOOLS[picked.tool] : `Sees ${listed(seen) || "no other place"}`),
    ),
    select(coversOffered(view, cover), { value: String(cover), "aria-label": "Cover", onchange }),
    tick("Enclosed", sees !== null, (on) => send({ do: "set_place", name, sees: on ? [] : null })),
    toolButton("Sight lines", "sight"),
    toolButton("Move", "move"),
    button("Edit", () => editPlace(name), { "aria-label": `Edit ${name}` }),
  ];
}

/** @param {string} name */
function editPlace(name) {
  /** @type {Followed<PlaceView>} */
  const followed = new Followed(name);
  openForScene(name, (view) => placeEditor(inPlay(view), followed, closeDialog), NARROW);
}

export const addPlace = () =>
  openForScene("Add places", (view) => addPlaces(inPlay(view), closeDialog), NARROW);
