// The ground, to scale: each place as art/places.svg draws its kind, with its walls and cover.

import { about, drawing } from "../fight/art.js";
import { h } from "../lib/dom.js";
import { roundYards, toPixels } from "./camera.js";
import { dragOf } from "./drag.js";
import { edge } from "./lines.js";

/**
 * @import { PlaceView } from "api"
 * @import { InScene } from "../fight/view.js"
 * @import { Pair } from "./camera.js"
 * @import { Rect } from "./layout.js"
 * @import { Board } from "./map.js"
 */

const INK = 1.1;
const LEAST_PIXELS = 14; // from far off, a place is still a speck of its own shape
const MOST_REPEATS = 40;
const [BAR, SCRUB] = [110, 400];
const ROOMLESS = 3.5; // yards: the walls about so narrow a place stand off from it

/**
 * @param {InScene} view
 * @param {Board} board
 */
export function terrain({ scene }, board) {
  const largestFirst = [...scene.places].sort((one, other) => areaOf(other) - areaOf(one));
  const rects = new Map(scene.places.map((place) => [place.name, rectOf(place, board)]));
  const layers = [floor, walls, marks].map((layer) =>
    h(
      "g",
      largestFirst.map((place) => layer(place, rectOf(place, board), { ...board, rects })),
    ),
  );
  return h("svg.terrain", { "aria-hidden": "true" }, scrub(board), layers);
}

/** @typedef {(place: PlaceView, rect: Rect, board: Board & { rects: Map<string, Rect> }) => unknown} Layer */

/** @param {PlaceView} place */
const areaOf = ({ size }) => size[0] * size[1];

/** @param {PlaceView} place */
const clearance = ({ sees, size }) => (sees && Math.min(...size) <= ROOMLESS ? 1 : 0);

/** @type {(place: PlaceView, board: Board) => Rect} */
function rectOf({ name, at, size }, { viewport: { camera, room } }) {
  const [x, y] = toPixels(camera, room.size, /** @type {Pair} */ (at));
  const [dx, dy] = dragOf(`place ${name}`)?.by ?? [0, 0];
  const scale = Math.max(camera.scale, LEAST_PIXELS / Math.max(...size));
  return { x: x + dx, y: y + dy, width: size[0] * scale, height: size[1] * scale };
}

/** @type {(rect: Rect, margin?: number) => Record<string, number>} */
const box = ({ x, y, width, height }, margin = 0) => ({
  x: x - width / 2 - margin,
  y: y - height / 2 - margin,
  width: width + 2 * margin,
  height: height + 2 * margin,
});

/**
 * Tufts and a surveyor's grid, whose squares are as long as the scale bar. They move with the ground.
 * @param {Board} board
 */
function scrub({ name, viewport: { camera, room } }) {
  const [x, y] = toPixels(camera, room.size, [0, 0]);
  const square = roundYards(camera, BAR) * camera.scale;
  /** @type {(id: string, side: number, content: ReturnType<typeof drawing>) => unknown} */
  const tiled = (id, side, content) => [
    h("pattern", { id, x, y, width: side, height: side, patternUnits: "userSpaceOnUse" }, content),
    h("rect", { width: "100%", height: "100%", fill: `url(#${id})`, stroke: "none" }),
  ];
  const tufts = drawing("scrub", { class: "scrub", transform: `scale(${(5 * square) / SCRUB})` });
  return [
    tiled(`grid-${name}`, square, h("path.grid", { d: `M0 ${square}V0H${square}` })),
    tiled(`scrub-${name}`, 5 * square, tufts),
  ];
}

/**
 * A place that is longer from north to south has its drawing turned.
 * @param {Pick<PlaceView, "kind">} place
 * @param {Rect} rect
 */
export function floor({ kind }, { x, y, width, height }) {
  const id = `place-${kind.replace(" ", "-")}`;
  const [across, down] = (about(id)?.size ?? "1 1").split(" ").map(Number);
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  const fits = about(id)?.repeats === undefined ? 1 : Math.round(long / short / (across / down));
  const count = Math.max(1, Math.min(MOST_REPEATS, fits));
  const stretch = [long / count / across, short / down];
  const props = {
    transform: `translate(${x} ${y}) rotate(${height > width ? 90 : 0}) scale(${stretch})`,
    "stroke-width": Math.min(INK / Math.sqrt(stretch[0] * stretch[1]), 1.6),
  };
  const laid = (/** @type {number} */ n) => drawing(id, { x: (n - (count - 1) / 2) * across });
  return h("g", props, [...Array(count).keys()].map(laid));
}

/**
 * Walls go round an enclosed place, with a gap towards each place that it sees.
 * @type {Layer}
 */
function walls(place, rect, { rects, viewport: { camera } }) {
  if (!place.sees || place.kind === "cell") return null;
  const margin = 2 * clearance(place) * camera.scale;
  const outer = { ...rect, width: rect.width + margin, height: rect.height + margin };
  const thick = Math.max(2.5, Math.min(7, camera.scale * 0.36));
  const wide = Math.min(camera.scale, outer.width / 6, outer.height / 6);
  const doors = place.in_sight.map((name) => {
    const { x, y } = edge(outer, rects.get(name) ?? outer);
    const upright = Math.abs(x - outer.x) > outer.width / 2 - 0.01;
    return upright ? `M${x} ${y - wide}v${2 * wide}` : `M${x - wide} ${y}h${2 * wide}`;
  });
  return [
    h("rect.wall", { ...box(outer), "stroke-width": thick }),
    h("path.doorway", { d: doors.join(""), "stroke-width": thick + 1.5 }),
  ];
}

/**
 * Cover is a fringe of strokes, as deep as it is good.
 * @type {Layer}
 */
function marks(place, rect, board) {
  const depth = 1.5 + 1.3 * place.cover;
  const margin = clearance(place) * board.viewport.camera.scale + 2;
  const fringe = { ...box(rect, margin + depth / 2), rx: 6, "stroke-width": depth };
  return [
    place.cover > 0 && h("rect.cover", fringe),
    board.place === place.name && h("rect.picked", { ...box(rect, margin + 3), rx: 6 }),
  ];
}

/** @param {Board} board */
export function scaleBar({ viewport: { camera } }) {
  const yards = roundYards(camera, BAR);
  return h(
    "div.scale-bar",
    h("i", { style: { width: `${yards * camera.scale}px` } }),
    `${Number(yards.toPrecision(1))} yd`,
  );
}
