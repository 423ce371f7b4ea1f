// A face for everyone, put together from the parts in art/faces.svg.

import { h } from "../lib/dom.js";
import { pictureUrl } from "../lib/pictures.js";
import { about, drawing, drawingsOf } from "./art.js";

/**
 * @import { FighterView } from "api"
 * @typedef {Pick<FighterView, "name" | "face"> & Partial<FighterView>} Someone
 * @typedef {Record<string, string>} Parts For each part, the id of its drawing.
 */

const COLOURED = ["skin", "locks", "coat", "felt"];
const DRAWN = ["jaw", "eyes", "whiskers", "hair", "neck", "badge", "hat", "beast"];
const MEDAL = { cx: 32, cy: 31, r: 29.5 };
const PHOTO = { x: 3, y: 2, width: 58, height: 58 };
const HOLES = [
  [12, 52],
  [5, 40],
  [23, 58],
];

/** @type {Map<string, Parts>} A crowd is drawn again at each move of the map. */
const dealt = new Map();

/**
 * @param {Someone} someone
 * @returns {Parts}
 */
export function partsOf(someone) {
  const key = [someone.name, someone.face, someone.player, someone.mount].join("\n");
  const parts = dealt.get(key) ?? deal(someone);
  if (parts.hat) dealt.set(key, parts); // there is none until the drawings have come
  return parts;
}

/**
 * Each part is the one that was chosen for him, or else one that his name calls for (a marshal has
 * a star), or else one that his number deals.
 * @param {Someone} someone
 * @returns {Parts}
 */
function deal({ name, face: written, player, mount }) {
  const chosen = written.split(/[\s,/]+/);
  const words = name.toLowerCase().match(/\p{L}+/gu) ?? [];
  /** @type {(id: string, among?: string[]) => boolean} */
  const suits = (id, among = words) =>
    among.some((word) => about(id)?.for?.split(" ").includes(word));
  const bearded = suits("bearded", [...words, ...chosen]) && !chosen.includes("she");
  const species = mount ? ["horse"] : player ? [] : words.slice(-1);
  let luck = Number(written.match(/\d{1,9}/)?.[0] ?? 0) + 1;
  const parts = [...COLOURED, ...DRAWN].map((part) => {
    luck = (luck * 48271 + 11) % 2147483647;
    const all = drawingsOf(part);
    const suited = all.filter((id) => suits(id, part === "beast" ? species : words));
    const byPronoun = all.filter((id) => suits(id, chosen));
    const common = all.filter((id) => about(id)?.rare === undefined);
    const usual = part === "whiskers" && !bearded ? ["whiskers-none"] : common;
    const deck = [suited, byPronoun].find((some) => some.length > 0) ?? usual;
    return [part, all.find((id) => chosen.includes(id)) ?? deck[(luck >> 4) % deck.length]];
  });
  return Object.fromEntries(parts);
}

/** @param {Parts} parts */
export const isBeast = ({ beast }) => beast !== "beast-none";

/**
 * The style that gives the drawings their colours.
 * @param {Parts} parts
 */
export const coloursOf = (parts) =>
  Object.fromEntries(COLOURED.map((part) => [`--${part}`, about(parts[part])?.colour ?? "none"]));

/**
 * The layers of a head, on a square of 64. The dead shut their eyes, and a hat can be shot off.
 * @param {Someone} someone
 * @param {Parts} parts
 * @param {string} [body] What goes under it.
 */
export function head({ status, hits }, parts, body) {
  const { jaw, eyes, whiskers, hair, neck, badge, hat, beast } = parts;
  const features = [jaw, "nose-and-mouth", status === "dead" ? "eyes-shut" : eyes, whiskers];
  const worn = [neck, hair, badge, hits?.includes("hat") ? "hat-none" : hat];
  const layers = isBeast(parts) ? [beast] : [`behind-${hair}`, body, ...features, ...worn];
  return layers.map((id) => id && !id.endsWith("-none") && drawing(id));
}

/**
 * A round portrait, with a ring in the colour of his side and a hole in it for each wound. It says
 * nothing to a screen reader, since his name is always beside it.
 * @param {Someone} someone
 * @param {Record<string, unknown>} [props] Where it goes, inside another drawing.
 */
export function face(someone, props) {
  const [parts, href] = [partsOf(someone), pictureUrl(someone.picture)];
  const wounds = someone.hits?.filter((place) => place !== "hat") ?? [];
  const style = coloursOf(parts);
  return h(
    "svg.face",
    { viewBox: "0 -1 64 64", class: someone.status, "aria-hidden": "true", style, ...props },
    h("circle.sky", MEDAL),
    h(
      "g.inked.likeness",
      { "clip-path": "url(#round-face)" },
      href ? h("image", { href, ...PHOTO }) : head(someone, parts, "shoulders"),
    ),
    h("circle.rim", MEDAL),
    HOLES.slice(0, wounds.length).map(([cx, cy]) => h("circle.hit", { cx, cy, r: 4.5 })),
  );
}
