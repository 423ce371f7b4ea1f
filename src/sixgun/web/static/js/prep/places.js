// The one place editor, for the open scene and for a prepared one.

import { ifTaken } from "../lib/app.js";
import { PARAGRAPH } from "../lib/boxes.js";
import { button, folded, submit } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";
import { apart } from "../map/camera.js";
import { kindPicker, readySets } from "../map/sets.js";
import { asNumber } from "../referee/calls.js";
import { groundForm } from "./ground.js";

/**
 * @import { GameView, PlaceView } from "api"
 * @import { Followed } from "./renaming.js"
 * @import { Edit, Stage } from "./stage.js"
 */

const COVERS = ["0", "1", "2", "3", "4"].map((n) => [n, n === "0" ? "No cover" : `Cover ${n}`]);
const NAMES = { key: "names", label: "Names of places, with commas between" };
const NOTE = { ...PARAGRAPH, key: "note", label: "Referee's note" };
const ADVICE =
  "People start at the first place, unless you say otherwise. Drag a place to move it; tap it for cover, walls and a note.";
export const YARDS = [
  { key: "east", label: "Yards east", kind: "number" },
  { key: "north", label: "Yards north", kind: "number" },
];
const SEES = "sees ";
const IN_A_ROW = 3;
const SPACINGS = [
  ["6", "A room: 6 yards"],
  ["15", "A street: 15 yards"],
  ["50", "A range: 50 yards"],
];

/**
 * New places are laid out in rows below the others, to be dragged to where they belong.
 * @param {Stage} stage
 * @param {() => void} [onadded]
 */
export function addPlaces(stage, onadded) {
  const places = stage.view.scene?.places ?? [];
  /** @param {Edit[]} commands */
  const send = (...commands) => ifTaken(stage.send(...commands), () => onadded?.());
  /** @param {{ names: string, spacing: string }} typed */
  const save = ({ names, spacing }) => {
    const yards = Number(spacing);
    const south = Math.round(Math.min(yards, ...places.map(({ at }) => at[1]))) - yards;
    return send(
      ...names
        .split(",")
        .filter((name, n) => name.trim() || n === 0)
        .map((name, n) => ({
          do: /** @type {const} */ ("set_place"),
          name,
          new: true,
          at: /** @type {[number, number]} */ ([
            yards * (n % IN_A_ROW),
            south - yards * Math.floor(n / IN_A_ROW),
          ]),
        })),
    );
  };
  const start = { names: "", spacing: usualSpacing(places) };
  const form = formOf(`${stage.name}: new places`, { start, save });
  return [
    places.length === 0 && readySets({ ...stage, send }),
    form.draw(
      {},
      form.box(NAMES, { placeholder: "Street, Saloon, Hotel roof", autofocus: true }),
      h("p.quiet", ADVICE),
      h(
        "div.row",
        form.box({ key: "spacing", label: "Spaced for", kind: "word", words: SPACINGS }),
        submit("Add the places", { class: "primary" }),
      ),
    ),
    groundForm(stage),
  ];
}

/**
 * The spacing that is nearest to that of the first two places, or else a street's.
 * @param {PlaceView[]} places
 */
function usualSpacing([one, other]) {
  const yards = other ? apart(one.at, other.at) : 15;
  return SPACINGS[yards < 10 ? 0 : yards < 30 ? 1 : 2][0];
}

/**
 * Into the Odd has no degrees of cover: any of it impairs an attack.
 * @param {GameView} view
 * @param {number} cover
 */
export const coversOffered = ({ rules }, cover) =>
  rules === "odd" ? [COVERS[0], [String(cover || 1), "Cover"]] : COVERS;

/**
 * Each box is saved as it is left.
 * @param {Stage} stage
 * @param {Followed<PlaceView>} followed
 * @param {() => unknown} onremoved
 * @param {boolean} [stale]
 */
export function placeEditor({ view, send, name: scene }, followed, onremoved, stale) {
  const places = view.scene?.places ?? [];
  const place = followed.seen(places.find(({ name }) => name === followed.name));
  if (!place) return h("p.quiet", `No place is called ${followed.name} now.`);
  const { at, size, cover, sees, in_sight: inSight } = place;
  const sights = Object.fromEntries(inSight.map((other) => [SEES + other, true]));
  const yards = { east: at[0], north: at[1], wide: size[0], deep: size[1] };
  const form = formOf(`${scene}: place ${followed.name}`, {
    stored: { ...place, ...yards, ...sights, enclosed: sees !== null },
    stale: stale || followed.renaming,
    eachBox: true,
    save(values, changes) {
      const [{ name }, [key]] = [followed, Object.keys(changes)];
      const value = values[key];
      if (key === "name")
        return followed.rename(form, value, places, send({ do: "set_place", name, to: value }));
      if (key.startsWith(SEES))
        return send({ do: "set_sight", place: name, other: key.slice(SEES.length), sees: value });
      if (key === "enclosed") return send({ do: "set_place", name, sees: value ? [] : null });
      if (key === "east" || key === "north")
        return send({ do: "set_place", name, at: pairOf(values.east, values.north) });
      if (key === "wide" || key === "deep")
        return send({ do: "set_place", name, size: pairOf(values.wide, values.deep) });
      return send({ do: "set_place", name, ...changes });
    },
  });
  const others = places.filter(({ name }) => name !== place.name && name !== followed.name);
  const remove = async () =>
    (await send({ do: "remove_place", name: followed.name })) && onremoved();
  return form.draw(
    {},
    form.boxes([
      { key: "name", label: "Name", kind: "text" },
      { key: "cover", label: "Cover", kind: "word", words: coversOffered(view, cover) },
      { key: "enclosed", label: "Enclosed", kind: "flag" },
      { key: "exit", label: "An exit, to flee to", kind: "flag" },
      { key: "hidden", label: "Hidden from the players", kind: "flag" },
    ]),
    others.length > 0 &&
      h(
        "fieldset",
        h("legend", "In sight of"),
        form.boxes(others.map(({ name }) => ({ key: SEES + name, label: name, kind: "flag" }))),
      ),
    form.box(NOTE),
    folded(
      `Drawn as: ${place.kind}`,
      kindPicker(place, (changes) => send({ do: "set_place", name: followed.name, ...changes })),
      form.boxes([
        { key: "wide", label: "Yards wide", kind: "number" },
        { key: "deep", label: "Yards deep", kind: "number" },
      ]),
    ),
    form.boxes(YARDS),
    h("div.row", button("Remove this place", remove)),
  );
}

/** @type {(one: unknown, other: unknown) => [number, number]} */
export const pairOf = (one, other) => [asNumber(`${one}`), asNumber(`${other}`)];
