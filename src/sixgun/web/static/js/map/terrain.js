// The ground, to scale: each place as art/places.svg draws its kind, with its walls and cover.

import { about, drawing } from "../fight/art.js";
import { h } from "../lib/dom.js";
import { pictureUrl } from "../lib/pictures.js";
import { roundYards, toPixels } from "./camera.js";
import { dragOf } from "./drag.js";
import { holds } from "./layout.js";
import { edge } from "./lines.js";

/**
 * @import { PlaceView } from "api"
 * @import { InScene } from "../fight/view.js"
 * @import { Pair } from "./camera.js"
 * @import { Rect } from "./layout.js"
 * @import { Board } from "./map.js"
 * @import { Child } from "../lib/dom.js"
 * @typedef {PlaceView & { rect: Rect }} Drawn
 * @typedef {NonNullable<InScene["scene"]["ground"]>} Ground
 */

const INK = 1.1;
const LEAST_PIXELS = 14; // from far off, a place is still a speck of its own shape
const MOST_REPEATS = 60;
const PINNED = 26; // pixels: on the referee's own picture a place is only a pin
const DARK = /dark|night|gloom|smoke/i;
const [BAR, SCRUB] = [110, 400];
const ROOMLESS = 3.5; // yards: the walls about so narrow a place stand off from it

/**
 * @param {InScene} view
 * @param {Board} board
 */
export function terrain({ scene: { places, ground } }, board) {
  /** @type {Drawn[]} */
  const all = [...places]
    .sort((one, other) => areaOf(other) - areaOf(one))
    .map((place) => ({ ...place, rect: rectOf(place, board, Boolean(ground)) }));
  const { scale } = board.viewport.camera;
  const walled = all.filter((each) => each.sees && each.kind !== "cell" && !roomOf(each, all));
  const drawn =
    ground && all.length > 0
      ? [
          picture(ground, board),
          all.map(({ rect: { x, y } }) => h("circle.pin", { cx: x, cy: y, r: 5 })),
        ]
      : [
          h(
            "g",
            all.map(({ kind, rect, hidden }) =>
              h("g", { class: hidden && "secret" }, floor(kind, rect)),
            ),
          ),
          h(
            "g",
            walled.map((each) => walls(each, scale)),
          ),
          h(
            "g",
            walled.map((each) => doorways(each, all, scale)),
          ),
        ];
  const marked = all.map((each) => marks(each, board.place === each.name));
  return h("svg.terrain", { "aria-hidden": "true" }, scrub(board), drawn, h("g", marked));
}

/** @type {(ground: Ground, board: Board) => ReturnType<typeof h>} */
function picture({ picture: id, at, size }, { viewport: { camera, room } }) {
  const [x, y] = toPixels(camera, room.size, [at[0], at[1] + size[1]]);
  const [width, height] = size.map((yards) => yards * camera.scale);
  return h("image", { href: pictureUrl(id), x, y, width, height, preserveAspectRatio: "none" });
}

/**
 * A table in a saloon is enclosed by the saloon's walls, and has none of its own.
 * @type {(place: Drawn, all: Drawn[]) => Drawn | undefined}
 */
const roomOf = (place, all) =>
  all.find(
    (each) =>
      each.sees && areaOf(each) > areaOf(place) && holds(each.rect, [place.rect.x, place.rect.y]),
  );

/** @param {PlaceView} place */
const areaOf = ({ size }) => size[0] * size[1];

/** @type {(place: PlaceView, board: Board, pinned: boolean) => Rect} */
function rectOf({ name, at, size }, { viewport: { camera, room } }, pinned) {
  const [x, y] = toPixels(camera, room.size, /** @type {Pair} */ (at));
  const [dx, dy] = dragOf(`place ${name}`)?.by ?? [0, 0];
  const scale = Math.max(camera.scale, LEAST_PIXELS / Math.max(...size));
  const [width, height] = size.map((yards) => (pinned ? PINNED : yards * scale));
  return { x: x + dx, y: y + dy, width, height };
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
 * @param {string} kind
 * @param {Rect} rect
 */
export function floor(kind, { x, y, width, height }) {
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

/** @type {(place: Drawn, scale: number) => Rect & { thick: number }} */
function outline({ sees, size, rect }, scale) {
  const margin = sees && Math.min(...size) <= ROOMLESS ? 2 * scale : 0;
  const thick = Math.max(2.5, Math.min(7, scale * 0.36));
  return { ...rect, width: rect.width + margin, height: rect.height + margin, thick };
}

/** @type {(place: Drawn, scale: number) => ReturnType<typeof h>} */
function walls(place, scale) {
  const outer = outline(place, scale);
  return h("rect.wall", { ...box(outer), "stroke-width": outer.thick });
}

/**
 * A gap in the walls towards each place outside them that is seen from within.
 * @type {(place: Drawn, all: Drawn[], scale: number) => ReturnType<typeof h>}
 */
function doorways(place, all, scale) {
  const outer = outline(place, scale);
  const wide = Math.min(scale, outer.width / 6, outer.height / 6);
  const gaps = all
    .filter((each) => place.in_sight.includes(each.name) && roomOf(each, all) !== place)
    .map(({ rect }) => {
      const { x, y } = edge(outer, rect);
      const upright = Math.abs(x - outer.x) > outer.width / 2 - 0.01;
      return upright ? `M${x} ${y - wide}v${2 * wide}` : `M${x - wide} ${y}h${2 * wide}`;
    });
  return h("path.doorway", { d: gaps.join(""), "stroke-width": outer.thick + 1.5 });
}

/**
 * Cover is a fringe of strokes, as deep as it is good. Darkness is hatched.
 * @type {(place: Drawn, picked: boolean) => Child}
 */
function marks({ cover, conditions, rect }, picked) {
  const depth = 1.5 + 1.3 * cover;
  return [
    cover > 0 && h("rect.cover", { ...box(rect, 2 + depth / 2), rx: 6, "stroke-width": depth }),
    conditions.some(({ text }) => DARK.test(text)) && h("rect.dark", box(rect)),
    picked && h("rect.picked", { ...box(rect, 5), rx: 6 }),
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
