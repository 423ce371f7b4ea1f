// Adding and changing places: from the bar while one is picked, or in full in a dialog.

import { send } from "../lib/app.js";
import { button, form, input, labelled, select, submit, tick, withText } from "../lib/controls.js";
import { sendAndClose } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { listed } from "../lib/words.js";
import { asNumber } from "./calls.js";
import { pick, picked } from "./selection.js";
import { openForScene } from "./view.js";

/**
 * @import { PlaceView } from "api"
 * @import { Refereeing } from "../fight/view.js"
 */

const COVERS = ["0", "1", "2", "3", "4"].map((n) => [n, n === "0" ? "No cover" : `Cover ${n}`]);
const STEP_EAST = 15;
const TOOLS = {
  sight: "Tap a place to open or close a line of sight",
  move: "Tap the ground, or use the arrow keys",
};

/**
 * What the bar offers while a place is picked.
 * @param {Refereeing} view
 */
export function placeButtons({ scene }) {
  const place = scene.places.find(({ name }) => name === picked.place);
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
    select(COVERS, { value: String(cover), "aria-label": "Cover", onchange }),
    tick("Enclosed", sees !== null, (on) => send({ do: "set_place", name, sees: on ? [] : null })),
    toolButton("Sight lines", "sight"),
    toolButton("Move", "move"),
    button("Edit", () => openForScene(name, () => editor(place), { size: "narrow" }), {
      "aria-label": `Edit ${name}`,
    }),
  ];
}

/** A new place is put beside the others, to be dragged to where it belongs. */
export function addPlace() {
  openForScene(
    "Add a place",
    ({ scene: { places } }) => {
      const east =
        places.length > 0 ? Math.round(Math.max(...places.map(({ at }) => at[0]))) + STEP_EAST : 0;
      /** @param {Record<string, string>} typed */
      const onsubmit = ({ name, enclosed, ...others }) =>
        sendAndClose({
          do: "set_place",
          name,
          new: true,
          ...figures(others),
          sees: enclosed ? [] : null,
        });
      return form(
        { onsubmit },
        places.length === 0 &&
          h("p.quiet", "Everyone starts at the first place. Add more, and drag people there."),
        boxes({ name: "", at: [east, 0], cover: 0 }),
        h(
          "label.tick",
          h("input", { type: "checkbox", name: "enclosed" }),
          h("span", "Enclosed: seen only along its sight lines"),
        ),
        submit("Add the place", { class: "primary" }),
      );
    },
    { size: "narrow" },
  );
}

/** @param {PlaceView} place */
function editor(place) {
  const { name } = place;
  /** @param {Record<string, string>} typed */
  const onsubmit = ({ name: to, ...others }) =>
    sendAndClose({ do: "set_place", name, to, ...figures(others) });
  return form(
    { onsubmit },
    place.note && h("p.note", place.note),
    boxes(place),
    h(
      "div.row.spread",
      button("Remove this place", () => sendAndClose({ do: "remove_place", name })),
      submit("Save", { class: "primary" }),
    ),
  );
}

/** @param {Pick<PlaceView, "name" | "at" | "cover">} place */
function boxes({ name, at, cover }) {
  return h(
    "div.fields",
    labelled("Name", input({ name: "name", value: name, autofocus: true }), { class: "whole" }),
    yardBoxes(at),
    labelled("Cover", select(COVERS, { name: "cover", value: String(cover) })),
  );
}

/** @param {number[]} at */
export const yardBoxes = ([east, north]) => [
  labelled("Yards east", input({ name: "east", value: east })),
  labelled("Yards north", input({ name: "north", value: north })),
];

/** @type {(typed: Record<string, string>) => [number, number]} */
export const pointOf = ({ east, north }) => [asNumber(east), asNumber(north)];

/** @param {Record<string, string>} typed */
const figures = (typed) => ({ at: pointOf(typed), cover: Number(typed.cover) });
