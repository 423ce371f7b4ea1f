// Yards and pixels. The map has one scale for both axes, and nothing here touches the page.

/**
 * @typedef {[number, number]} Pair Across and down on the screen; east and north on the ground.
 * @typedef {{ at: Pair, scale: number }} Camera The point in the middle, and the pixels to a yard.
 * @typedef {{ at: Pair, size: Pair, people: number }} Sight Something to keep in the frame.
 */

const [LEAST_SCALE, MOST_SCALE, MOST_FRAMED] = [0.01, 160, 60];
const MARGIN = 36;
const [LEGIBLE, ROOMY] = [0.1, 0.24]; // between two spots with people, in heights of the room
const MOST_LEFT_OUT = 1 / 3;

/** @type {(camera: Camera, room: Pair, point: Pair) => Pair} */
export const toPixels = ({ at, scale }, [width, height], [east, north]) => [
  width / 2 + (east - at[0]) * scale,
  height / 2 - (north - at[1]) * scale,
];

/** @type {(camera: Camera, room: Pair, pixel: Pair) => Pair} */
export const toYards = ({ at, scale }, [width, height], [x, y]) => [
  at[0] + (x - width / 2) / scale,
  at[1] - (y - height / 2) / scale,
];

/**
 * Whole yards, or tenths when a yard is wide enough for a finger to mean one.
 * @type {(camera: Camera, point: Pair) => Pair}
 */
export function rounded({ scale }, [east, north]) {
  const parts = scale > 16 ? 10 : 1;
  return [Math.round(east * parts) / parts, Math.round(north * parts) / parts];
}

/** @type {(one: number[], other: number[]) => number} */
export const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/**
 * The camera after the ground under one pixel is carried to another, and grows by `factor`.
 * @type {(camera: Camera, room: Pair, from: Pair, to: Pair, factor?: number) => Camera}
 */
export function carried(camera, room, from, to, factor = 1) {
  const scale = Math.min(MOST_SCALE, Math.max(LEAST_SCALE, camera.scale * factor));
  const [held, offset] = [toYards(camera, room, from), toYards({ at: [0, 0], scale }, room, to)];
  return { at: [held[0] - offset[0], held[1] - offset[1]], scale };
}

/** @type {(sights: Sight[], room: Pair) => Camera} */
export function framingAll(sights, room) {
  const [across, down] = [0, 1].map((n) => {
    const least = Math.min(...sights.map(({ at, size }) => at[n] - size[n] / 2));
    const most = Math.max(...sights.map(({ at, size }) => at[n] + size[n] / 2));
    const scale = Math.max(room[n] - 2 * MARGIN, room[n] / 2) / (most - least);
    return { middle: (least + most) / 2, scale };
  });
  const scale = Math.min(across.scale, down.scale, MOST_FRAMED);
  return { at: [across.middle, down.middle], scale };
}

/**
 * Everything, unless the fight would then be a huddle: far places are left to the edge, the empty
 * ones readily, and those with a few people only in need.
 * @type {(sights: Sight[], room: Pair) => Camera}
 */
export function framingTheFight(sights, room) {
  const peopled = sights.filter(({ people }) => people > 0);
  /** @type {(some: Sight[], each?: (sight: Sight) => number) => number} */
  const heads = (some, each = () => 1) => some.reduce((sum, it) => sum + it.people * each(it), 0);
  const middle = [0, 1].map((n) => heads(peopled, ({ at }) => at[n]) / (heads(peopled) || 1));
  const gaps = peopled.flatMap((one, n) => peopled.slice(0, n).map(({ at }) => apart(at, one.at)));
  const least = Math.max(520, Math.min(...room)) / Math.max(6, Math.min(...gaps));
  const kept = [...sights].sort((one, other) => apart(one.at, middle) - apart(other.at, middle));
  let best = framingAll(kept, room);
  while (kept.length > 2) {
    if (best.scale >= least * (kept.pop()?.people ? LEGIBLE : ROOMY)) break;
    if (heads(kept) < heads(peopled) * (1 - MOST_LEFT_OUT)) break;
    const closer = framingAll(kept, room);
    if (closer.scale > 1.4 * best.scale) best = closer;
  }
  return best;
}

/**
 * The pixel itself, or where the way to it from the middle leaves the room.
 * @type {(pixel: Pair, room: Pair) => Pair}
 */
export function atTheEdge([x, y], [width, height]) {
  const [dx, dy] = [x - width / 2, y - height / 2];
  const over = Math.max(Math.abs(dx) / (width / 2), Math.abs(dy) / (height / 2));
  return over > 1 ? [width / 2 + dx / over, height / 2 + dy / over] : [x, y];
}

/**
 * The most yards, as 1, 2 or 5 and some noughts, that so many pixels can show.
 * @type {(camera: Camera, pixels: number) => number}
 */
export function roundYards({ scale }, pixels) {
  const power = 10 ** Math.floor(Math.log10(pixels / scale));
  return power * ([5, 2].find((digit) => digit * power * scale <= pixels) ?? 1);
}
