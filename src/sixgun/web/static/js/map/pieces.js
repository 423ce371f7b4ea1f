// What can be tapped or dragged on the map: tokens, the titles of places, and crowds.

import { face } from "../fight/face.js";
import { redraw } from "../lib/app.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { dotted } from "../lib/words.js";
import { apart, rounded, toYards } from "./camera.js";
import { draggable, dragOf } from "./drag.js";
import { holds } from "./layout.js";
import { line } from "./lines.js";
import { ARROWS } from "./viewport.js";

/**
 * @import { PlaceView } from "api"
 * @import { Pair } from "./camera.js"
 * @import { Drag } from "./drag.js"
 * @import { Rect } from "./layout.js"
 * @import { Board } from "./map.js"
 * @import { Crowd, Plot, Title, Token } from "./plots.js"
 */

const NUDGE = 2; // yards

/**
 * Where the arrow keys have taken a place, while the table has yet to say so.
 * @type {{ name: string, at: Pair } | null}
 */
let nudged = null;

/**
 * The place that a pixel belongs to: by its title, or by the smallest drawing there.
 * @type {(pixel: Pair, board: Board) => Plot | undefined}
 */
export function plotAt(pixel, { titles, plots }) {
  const under = plots.filter(({ place, area }) => place && holds(area, pixel));
  under.sort(
    ({ area: one }, { area: other }) => one.width * one.height - other.width * other.height,
  );
  return titles.find((each) => holds(each, pixel))?.plot ?? under[0];
}

/** @type {(pixel: Pair, board: Board) => Pair} */
export const yardsAt = (pixel, { viewport: { camera, room } }) =>
  rounded(camera, toYards(camera, room.size, pixel));

/**
 * Where a dragged token would land: with whoever or at whatever it is over, or on open ground.
 * @type {(own: Token, to: Pair, board: Board) => Pick<Plot, "at" | "place">}
 */
const landing = (own, to, board) =>
  board.tokens.find((each) => each !== own && holds(each, to))?.plot ??
  plotAt(to, board) ?? { at: yardsAt(to, board) };

/** @type {(plot: Plot, drag: Drag, board: Board) => Pair} */
const movedTo = ({ pixel, far }, { by, to }, board) =>
  yardsAt(far && to ? to : [pixel[0] + by[0], pixel[1] + by[1]], board);

/**
 * A line for the drag that is under way, with its yards: from where a token was, or from the place
 * that is nearest to a dragged one.
 * @param {Board} board
 */
export function tape(board) {
  const own = board.tokens.find(({ fighter }) => dragOf(`token ${fighter.name}`));
  const plot = own?.plot ?? board.plots.find(({ key }) => dragOf(key));
  const drag = plot && dragOf(own ? `token ${own.fighter.name}` : plot.key);
  if (!plot || !drag?.to) return null;
  const end = own ? landing(own, drag.to, board) : { at: movedTo(plot, drag, board) };
  const [nearest = plot] = board.plots
    .filter((each) => !own && each.place && each !== plot)
    .sort((one, other) => apart(one.at, end.at) - apart(other.at, end.at));
  const where = end.place ? ` to ${end.place.name}` : nearest !== plot && ` from ${nearest.title}`;
  const [x, y] = own ? drag.to : [plot.pixel[0] + drag.by[0], plot.pixel[1] + drag.by[1]];
  const words = `${Math.round(apart(nearest.at, end.at))} yd${where || ""}`;
  // A finger hides what is under it, so the yards are written along the top.
  return [h("svg.lines", line(nearest.area, { x, y }, "tape")), h("p.reading", words)];
}

/**
 * @param {Title} given
 * @param {Board} board
 */
export function title(given, board) {
  const { key, place, far, pixel } = given.plot;
  const [across, down] = board.viewport.room.size;
  const angle = Math.atan2(pixel[1] - down / 2, pixel[0] - across / 2);
  const content = h(
    "span.title",
    h("b", given.text),
    given.note && h("small", given.note),
    far && h("i.pointer", { style: { transform: `rotate(${angle}rad)` } }),
  );
  const props = {
    key,
    ...placed(given, dragOf(key), [far && "far", place?.exit && "exit", place?.hidden && "secret"]),
    "data-place": place?.name,
  };
  if (!place || !board.onplace) return h("div.plot", props, content);
  return h("button.plot", { ...props, ...placeHandles(given.plot, place, board) }, content);
}

/**
 * @param {Plot} plot
 * @param {PlaceView} place
 * @param {Board} board
 */
