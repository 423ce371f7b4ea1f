// The places of a prepared scene.

import { redraw, tell } from "../lib/app.js";
import { form, input, labelled, select, submit, tick, withText } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { forGood } from "./for-good.js";
import { follow, keyOf } from "./renaming.js";
import { saved, savedAsTyped } from "./stage.js";

/**
 * @import { PlaceView, SetPlace } from "api"
 * @import { OnRenamed } from "./renaming.js"
 * @import { Stage } from "./stage.js"
 */

const COVERS = ["0", "1", "2", "3", "4"].map((n) => [n, n === "0" ? "none" : n]);
const NOTE = { key: "note", kind: "text", most: Infinity, label: "Referee's note" };
const [YARDS_APART, IN_A_ROW] = [15, 3];

let typedNames = "";

/**
 * New places are laid out in rows below the others, to be dragged to where they belong.
 * @param {Stage} stage
 */
export function addPlaces({ view, send }) {
  const places = view.scene?.places ?? [];
  const south = Math.round(Math.min(YARDS_APART, ...places.map(({ at }) => at[1]))) - YARDS_APART;
  const onsubmit = async () => {
    const commands = typedNames
      .split(",")
      .filter((name, n) => name.trim() || n === 0)
      .map((name, n) => ({
        do: /** @type {const} */ ("set_place"),
        name,
        new: true,
        at: /** @type {[number, number]} */ ([
          YARDS_APART * (n % IN_A_ROW),
          south - YARDS_APART * Math.floor(n / IN_A_ROW),
        ]),
      }));
    if (await send(...commands)) typedNames = "";
    redraw();
  };
  const oninput = withText((text) => {
    typedNames = text;
    redraw();
  });
  return form(
    { onsubmit },
    labelled(
      "Names of places, with commas between",
      input({ value: typedNames, placeholder: "Street, Saloon, Hotel roof", oninput }),
    ),
    h(
      "p.quiet",
      "People start at the first place, unless you say otherwise. Drag a place to move it; tap it for cover, walls and a note.",
    ),
    h("div.row", submit("Add the places", { class: "primary" })),
  );
}

/**
 * @param {Stage} stage
 * @param {PlaceView} place
 * @param {string} name Its newest.
 * @param {OnRenamed} onrenamed
 */
export function placeForm({ view, send }, place, name, onrenamed) {
  const places = view.scene?.places ?? [];
  const { at, cover, sees, in_sight: inSight, note } = place;
  /** @param {Omit<SetPlace, "do" | "name">} changes */
  const set = (changes) => saved(send({ do: "set_place", name, ...changes }));
  const rename = withText((to) =>
    follow(places, name, to, send({ do: "set_place", name, to }), onrenamed),
  );
  /** @type {(label: string, axis: number) => ReturnType<typeof labelled>} */
  const yards = (label, axis) => {
    /** @param {string} text */
    const move = (text) => {
      const far = Number(text.replace("−", "-"));
      if (!Number.isFinite(far)) return tell(`${label}: type a number.`, "error");
      return set({ at: axis ? [at[0], far] : [far, at[1]] });
    };
    return labelled(label, input({ value: at[axis], onchange: withText(move) }), {
      class: "short",
    });
  };
  const others = places.filter((each) => each !== place).map((each) => each.name);
  /** @param {string} other */
  const sight = (other) =>
    tick(
      other,
      inSight.includes(other),
      (on) => send({ do: "set_sight", place: name, other, sees: on }),
      { key: other },
    );
  return savedAsTyped(
    keyOf(name),
    h(
      "div.fields",
      labelled("Name", input({ value: name, onchange: rename }), { class: "whole" }),
      yards("Yards east", 0),
      yards("Yards north", 1),
      labelled(
        "Cover",
        select(COVERS, {
          value: String(cover),
          onchange: withText((n) => set({ cover: Number(n) })),
        }),
        { class: "short" },
      ),
      tick("Enclosed", sees !== null, (on) => set({ sees: on ? [] : null })),
    ),
    others.length > 0 && h("fieldset", h("legend", "In sight of"), h("div.row", others.map(sight))),
    field(NOTE, note, (text) => set({ note: String(text) })),
    h(
      "div.row",
      forGood("Remove this place", `Yes, remove ${name}`, () => send({ do: "remove_place", name })),
    ),
  );
}
