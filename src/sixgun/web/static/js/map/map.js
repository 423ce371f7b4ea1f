// The map: places, the tokens at them and on the way, and this round's shots.

import { shotsInWords } from "../fight/ring.js";
import { looks, marksOf } from "../fight/view.js";
import { redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { dotted } from "../lib/words.js";
import { draggable, draggedBy } from "./drag.js";
import { lines } from "./lines.js";
import { holds, plotted } from "./plots.js";

/**
 * @import { FighterInFull, FighterView, PlaceView } from "api"
 * @import { InScene } from "../fight/view.js"
 * @import { Pair } from "./layout.js"
 * @import { Plot, Rect, Room, Token } from "./plots.js"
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
 * @typedef {ReturnType<typeof plotted> & Hands} Board
 */

/** @type {Record<string, Pair>} */
const ARROW_KEYS = { ArrowLeft: [-2, 0], ArrowRight: [2, 0], ArrowUp: [0, 2], ArrowDown: [0, -2] };

/**
 * Where the arrow keys have taken a place, while the table has yet to say so.
 * @type {{ name: string, at: Pair } | null}
 */
let nudged = null;

/**
 * The room that each map on the page has, by its name.
 * @type {Map<string | null, Room>}
 */
const rooms = new Map();

const watcher = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.isConnected) requestAnimationFrame(() => measure(target));
    else watcher.unobserve(target);
  }
});

/** @param {Element} element */
function measure(element) {
  const { fontSize, fontFamily } = getComputedStyle(element);
  const size = /** @type {Pair} */ ([element.clientWidth, element.clientHeight]);
  if (!size[0] || !size[1]) return;
  const room = { size, font: `${fontSize} ${fontFamily}`, em: parseFloat(fontSize) };
  rooms.set(element.getAttribute("data-map"), room);
  redraw();
}

/** @param {Element} element */
function created(element) {
  measure(element);
  watcher.observe(element);
}

/**
 * @param {InScene} view
 * @param {Hands} hands
 * @param {string} [name] Tells two maps on one page apart.
 */
export function map(view, hands, name = "scene") {
  const room = rooms.get(name);
  const hasPlaces = view.scene.places.length > 0;
  const label = `${hasPlaces ? "The map" : "The sides"}. ${shotsInWords(marksOf(view, "shot"))}`;
  const props = {
    role: "group",
    "aria-label": label,
    created,
    "data-map": name,
    class: hasPlaces ? "with-places" : "line-up",
  };
  const empty = !hasPlaces && view.fighters.length === 0;
  return h("div.map", props, room && !empty && ground(view, { ...plotted(view, room), ...hands }));
}

/**
 * @param {InScene} view
 * @param {Board} board
 */
function ground(view, board) {
  const { plots, zoom, toYards, onground } = board;
  /** @param {MouseEvent} click */
  const onclick = ({ target, currentTarget, offsetX, offsetY }) =>
    target === currentTarget && onground?.(toYards([offsetX, offsetY]));
  const style = { width: `${100 / zoom}%`, height: `${100 / zoom}%`, transform: `scale(${zoom})` };
  const struck = new Set(marksOf(view, "shot").map(({ hit, target }) => hit && target));
  const classes = looks(view.fighters);
  return h(
    "div.ground",
    { style, onclick },
    plots.map((each) => plot(each, board)),
    h(
      "svg.lines",
      { "aria-hidden": "true", class: (board.rays || board.place) && "looking" },
      lines(view, plots, board),
    ),
    plots.map((each) => yards(each, board)),
    plots
      .flatMap(({ tokens }) => tokens)
      .sort(byName)
      .map((each) =>
        token(
          each,
          [...classes(each.fighter), struck.has(each.fighter.name) ? "struck" : ""],
          board,
        ),
      ),
  );
}

/**
 * Tokens keep their order on the page, since one that is moved in it would jump and not glide.
 * @type {(one: Token, other: Token) => number}
 */
const byName = (one, other) => one.fighter.name.localeCompare(other.fighter.name);

/**
 * @param {Plot} given
 * @param {Board} board
 */
