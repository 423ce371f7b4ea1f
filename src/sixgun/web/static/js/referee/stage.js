// The referee's picture, with her hands on it.

import { picture, pictured } from "../fight/picture.js";
import { pageState, send } from "../lib/app.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { readySets } from "../map/sets.js";
import { inPlay } from "../prep/stage.js";
import { addPlace } from "./places.js";
import { picked, selected, tapFighter, tapGround, tapPlace } from "./selection.js";
import { inFull } from "./view.js";

/**
 * @import { Refereeing } from "../fight/view.js"
 * @import { Hands } from "../map/map.js"
 */

/** When she asked for the map in place of a standoff or a duel, or the reverse. */
const flippedAt = pageState("");

/**
 * What the one who is selected sees. Several see different things.
 * @param {Refereeing} view
 */
export function sightOfSelected({ scene }) {
  const [name, another] = picked.fighters;
  return name && !another && !scene.sealed ? inFull(name).value?.sight : undefined;
}

/** @param {Refereeing} view */
export function stage(view) {
  const hasPlaces = view.scene.places.length > 0;
  const [usual, { stage: latest, moment }] = [pictured(view), view.scene.picture];
  const other = usual === "fight" ? ["standoff", "duel"].includes(latest) && latest : "fight";
  const now = [view.scene.number, moment, usual].join();
  const flipped = flippedAt.now === now;
  const [kind, offered] = other && hasPlaces && flipped ? [other, usual] : [usual, other];
  const flip = () => flippedAt.set(flipped ? "" : now);
  return h(
    "section.stage",
    h("h2.unseen", "The fight"),
    picture(view, hands(view, hasPlaces), kind),
    view.referee.street && !hasPlaces && !view.scene.begun && readySets(inPlay(view)),
    h(
      "div.stage-tools",
      h("p.caption", kind === "fight" && caption(view)),
      offered && hasPlaces && button(offered === "fight" ? "The map" : `The ${offered}`, flip),
      (kind === "fight" || !hasPlaces) && button("Add a place", addPlace),
    ),
  );
}

/** @param {Refereeing} view */
function caption({ scene, fighters, referee }) {
  if (fighters.length < 2) return null;
  if (scene.stage === "calm") return "Tap fighters, then a place; or have them draw.";
  return (
    scene.phase === "choosing" &&
    Object.keys(referee.plans).length > 0 &&
    `Tap a fighter, then a target${scene.places.length > 0 ? " or a place" : ""}.`
  );
}

/**
 * @param {Refereeing} view
 * @param {boolean} hasPlaces
 * @returns {Hands}
 */
function hands(view, hasPlaces) {
  /** @type {Hands["putFighter"]} */
  const putFighter = (name, to) =>
    send({ do: "put", fighters: picked.fighters.has(name) ? [...picked.fighters] : [name], ...to });
  return {
    selected: picked.fighters,
    place: picked.place,
    sight: sightOfSelected(view),
    rays: Boolean(sightOfSelected(view)),
    onfighter: (name) => tapFighter(view, name),
    onplace: (name) => tapPlace(view, name),
    onground: (at) => tapGround(view, at),
    putFighter: hasPlaces ? putFighter : undefined,
    movePlace: (name, at) => send({ do: "set_place", name, at }),
  };
}

/**
 * The referee's notes on what she has picked.
 * @param {Refereeing} view
 */
export function notes(view) {
  const all = [...selected(view), ...view.scene.places.filter(({ name }) => name === picked.place)];
  const noted = all
    .filter(({ note }) => note)
    .map(({ name, note }) => h("p.note", h("b", name), " ", note));
  return noted.length > 0 && h("aside.notes", { tabindex: 0, "aria-label": "Your notes" }, noted);
}
