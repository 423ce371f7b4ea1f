// Where everything on the map goes: a plot for each place or patch of open ground, with its tokens
// and its title; or, where they would not fit, one marker for a crowd of plots.

import { cut, shortNames } from "../fight/names.js";
import { bySide } from "../fight/view.js";
import { dotted } from "../lib/words.js";
import { apart, atTheEdge, toPixels } from "./camera.js";
import { crowdsAmong, fanned, meet, nearestFree } from "./layout.js";

/**
 * @import { FighterView, PlaceView } from "api"
 * @import { InScene } from "../fight/view.js"
 * @import { Camera, Pair } from "./camera.js"
 * @import { Rect } from "./layout.js"
 * @typedef {{ size: Pair, font: string, em: number }} Room
 * @typedef {object} Spot
 * @property {string} key
 * @property {string} title
 * @property {Pair} at
 * @property {Pair} size The yards that count as being there.
 * @property {PlaceView} [place]
 * @property {FighterView[]} people
 * @typedef {Spot & { pixel: Pair, far: boolean, things: number, area: Rect }} Plot
 * @typedef {Rect & { fighter: FighterView, label: string, plot: Plot }} Token
 * @typedef {Rect & { text: string, note: string, plot: Plot }} Title
 * @typedef {Rect & { plots: Plot[] }} Crowd
 */

// In ems of the map's own font.
const [LEAST_FACE, MOST_FACE, LABEL, TITLE, CROWD] = [2.3, 4.2, 1.1, 1.85, 3];
const [TOOLS, SCALE_BAR] = [
  [3.2, 8.4],
  [11, 2.6],
];
const ROOM_FOR_EACH = 38; // square ems
const [ENDLESS, REACH] = [28, 13]; // yards: a street is drawn longer than the part where people stand
const PIN = 2; // yards: on the referee's own picture, a place has no drawing to stand on
const FURNITURE = 25; // square yards: people stand about so small a place, and not on it

/**
 * @param {InScene} view
 * @returns {Spot[]}
 */
export function spotsOf({ scene, fighters }) {
  if (scene.places.length === 0) return sides(fighters);
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  for (const place of scene.places) {
    const [key, at] = [`place ${place.name}`, /** @type {Pair} */ (place.at)];
    const size = /** @type {Pair} */ (
      place.size.map((yards) =>
        scene.ground ? PIN : Math.min(yards, Math.max(...place.size) > ENDLESS ? REACH : yards),
      )
    );
    spots.set(key, { key, title: place.name, at, size, place, people: [] });
  }
  for (const fighter of inPairs([...bySide(fighters).values()].flat())) {
    const at = /** @type {Pair} */ (fighter.at ?? [0, 0]);
    const key = fighter.place ? `place ${fighter.place}` : `ground ${at}`;
    if (!spots.has(key)) spots.set(key, { key, title: "", at, size: [2, 2], people: [] });
    spots.get(key)?.people.push(fighter);
  }
  return [...spots.values()];
}

/**
 * A horse or a hostage comes right after whoever has it, and so is drawn next to him.
 * @param {FighterView[]} fighters
 */
function inPairs(fighters) {
  const keepers = fighters.filter(({ rides, holds }) => rides || holds);
  const pairs = keepers.flatMap((keeper) => [
    keeper,
    ...fighters.filter(({ name }) => name === keeper.rides || name === keeper.holds),
  ]);
  return new Set([...pairs, ...fighters]);
}

/**
 * With no places there is no ground to show, so the sides just face each other.
 * @param {FighterView[]} fighters
 * @returns {Spot[]}
 */
function sides(fighters) {
  const all = [...bySide(fighters)];
  return all.map(([side, people], n) => {
    const angle = Math.PI - (2 * Math.PI * n) / all.length;
    const title = people.every(({ name }) => name === side) ? "" : side;
    /** @type {Pair} */
    const at = [12 * Math.cos(angle), 8 * Math.sin(angle)];
    return { key: `side ${side}`, title, at, size: [7, all.length > 2 ? 6 : 22], people };
  });
}

/**
 * @param {Spot[]} spots
 * @param {Camera} camera
 * @param {Room} room
 */
