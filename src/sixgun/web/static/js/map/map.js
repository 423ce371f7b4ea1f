// The map: the ground to scale, the tokens on it, and this round's shots.

import { drawing } from "../fight/art.js";
import { looks, marksOf, shotsInWords } from "../fight/view.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { framingAll, framingTheFight } from "./camera.js";
import { guides, shots } from "./lines.js";
import { crowd, openCrowd, plotAt, tape, title, token, yardsAt } from "./pieces.js";
import { plotted, spotsOf } from "./plots.js";
import { scaleBar, terrain } from "./terrain.js";
import { Viewport } from "./viewport.js";

/**
 * @import { FighterInFull, FighterView } from "api"
 * @import { InScene } from "../fight/view.js"
 * @import { Pair, Sight } from "./camera.js"
 * @import { Spot, Token } from "./plots.js"
 *
 * @typedef {object} Hands What a screen lets its user do with the map, and what she has picked.
 * @property {Set<string>} [selected]
 * @property {string | null} [place]
 * @property {FighterInFull["sight"]} [sight] What the one who is selected sees.
 * @property {boolean} [rays] Whether lines are drawn to them too, with the shots dimmed.
 * @property {(name: string) => void} [onfighter]
 * @property {(name: string) => void} [onplace]
 * @property {(at: Pair) => void} [onground]
 * @property {(name: string, to: { place: string } | { at: Pair }) => unknown} [putFighter]
 * @property {(name: string, at: Pair) => unknown} [movePlace]
 *
 * @typedef {object} Setting
 * @property {string} name
 * @property {Viewport} viewport
 * @property {(fighter: FighterView) => string[]} looksOf
 * @property {(spots: Spot[]) => void} zoomTo
 *
 * @typedef {ReturnType<typeof plotted> & Hands & Setting} Board
 */

/** @type {Map<string, Viewport>} */
const viewports = new Map();

/**
 * @param {InScene} view
 * @param {Hands} hands
 * @param {string} [name] Tells two maps on one page apart.
 */
export function map(view, hands, name = "scene") {
  const viewport = viewports.get(name) ?? new Viewport();
  viewports.set(name, viewport);
  const hasPlaces = view.scene.places.length > 0;
  const label = `${hasPlaces ? "The map" : "The sides"}. ${shotsInWords(marksOf(view, "shot"))}`;
  const props = {
    role: "group",
    "aria-label": label,
    created: (/** @type {Element} */ element) => viewport.watch(element),
    "data-map": name,
    class: hasPlaces ? "with-places" : "line-up",
    ...(hasPlaces && name !== "paper" && lookingAbout(viewport)),
  };
  const spots = spotsOf(view);
  const ready = viewport.room.em > 0 && spots.length > 0;
  return h("div.map", props, ready && ground(view, boardOf(view, spots, hands, viewport, name)));
}

/** @param {Viewport} viewport */
const lookingAbout = (viewport) => ({
  tabindex: 0,
  onwheel: (/** @type {WheelEvent} */ event) => viewport.wheel(event),
  onkeydown: (/** @type {KeyboardEvent} */ event) => viewport.key(event),
  onpointerdown: (/** @type {PointerEvent} */ event) => viewport.press(event),
});

/**
 * Those who have left the fight, or have yet to come, do not draw the frame after them.
 * @type {(spots: Spot[]) => Sight[]}
 */
const sights = (spots) =>
  spots.map(({ at, size, people }) => ({
    at,
    size,
    people: people.filter(({ part, state }) => part !== "arrives" && state !== "fled").length,
  }));

/** @type {(ground: InScene["scene"]["ground"]) => Sight[]} */
const corners = (ground) =>
  (ground ? [0, 1] : []).map((far) => ({
    at: /** @type {Pair} */ (ground?.at.map((yards, n) => yards + far * ground.size[n])),
    size: [0, 0],
    people: 0,
  }));

/** @type {(view: InScene, spots: Spot[], hands: Hands, viewport: Viewport, name: string) => Board} */
function boardOf({ scene, fighters }, spots, hands, viewport, name) {
  const { room } = viewport;
  const subject = [scene.number, scene.title, scene.places.length, scene.ground?.size].join("/");
  if (viewport.subject !== subject) Object.assign(viewport, { subject, held: false, opened: "" });
  const picture = scene.places.length > 0 ? scene.ground : null;
  const framing = scene.places.length > 0 ? framingTheFight : framingAll;
  if (!viewport.held) viewport.camera = framing([...sights(spots), ...corners(picture)], room.size);
  /** @param {Spot[]} some */
  const zoomTo = (some) => {
    viewport.opened = "";
    viewport.look(framingAll(sights(some), room.size));
  };
  const setting = { name, viewport, looksOf: looks(fighters), zoomTo };
  return { ...plotted(spots, viewport.camera, room), ...hands, ...setting };
}

/**
 * @param {InScene} view
 * @param {Board} board
 */
function ground(view, board) {
  const { viewport, onground, onplace } = board;
  const hasPlaces = view.scene.places.length > 0;
  /** @param {MouseEvent} click */
  const onclick = (click) => {
    if (click.target !== click.currentTarget) return;
    if (viewport.opened) return openCrowd(board, "");
    const pixel = viewport.pixelOf(click);
    const place = plotAt(pixel, board)?.place;
    if (place && place.name !== board.place) onplace?.(place.name);
    else onground?.(yardsAt(pixel, board));
  };
  const dimmed = (board.rays || board.place) && "looking";
  return h(
    "div.ground",
    { onclick, class: !viewport.held && "following", style: { "--face": `${board.face}px` } },
    terrain(view, board),
    h("svg.lines", { "aria-hidden": "true", class: dimmed }, guides(board), shots(view, board)),
    board.titles.map((each) => title(each, board)),
    [...board.tokens].sort(byName).map((each) => token(each, board)),
    board.crowds.map((each) => crowd(each, board)),
    tape(board),
    hasPlaces && [scaleBar(board), tools(board)],
  );
}

/**
 * Tokens keep their order on the page, since one that is moved in it would jump and not glide.
 * @type {(one: Token, other: Token) => number}
 */
const byName = (one, other) => one.fighter.name.localeCompare(other.fighter.name);

/** @param {Board} board */
function tools({ viewport, plots, zoomTo }) {
  /** @type {(label: string, content: Parameters<typeof button>[0], act: () => void) => ReturnType<typeof h>} */
  const tool = (label, content, act) => button(content, act, { "aria-label": label, title: label });
  const compass = h("svg", { viewBox: "-20 -22 40 40" }, drawing("compass"));
  return h(
    "div.map-tools",
    viewport.held || !plots.some(({ far }) => far)
      ? tool("Frame the fight", compass, () => viewport.look(null))
      : tool("Show the whole map", compass, () => zoomTo(plots)),
    tool("Zoom in", "+", () => viewport.zoom(1.5)),
    tool("Zoom out", "−", () => viewport.zoom(1 / 1.5)),
  );
}
