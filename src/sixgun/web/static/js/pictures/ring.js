// Everyone in a ring, with an arrow for each shot in the order in which they were fired.

import { h } from "../lib/dom.js";

const ROUND = { width: 464, height: 290, rx: 125, ry: 100 };
const FLAT = { width: 620, height: 200, rx: 215, ry: 58 };
const MOST_NAMED = 20;

export function ring(fighters, marks, { flat }) {
  const ground = flat ? FLAT : ROUND;
  const middle = { x: ground.width / 2, y: ground.height / 2 };
  const crowded = fighters.length > MOST_NAMED;
  const size = crowded
    ? Math.max(2, 300 / fighters.length)
    : flat || fighters.length > 10
      ? 14
      : 19;
  const sides = [...new Set(fighters.map(({ side }) => side))];
  const seated = sides.flatMap((side) => fighters.filter((fighter) => fighter.side === side));
  const places = new Map(seated.map(({ name }, n) => [name, place(n, seated.length, ground)]));
  const draws = new Map(
    marks.flatMap((mark) => mark.draws ?? []).map(({ name, draw }) => [name, draw]),
  );
  const shots = marks.filter(({ shape, target }) => shape === "shot" && places.has(target));
  const viewBox = `0 0 ${ground.width} ${ground.height}`;
  const layout = { places, middle, size, crowded, sides };
  return h(
    "svg.ring",
    { viewBox, role: "img", "aria-label": inWords(fighters, shots) },
    h("ellipse.dust", { cx: middle.x, cy: middle.y, rx: ground.rx, ry: ground.ry }),
    shots.map((shot, n) => arrow(shot, n, layout)),
    seated.map((fighter) => stand(fighter, draws, layout)),
  );
}

function inWords(fighters, shots) {
  const told = shots.map(
    ({ shooter, target, hit }) =>
      `${shooter ?? "Someone unseen"} ${hit ? "hits" : "misses"} ${target}.`,
  );
  return `A ring of ${fighters.length}. ${told.join(" ") || "Nobody has fired."}`;
}

function stand({ name, side, status }, draws, { places, size, crowded, sides }) {
  const { x, y } = places.get(name);
  const mark = draws.has(name) ? (draws.get(name) ?? "–") : initials(name);
  const stroke = `M${x - size} ${y + size} l${2 * size} ${-2 * size}`;
  return h(
    "g.stand",
    { key: name, class: `${status} side-${sides.indexOf(side) % 4}` },
    h("circle", { cx: x, cy: y, r: size }),
    !crowded && h("text.disc", { x, y, class: draws.has(name) && "draw" }, mark),
    status !== "standing" && h("path.out", { d: stroke }),
    !crowded && nameplate(name, places.get(name), size),
  );
}

function initials(name) {
  const words = name.replace(/^the /i, "").split(" ");
  const last = words.length > 1 ? words[words.length - 1] : "";
  return [...words[0]][0] + (/^\d{1,2}$/.test(last) ? last : ([...last][0] ?? ""));
}

/** The first side stands on the left, so that two sides face each other across the street. */
function place(n, count, { width, height, rx, ry }) {
  const angle = count === 2 ? Math.PI * (1 - n) : Math.PI / 2 + (2 * Math.PI * (n + 0.5)) / count;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: width / 2 + rx * cos, y: height / 2 + ry * sin, cos, sin };
}

function nameplate(name, { x, y, cos, sin }, size) {
  const beside = Math.abs(cos) > 0.6;
  const words = name.split(" ");
  const rows =
    beside && name.length > 9 && words.length > 1
      ? [words.slice(0, -1).join(" "), words[words.length - 1]]
      : [name];
  const most = beside ? 10 : 15;
  const left = x + (beside ? Math.sign(cos) * (size + 5) : 0);
  const top = y + (beside ? sin * 10 : Math.sign(sin) * (size + 12)) - (rows.length - 1) * 7;
  const anchor = !beside ? "middle" : cos > 0 ? "start" : "end";
  return rows.map((row, n) =>
    h(
      "text.nameplate",
      { x: left, y: top + n * 14, "text-anchor": anchor },
      row.length > most ? `${row.slice(0, most - 1)}…` : row,
    ),
  );
}

function arrow({ shooter, target, hit }, n, { places, middle, size, crowded }) {
  const to = places.get(target);
  const from = places.get(shooter) ?? middle;
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const [start, end] = [places.has(shooter) ? size + 2 : 0, length - size - 3];
  const badge = start + Math.min(16, (end - start) / 3);
  // Set off to one side, so that two who fire at each other do not share a line.
  const transform = `translate(${from.x} ${from.y}) rotate(${turn}) translate(0 ${size / 3})`;
  return h(
    "g.arrow",
    { key: `${n}/${shooter}/${target}`, enters: "shot", class: hit ? "hit" : "miss", transform },
    h("path.shaft", { d: `M${start} 0 H${end - 8}` }),
    h("path.head", { d: `M${end} 0 l-11 -5 v10 Z` }),
    !crowded &&
      h(
        "g",
        { transform: `translate(${badge} 0) rotate(${-turn})` },
        h("circle", { r: 8 }),
        h("text", places.has(shooter) ? n + 1 : "?"),
      ),
  );
}
