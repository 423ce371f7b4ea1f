// Lays boxes out by their positions in yards, so that none overlaps another.
//
// The ground is stretched where it is crowded and squeezed where it is empty. Each axis is
// stretched by itself, so what is north or east of something stays so, and a point on the screen
// can be turned back into yards.

/**
 * @typedef {[number, number]} Pair Across and down on the screen; east and north on the ground.
 * @typedef {{ at: Pair, size: Pair }} Box
 * @typedef {{ yards: number[], pixels: number[], scale: number, length: number }} Axis
 * @typedef {{ from: number, to: number, gap: number }} Apart Two boxes, and their centres' least gap.
 */

const MOST_PIXELS_A_YARD = 22;
const LEAST_PIXELS_A_YARD = 3;
const LEANINGS = [1, 2, 0.5, 4, 0.25, 12, 0.08]; // towards parting two boxes sideways
const [ROOMY, MOST_ZOOM] = [1.7, 1.35];
const NUDGE = 1e-3;

/**
 * The whole is to be drawn at `zoom`: smaller if it cannot fit the room, larger if it is lost there.
 * @param {Box[]} boxes
 * @param {Pair} room
 */
export function layOut(boxes, room) {
  const points = distinct(boxes.map(({ at }) => [at[0], -at[1]]));
  const best = LEANINGS.map((leaning) => {
    const apart = keptApart(boxes, points, leaning);
    const stretchers = [0, 1].map((n) =>
      stretcher(
        points.map((point) => point[n]),
        boxes.map(({ size }) => size[n]),
        apart[n],
      ),
    );
    const fit = Math.min(...stretchers.map((stretch, n) => room[n] / stretch(0).length));
    return { stretchers, fit };
  }).reduce((one, other) => (one.fit >= 1.1 || one.fit >= other.fit ? one : other));
  const zoom = Math.min(best.fit, Math.max(1, best.fit / ROOMY), MOST_ZOOM);
  const [across, down] = best.stretchers.map((stretch, n) => filling(stretch, room[n] / zoom));
  return {
    zoom,
    centres: points.map(([x, y]) => /** @type {Pair} */ ([toPixels(across, x), toPixels(down, y)])),
    /** @type {(point: Pair) => Pair} */
    toYards: ([x, y]) => [Math.round(toYards(across, x)), Math.round(-toYards(down, y))],
  };
}

/**
 * Two boxes at one point could be parted in no direction.
 * @param {number[][]} points
 */
function distinct(points) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return points.map(([x, y]) => {
    const before = seen.get(`${x} ${y}`) ?? 0;
    seen.set(`${x} ${y}`, before + 1);
    return [x + before * NUDGE, y];
  });
}

/**
 * Every two boxes are kept apart on one axis: the one along which they are further apart already.
 * @param {Box[]} boxes
 * @param {number[][]} points
 * @param {number} leaning
 */
function keptApart(boxes, points, leaning) {
  /** @type {Apart[][]} */
  const apart = [[], []];
  boxes.forEach((one, a) => {
    boxes.slice(0, a).forEach((other, b) => {
      const gaps = [0, 1].map((n) => (one.size[n] + other.size[n]) / 2);
      const [sideways, upright] = gaps.map((gap, n) => Math.abs(points[a][n] - points[b][n]) / gap);
      const n = sideways * leaning > upright ? 0 : 1;
      const [from, to] = points[a][n] < points[b][n] ? [a, b] : [b, a];
      apart[n].push({ from, to, gap: gaps[n] });
    });
  });
  return apart;
}

/**
 * Gives the shortest axis that has at least `scale` pixels to each yard, and all its gaps.
 * @param {number[]} positions
 * @param {number[]} sizes
 * @param {Apart[]} apart
 * @returns {(scale: number) => Axis}
 */
function stretcher(positions, sizes, apart) {
  const yards = [...new Set(positions)].sort((a, b) => a - b);
  const stop = positions.map((position) => yards.indexOf(position));
  /** @type {Apart[][]} */
  const ending = yards.map(() => []);
  for (const each of apart) ending[stop[each.to]].push(each);
  const margins = yards.map((_, n) => Math.max(...sizes.filter((_, box) => stop[box] === n)) / 2);
  return (scale) => {
    /** @type {number[]} */
    const pixels = [];
    yards.forEach((yard, n) => {
      const onward = n ? pixels[n - 1] + scale * (yard - yards[n - 1]) : 0;
      const clear = ending[n].map(({ from, gap }) => pixels[stop[from]] + gap);
      pixels.push(Math.max(onward, ...clear));
    });
    const start = Math.min(...pixels.map((pixel, n) => pixel - margins[n]));
    const end = Math.max(...pixels.map((pixel, n) => pixel + margins[n]));
    return { yards, pixels: pixels.map((pixel) => pixel - start), scale, length: end - start };
  };
}

/**
 * The largest scale that fits the room, found by halving, with the result in the middle.
 * @param {(scale: number) => Axis} stretch
 * @param {number} room
 */
function filling(stretch, room) {
  let [low, high] = [0, MOST_PIXELS_A_YARD];
  while (high - low > 0.01) {
    const middle = (low + high) / 2;
    if (stretch(middle).length <= room) low = middle;
    else high = middle;
  }
  const axis = stretch(low);
  return { ...axis, pixels: axis.pixels.map((pixel) => pixel + (room - axis.length) / 2) };
}

/** @type {(axis: Axis, yard: number) => number} */
const toPixels = ({ yards, pixels }, yard) => pixels[yards.indexOf(yard)];

/**
 * @param {Axis} axis
 * @param {number} pixel
 */
function toYards({ yards, pixels, scale }, pixel) {
  const next = pixels.findIndex((each) => each > pixel);
  if (next > 0) {
    const part = (pixel - pixels[next - 1]) / (pixels[next] - pixels[next - 1]);
    return yards[next - 1] + part * (yards[next] - yards[next - 1]);
  }
  const edge = next === 0 ? 0 : pixels.length - 1;
  return yards[edge] + (pixel - pixels[edge]) / Math.max(scale, LEAST_PIXELS_A_YARD);
}