function plot(given, board) {
  const { key, title, note, place } = given;
  const content = title && h("span.title", h("b", title), note && h("small", note));
  const kind = [
    place ? (place.sees ? "enclosed" : "open") : title ? "band" : "bare",
    place?.cover && `cover-${place.cover}`,
  ];
  const props = { key, ...placed(given, key, board, kind), "data-place": place?.name };
  if (!place || !board.onplace) return h("div.plot", props, content);
  return h("button.plot", { ...props, ...placeHandles(given, place, board) }, content);
}

/**
 * How far it is from the one who is selected. It hangs in the margin that every plot has.
 * @param {Plot} given
 * @param {Board} board
 */
function yards({ key, people, x, y, width, height }, { sight, selected }) {
  const far = people
    .filter(({ status }) => status === "standing")
    .map(({ name }) => sight?.[name])
    .find((each) => each?.seen);
  const here = people.some(({ name }) => selected?.has(name));
  const style = {
    transform: `translate(${x + width / 2}px, ${y - height / 2}px) translate(-100%, -70%)`,
  };
  return far?.yards && !here && h("span.yards", { key, style }, `${far.yards} yd`);
}

/**
 * @param {Plot} given
 * @param {PlaceView} place
 * @param {Board} board
 */
function placeHandles({ key, x, y }, { name, at, cover, sees }, board) {
  const { zoom, toYards, movePlace, onplace } = board;
  /** @param {KeyboardEvent} event */
  const onkeydown = async (event) => {
    const step = ARROW_KEYS[event.key];
    if (!step || !movePlace) return;
    event.preventDefault();
    const from = nudged?.name === name ? nudged.at : at;
    const to = { name, at: /** @type {Pair} */ ([from[0] + step[0], from[1] + step[1]]) };
    nudged = to;
    await movePlace(name, to.at);
    if (nudged === to) nudged = null;
  };
  return {
    type: "button",
    "aria-label": dotted(`Place: ${name}`, sees && "enclosed", cover && `cover ${cover}`),
    "aria-pressed": String(board.place === name),
    onclick: () => onplace?.(name),
    onkeydown,
    onpointerdown:
      movePlace &&
      draggable(key, ([dx, dy]) => movePlace(name, toYards([x + dx / zoom, y + dy / zoom]))),
  };
}

/**
 * @param {Token} given
 * @param {string[]} classes
 * @param {Board} board
 */
function token(given, classes, board) {
  const { name, place } = given.fighter;
  const { plots, zoom, toYards, sight, selected, onfighter, putFighter } = board;
  const key = `token ${name}`;
  const unseen = sight?.[name]?.seen === false && "out-of-sight";
  const moved = draggedBy(`place ${place}`) ? `place ${place}` : key;
  const props = {
    key,
    ...placed(given, moved, board, [...classes, unseen]),
    title: name,
    "data-token": name,
  };
  if (!onfighter) return h("div.token", props, given.label);
  /** @param {Pair} by */
  const ondrop = ([dx, dy]) => {
    const [x, y] = [given.x + dx / zoom, given.y + dy / zoom];
    const on = plots.find((each) => holds(each, x, y));
    if (on?.place && on.place.name === place) return null;
    return putFighter?.(
      name,
      on?.place ? { place: on.place.name } : { at: on?.at ?? toYards([x, y]) },
    );
  };
  const handles = {
    type: "button",
    "aria-label": `${name}, on the map`,
    "aria-pressed": String(Boolean(selected?.has(name))),
    onclick: () => onfighter(name),
    onpointerdown: putFighter && draggable(key, ondrop),
  };
  return h("button.token", { ...props, ...handles }, given.label);
}

/**
 * @param {Rect} rect
 * @param {string} key What it is dragged by.
 * @param {Board} board
 * @param {unknown[]} classes
 */
function placed({ x, y, width, height }, key, { zoom }, classes) {
  const [dx, dy] = draggedBy(key) ?? [0, 0];
  const [left, top] = [x - width / 2 + dx / zoom, y - height / 2 + dy / zoom].map(Math.round);
  return {
    class: [...classes, draggedBy(key) && "dragged"],
    style: {
      width: `${width}px`,
      height: `${height}px`,
      transform: `translate(${left}px, ${top}px)`,
    },
  };
}
