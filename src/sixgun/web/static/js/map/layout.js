// Finds room for tokens and labels, each as near as can be to where it belongs, and none on another.
// The ground itself is never moved to make room.

/**
 * @import { Pair } from "./camera.js"
 * @typedef {{ x: number, y: number, width: number, height: number }} Rect By its centre.
 */

const STEP = 4;
const GAP = 2;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** @type {(rect: Rect, pixel: Pair) => boolean} */
export const holds = (rect, [x, y]) =>
  Math.abs(rect.x - x) <= rect.width / 2 && Math.abs(rect.y - y) <= rect.height / 2;

/** @type {(one: Rect, other: Rect) => boolean} */
export const meet = (one, other) =>
  Math.abs(one.x - other.x) < (one.width + other.width) / 2 + GAP &&
  Math.abs(one.y - other.y) < (one.height + other.height) / 2 + GAP;

/**
 * The nearest place for `wish` that is inside the room and clear of all that is taken.
 * @type {(wish: Rect, taken: Rect[], room: Pair) => Rect}
 */
export function nearestFree({ x, y, width, height }, taken, room) {
  /** @type {(centre: number, size: number, n: number) => number} */
  const inside = (centre, size, n) =>
    Math.max(size / 2 + GAP, Math.min(centre, room[n] - size / 2 - GAP));
  const tried = { x, y, width, height };
  for (let n = 0, far = 0; far < Math.hypot(...room); far = STEP * Math.sqrt(++n)) {
    tried.x = inside(x + far * Math.cos(n * GOLDEN_ANGLE), width, 0);
    tried.y = inside(y + far * Math.sin(n * GOLDEN_ANGLE), height, 1);
    if (!taken.some((each) => meet(each, tried))) return tried;
  }
  return { x: inside(x, width, 0), y: inside(y, height, 1), width, height };
}

/**
 * Where so many tokens would stand about a place, from its centre: in rows along a long one, in a
 * ring about any other, and in a knot when they are many.
 * @param {number} count
 * @param {Pair} token
 * @param {Pair} place
 * @returns {Pair[]}
 */
export function fanned(count, [width, height], [across, down]) {
  return Array.from({ length: count }, (_, n) => {
    const along = n - (count - 1) / 2;
    if (across > 2.2 * down && count * width < 1.4 * across) return [along * width, 0];
    if (down > 2.2 * across && count * height < 1.4 * down) return [0, along * height];
    if (count === 1 || count > 7) return [0, 0];
    const [angle, reach] = [
      Math.PI * ((2 * n) / count + (count % 2) / 2),
      0.52 / Math.sin(Math.PI / count),
    ];
    const wide = Math.max(reach * width, Math.min(1.5 * reach * width, (across - width) / 2));
    return [-Math.cos(angle) * wide, (-Math.sin(angle) * reach * reach * height * width) / wide];
  });
}

/**
 * When there are more things than `most`, those that share a square of the room are gathered into
 * crowds, until the rest are few enough. The edges go first, and then the fullest squares.
 * @template {{ pixel: Pair, far: boolean, things: number }} Spot
 * @param {Spot[]} spots
 * @param {number} most
 * @param {Pair} room
 * @returns {Spot[][]}
 */
export function crowdsAmong(spots, most, room) {
  const side = Math.sqrt((1.6 * room[0] * room[1]) / most);
  const counts = room.map((length) => Math.max(1, Math.floor(length / side)));
  /** @type {Map<string, Spot[]>} */
  const squares = new Map();
  for (const spot of spots) {
    const key = counts.map((n, axis) => Math.floor((n * spot.pixel[axis]) / (room[axis] + 1)));
    squares.set(`${key}`, [...(squares.get(`${key}`) ?? []), spot]);
  }
  /** @param {Spot[]} some */
  const things = (some) => some.reduce((sum, spot) => sum + spot.things, 0);
  /** @param {Spot[]} some */
  const urgency = (some) => things(some) * (some.every(({ far }) => far) ? 100 : 1);
  let excess = things(spots) - most;
  const fullest = [...squares.values()].sort((one, other) => urgency(other) - urgency(one));
  return fullest.filter((square) => {
    if (excess <= 0 || things(square) < 2) return false;
    excess -= things(square) - 1;
    return true;
  });
}