function placeHandles(plot, { name, at, cover, sees, exit, hidden }, board) {
  const { viewport, movePlace, onplace } = board;
  /** @param {KeyboardEvent} event */
  const onkeydown = async (event) => {
    const step = ARROWS[event.key];
    if (!step || !movePlace) return;
    event.preventDefault();
    const [east, north] = nudged?.name === name ? nudged.at : at;
    const to = {
      name,
      at: /** @type {Pair} */ ([east + NUDGE * step[0], north + NUDGE * step[1]]),
    };
    nudged = to;
    await movePlace(name, to.at);
    if (nudged === to) nudged = null;
  };
  return {
    type: "button",
    "aria-label": dotted(
      `Place: ${name}`,
      sees && "enclosed",
      cover && `cover ${cover}`,
      exit && "way out",
      hidden && "hidden",
    ),
    "aria-pressed": String(board.place === name),
    onclick: () => onplace?.(name),
    onkeydown,
    onpointerdown:
      movePlace &&
      draggable(plot.key, viewport, (drag) => movePlace(name, movedTo(plot, drag, board))),
  };
}

/**
 * @param {Token} given
 * @param {Board} board
 */
export function token(given, board) {
  const { fighter, label, plot } = given;
  const { name } = fighter;
  const { sight, selected, onfighter, putFighter } = board;
  const key = `token ${name}`;
  const classes = [...board.looksOf(fighter), sight?.[name]?.seen === false && "out-of-sight"];
  const props = {
    key,
    ...placed(given, dragOf(key) ?? dragOf(plot.key), classes),
    title: name,
    "data-token": name,
  };
  const first = plot.people.find((each) => each.status === "standing" && sight?.[each.name]?.seen);
  const here = plot.people.some((each) => selected?.has(each.name));
  const yards = first === fighter && !here && sight?.[name].yards;
  const content = [face(fighter), h("span.label", label), yards && h("span.yards", `${yards} yd`)];
  if (!onfighter) return h("div.token", props, content);
  /** @param {Drag} drag */
  const ondrop = ({ to }) => {
    const { place, at } = to ? landing(given, to, board) : plot;
    if (place && place === plot.place) return null;
    return putFighter?.(name, place ? { place: place.name } : { at });
  };
  const handles = {
    type: "button",
    "aria-label": `${name}, on the map`,
    "aria-pressed": String(Boolean(selected?.has(name))),
    onclick: () => onfighter(name),
    onpointerdown: putFighter && draggable(key, board.viewport, ondrop),
  };
  return h("button.token", { ...props, ...handles }, content);
}

/** @type {(board: Board, key: string) => void} */
export function openCrowd({ viewport }, key) {
  viewport.opened = key;
  redraw();
}

/**
 * @param {Crowd} given
 * @param {Board} board
 */
export function crowd(given, board) {
  const [{ key }] = given.plots;
  const people = given.plots.flatMap((plot) => plot.people);
  const picked = people.some(({ name }) => board.selected?.has(name));
  const titles = given.plots.map((plot) => plot.title || "open ground");
  const open = given.plots.some((plot) => plot.key === board.viewport.opened);
  const props = {
    key: `crowd ${key}`,
    ...placed(given, null, ["crowd", picked && "selected"]),
    "aria-label": `${people.length} at ${[...new Set(titles)].join(", ")}`,
    "aria-expanded": String(open),
  };
  return [
    button(people.length || "…", () => openCrowd(board, open ? "" : key), props),
    open && roll(given, board),
  ];
}

/**
 * Everyone in a crowd, place by place, to be tapped as on the map itself.
 * @param {Crowd} given
 * @param {Board} board
 */
function roll({ plots }, board) {
  /** @type {(hand: Board["onplace"], name: string) => () => void} */
  const tapping = (hand, name) => () => {
    openCrowd(board, "");
    hand?.(name);
  };
  const entries = plots.map(({ place, people }) => [
    place && button(h("b", place.name), tapping(board.onplace, place.name), { class: "heading" }),
    people.map((each) =>
      button([face(each), each.name], tapping(board.onfighter, each.name), {
        class: board.looksOf(each),
      }),
    ),
  ]);
  /** @param {Event} event */
  const keep = (event) => event.stopPropagation();
  return h(
    "div.roll",
    { key: "roll", onwheel: keep, onpointerdown: keep },
    button("Zoom in here", () => board.zoomTo(plots), { class: "heading" }),
    entries,
  );
}

/** @type {(rect: Rect, drag: Drag | null, classes: unknown[]) => Record<string, unknown>} */
function placed({ x, y, width, height }, drag, classes) {
  const [dx, dy] = drag?.by ?? [0, 0];
  const [left, top] = [x - width / 2 + dx, y - height / 2 + dy].map(Math.round);
  return {
    class: [...classes, drag && "dragged", drag && !drag.to && "astray"],
    style: {
      width: `${width}px`,
      height: `${height}px`,
      transform: `translate(${left}px, ${top}px)`,
    },
  };
}
