// What the map is made of: a plot for each place, or patch of open ground, with its tokens in rows.

import { cut, initials, shortNames } from "../fight/names.js";
import { bySide } from "../fight/view.js";
import { layOut } from "./layout.js";

/**
 * @import { FighterView, PlaceView } from "api"
 * @import { InScene } from "../fight/view.js"
 * @import { Pair } from "./layout.js"
 * @typedef {{ x: number, y: number, width: number, height: number }} Rect By its centre.
 * @typedef {{ key: string, title: string, at: Pair, place?: PlaceView, people: FighterView[] }} Spot
 * @typedef {Rect & { fighter: FighterView, label: string }} Token
 * @typedef {Rect & Spot & { note: string, heading: Rect, tokens: Token[] }} Plot
 * @typedef {{ size: Pair, font: string, em: number }} Room
 * @typedef {{ name: (fighter: FighterView) => string, title: number, notes: boolean }} Wording
 */

// In ems of the map's own font.
const [TOKEN, TITLE, PADDING, BETWEEN, MARGIN] = [1.9, 1.5, 0.55, 0.3, 1.4];
const LONGEST_FILE = 10;
const SMALLEST_ZOOM = 0.8;

/**
 * Names are whole if they fit, or else one word, or else initials.
 * @param {InScene} view
 * @param {Room} room
 */
export function plotted(view, room) {
  const spots = view.scene.places.length > 0 ? placesAndGround(view) : sides(view);
  /** @type {Wording[]} */
  const [whole, short, least] = [
    { name: ({ name }) => cut(name, 20), title: 24, notes: true },
    { name: shortNames(view.fighters), title: 20, notes: true },
    { name: ({ name }) => initials(name), title: 14, notes: false },
  ];
  for (const wording of [whole, short]) {
    const tried = arranged(spots, wording, room);
    if (tried.zoom >= (wording === whole ? 1 : SMALLEST_ZOOM)) return tried;
  }
  return arranged(spots, least, room);
}

/**
 * @param {InScene} view
 * @returns {Spot[]}
 */
function placesAndGround({ scene, fighters }) {
  /** @type {Map<string, Spot>} */
  const spots = new Map(
    scene.places.map((place) => {
      const [key, at] = [`place ${place.name}`, /** @type {Pair} */ (place.at)];
      return [key, { key, title: place.name, at, place, people: [] }];
    }),
  );
  for (const fighter of [...bySide(fighters).values()].flat()) {
    const at = /** @type {Pair} */ ((fighter.at ?? [0, 0]).map(Math.round));
    const key = fighter.place ? `place ${fighter.place}` : `ground ${at}`;
    const spot = spots.get(key) ?? { key, title: "", at, people: [] };
    spots.set(key, { ...spot, people: [...spot.people, fighter] });
  }
  return [...spots.values()];
}

/**
 * With no places there is no ground to show, so the sides just face each other.
 * @param {InScene} view
 * @returns {Spot[]}
 */
function sides({ fighters }) {
  const all = [...bySide(fighters)];
  return all.map(([side, people], n) => {
    const angle = Math.PI - (2 * Math.PI * n) / all.length;
    const at = /** @type {Pair} */ (
      [Math.cos(angle), Math.sin(angle)].map((is) => Math.round(12 * is))
    );
    const alone = people.every(({ name }) => name === side);
    return { key: `side ${side}`, title: alone ? "" : side, at, people };
  });
}

/**
 * @param {Spot[]} spots
 * @param {Wording} wording
 * @param {Room} room
 */
function arranged(spots, wording, room) {
  const packed = spots.map((spot) => pack(spot, wording, room));
  const margin = MARGIN * room.em;
  const boxes = packed.map(({ at, width, height }) => ({
    at,
    size: /** @type {Pair} */ ([width + margin, height + margin]),
  }));
  const { zoom, centres, toYards } = layOut(boxes, room.size);
  /** @type {Plot[]} */
  const plots = packed.map((plot, n) => {
    const [x, y] = centres[n];
    const tokens = plot.tokens.map((token) => ({ ...token, x: x + token.x, y: y + token.y }));
    const height = plot.title ? TITLE * room.em : 0;
    const heading = { x, y: y - (plot.height - height) / 2, width: plot.width, height };
    return { ...plot, x, y, heading, tokens };
  });
  return { zoom, plots, toYards };
}

/**
 * A spot's size, and where its tokens lie from its centre.
 * @param {Spot} spot
 * @param {Wording} wording
 * @param {Room} room
 */
function pack(spot, wording, { font, em }) {
  const title = cut(spot.title, wording.title);
  const note = wording.notes && spot.place?.cover ? `cover ${spot.place.cover}` : "";
  const heading =
    widthOf(title, `700 ${font}`) + (note ? 0.85 * widthOf(note, font) + em : 0) + em / 2;
  const chips = spot.people.map((fighter) => {
    const label = wording.name(fighter);
    return { fighter, label, width: widthOf(label, font) + 1.3 * em, height: TOKEN * em };
  });
  const aSide = spot.key.startsWith("side");
  const gap = BETWEEN * em * (aSide && chips.length <= 5 ? 3 : 1);
  const step = TOKEN * em + gap;
  const total = chips.reduce((sum, { width }) => sum + width + gap, 0);
  // A side stands in file, so that the shots between two sides can be told apart.
  const inFile = aSide && (chips.length <= LONGEST_FILE ? 1 : (1.5 * total) / LONGEST_FILE);
  const rows = inRows(chips, inFile || Math.max(heading, Math.sqrt(3.6 * total * step)), gap);
  const lengths = rows.map((row) => row.reduce((sum, { width }) => sum + width + gap, -gap));
  const width = Math.max(heading, ...lengths) + 2 * PADDING * em;
  const top = (title ? TITLE : 0) * em + PADDING * em;
  const height = top + (rows.length ? rows.length * step - gap : 0) + PADDING * em;
  const tokens = rows.flatMap((row, n) => {
    let left = -lengths[n] / 2;
    return row.map((chip) => {
      left += chip.width + gap;
      return {
        ...chip,
        x: left - gap - chip.width / 2,
        y: top + n * step + (chip.height - height) / 2,
      };
    });
  });
  return { ...spot, title, note, width, height, tokens };
}

/**
 * @template {{ width: number }} Chip
 * @param {Chip[]} chips
 * @param {number} most
 * @param {number} gap
 */
function inRows(chips, most, gap) {
  /** @type {Chip[][]} */
  const rows = [];
  let left = -1;
  for (const chip of chips) {
    if (chip.width > left) {
      rows.push([]);
      left = most;
    }
    rows[rows.length - 1].push(chip);
    left -= chip.width + gap;
  }
  return rows;
}

/** @type {(rect: Rect, x: number, y: number) => boolean} */
export const holds = (rect, x, y) =>
  Math.abs(rect.x - x) < rect.width / 2 && Math.abs(rect.y - y) < rect.height / 2;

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