export function plotted(spots, camera, room) {
  const { size, em } = room;
  /** @type {Plot[]} */
  const plots = spots.map((spot) => {
    const [x, y] = toPixels(camera, size, spot.at);
    const pixel = atTheEdge([x, y], size);
    const far = pixel[0] !== x || pixel[1] !== y;
    const [width, height] = spot.size.map((yards) => (far ? 0 : yards * camera.scale));
    const things = spot.people.length + Number(far || Boolean(spot.title));
    return { ...spot, pixel, far, things, area: { x: pixel[0], y: pixel[1], width, height } };
  });
  const most = (size[0] * size[1]) / (ROOM_FOR_EACH * em * em);
  const gathered = crowdsAmong(plots, most, size);
  const open = plots.filter((plot) => !gathered.some((crowd) => crowd.includes(plot)));
  const things = plots.reduce((sum, plot) => sum + plot.things, 0);
  const face = em * Math.min(MOST_FACE, Math.max(LEAST_FACE, 1.7 * Math.sqrt(most / things)));

  const taken = corners(room);
  /** @type {<More>(wish: Rect, more: More, avoided?: Rect[]) => Rect & More} */
  const put = (wish, more, avoided = []) => {
    const found = { ...nearestFree(wish, [...taken, ...avoided], size), ...more };
    taken.push(found);
    return found;
  };
  const crowds = gathered.map((some) => {
    const [x, y] = [0, 1].map((n) => some.reduce((sum, { pixel }) => sum + pixel[n], 0));
    const [width, height] = [CROWD * em, CROWD * em];
    return put({ x: x / some.length, y: y / some.length, width, height }, { plots: some });
  });
  const furniture = open
    .filter(({ place }) => place && place.size[0] * place.size[1] <= FURNITURE)
    .map(({ area }) => ({ ...area, width: area.width * 0.5, height: area.height * 0.3 }));
  const labelOf = shortNames(spots.flatMap(({ people }) => people));
  const tokens = [...open]
    .sort((one, other) => one.people.length - other.people.length)
    .flatMap((plot) => {
      const height = face + LABEL * em;
      const { x, y, width: across, height: down } = plot.area;
      const offsets = fanned(plot.people.length, [face + 1.4 * em, height + 3], [across, down]);
      /** @type {Token[]} */
      const done = [];
      return plot.people.map((fighter, n) => {
        const label = labelOf(fighter);
        const width = Math.max(face, widthOf(label, `600 ${room.font}`) + 4);
        const wish = { x: x + offsets[n][0], y: y + offsets[n][1] + (LABEL * em) / 2 };
        const keeper = done.find(({ fighter: by }) => [by.rides, by.holds].includes(fighter.name));
        const alongside = keeper && { x: keeper.x + (keeper.width + width) / 2 + 3, y: keeper.y };
        done.push(
          put({ ...(alongside ?? wish), width, height }, { fighter, label, plot }, furniture),
        );
        return done[n];
      });
    });
  const titles = open
    .filter(({ title, far }) => title || far)
    .map((plot) => {
      const [text, note] = [cut(plot.title, 22), noteOn(plot, plots, camera)];
      const words = widthOf(text.toUpperCase(), `700 ${room.font}`) + widthOf(note, room.font);
      /** @type {Pair} */
      const wanted = [words + (plot.far ? 2.2 : 1) * em, TITLE * em];
      const own = tokens.filter((token) => token.plot === plot);
      return put(beside(plot, own, wanted, taken, plots, size), { text, note, plot });
    });
  return { plots, tokens, titles, crowds, face };
}

/**
 * What the tools and the scale bar cover.
 * @param {Room} room
 * @returns {Rect[]}
 */
function corners({ size: [across, down], em }) {
  const [tools, bar] = [TOOLS, SCALE_BAR].map(([w, h]) => ({ width: w * em, height: h * em }));
  return [
    { ...tools, x: across - tools.width / 2, y: tools.height / 2 },
    { ...bar, x: bar.width / 2, y: down - bar.height / 2 },
  ];
}

/**
 * What is so of a place; or, if it is out of the frame, its yards from the place nearest the middle.
 * @type {(plot: Plot, plots: Plot[], camera: Camera) => string}
 */
function noteOn({ far, at, place }, plots, camera) {
  const conditions = place?.conditions.map(({ text }) => text) ?? [];
  const notes = [place?.exit && "way out", place?.hidden && "hidden"];
  if (!far) return cut(dotted(...notes, place?.cover && `cover ${place.cover}`, ...conditions), 30);
  const [middle = camera] = plots
    .filter((each) => each.place && !each.far)
    .sort((one, other) => apart(one.at, camera.at) - apart(other.at, camera.at));
  return dotted(...notes, `${Math.round(apart(at, middle.at))} yd`);
}

/**
 * A title goes on whichever side of its place has room nearest, and is off the other places.
 * @type {(plot: Plot, own: Rect[], size: Pair, taken: Rect[], plots: Plot[], room: Pair) => Rect}
 */
function beside({ area }, own, [width, height], taken, plots, room) {
  const { x, y } = area;
  const top = Math.min(...[area, ...own].map((each) => each.y - each.height / 2));
  const [across, down] = [(area.width + width) / 2 + 3, (area.height + height) / 2];
  const within = area.height / 2 - height / 2 - 4;
  const roomy = area.width > width && area.height > 3 * height;
  const wishes = [
    ...(roomy ? [y - within, y + within] : []).map((upper) => [x, upper]),
    [x, top - height / 2 - 3],
    [x, y - down],
    [x, y + down + 3],
    [x - across, y],
    [x + across, y],
  ];
  const tries = wishes.map(([left, upper], n) => {
    const found = nearestFree({ x: left, y: upper, width, height }, taken, room);
    const others = plots.filter((each) => each.area !== area && !meet(each.area, centre(area)));
    const covers = others.some((each) => meet(each.area, { ...found, height: 0 }));
    const strayed =
      apart([found.x, found.y], [left, upper]) + apart([found.x, found.y], [x, y]) / 4;
    return { found, cost: strayed + (covers ? 40 : 0) + 3 * n };
  });
  return tries.reduce((one, other) => (other.cost < one.cost ? other : one)).found;
}

/** @param {Rect} rect */
const centre = ({ x, y }) => ({ x, y, width: 0, height: 0 });

const ruler = document.createElement("canvas").getContext("2d");

/**
 * @param {string} text
 * @param {string} font
 */
function widthOf(text, font) {
  if (!ruler) return 0;
  ruler.font = font;
  return Math.ceil(ruler.measureText(text).width);
}
