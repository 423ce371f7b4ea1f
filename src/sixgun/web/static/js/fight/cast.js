// The cast, side by side, in rows: gun, cartridges, wounds, conditions and place at a glance.

import { h } from "../lib/dom.js";
import { face } from "./face.js";
import { bySide, looks } from "./view.js";

/**
 * @import { FighterView } from "api"
 * @import { Child } from "../lib/dom.js"
 * @typedef {object} Drawing What a screen may draw in its own way.
 * @property {(fighter: FighterView, classes: string[]) => Child} [row]
 * @property {(side: string, members: FighterView[]) => Child} [heading]
 */

const MOST_PIPS = 8;

/**
 * @param {FighterView[]} fighters
 * @param {Drawing} [drawing]
 */
export function cast(fighters, { row = card, heading = (side) => side } = {}) {
  const classes = looks(fighters);
  const sides = [...bySide(fighters)];
  const loners = sides.filter(([side, members]) => members.every(({ name }) => name === side));
  /** @type {(key: string, title: Child, members: FighterView[]) => Child} */
  const group = (key, title, members) =>
    h(
      "div.side",
      { key, class: key && classes(members[0])[0] },
      title && h("h3", title),
      h(
        "ul.cast",
        members.map((each) => h("li", { key: each.name }, row(each, classes(each)))),
      ),
    );
  const bands = sides.filter((side) => !loners.includes(side));
  return [
    bands.map(([side, members]) => group(side, heading(side, members), members)),
    // Without a heading of their own, loners would seem to belong to the side above them.
    loners.length > 0 &&
      group(
        "",
        bands.length > 0 && "On their own",
        loners.flatMap(([, one]) => one),
      ),
  ];
}

/**
 * @param {FighterView} fighter
 * @param {string[]} classes
 * @param {Child[]} more
 */
export function card(fighter, classes, ...more) {
  return h(
    "div.card",
    cardProps(fighter, classes),
    face(fighter),
    h("div.who", facts(fighter)),
    more,
  );
}

/** @type {(fighter: FighterView, classes: string[]) => Record<string, unknown>} */
export const cardProps = (fighter, classes) => ({
  class: [...classes, isBrief(fighter) && "brief"],
  "data-fighter": fighter.name,
});

/**
 * Bystanders, the fallen and those still to come take one line, unless there is more to say.
 * @param {FighterView} fighter
 */
export const isBrief = ({ status, part }) => status !== "standing" || part !== "fights";

/**
 * @param {FighterView} fighter
 * @param {{ range?: Child, plan?: Child, badges?: Child }} [own] What the referee's rows add.
 */
export function facts(fighter, { range, plan, badges } = {}) {
  const { name, status, state, hidden, gun, wounds, conditions } = fighter;
  const standing = status === "standing";
  const where = whereabouts(plan ? { ...fighter, going_to: null } : fighter);
  const ailing = [
    status !== "dead" && wounds.map((words) => [h("span.wound", words), " "]),
    busyWith(fighter).map((words) => [h("span.condition", words), " "]),
    conditions.map((each) => [condition(each), " "]),
  ];
  const brief = isBrief(fighter);
  const top = [
    h("b.name", name),
    state && h("span.badge.fallen", state),
    standing && partWords(fighter) && h("span.part-word", partWords(fighter)),
    hidden && h("span.badge", "hidden"),
    badges,
    h("span.aside", brief ? where && h("span", where) : gun && inHand(gun), range),
  ];
  const below = [!brief && where && h("span.where", where), plan, ailing];
  const topLine = h("span.top-line", h("span.named", spaced(top)), health(fighter));
  return [topLine, " ", h("span.said", spaced(below))];
}

/**
 * Spaces cost nothing in a flex box, and keep words apart for a screen reader.
 * @param {Child[]} parts
 */
const spaced = (parts) => parts.flat().map((each) => each && [each, " "]);

/** @param {FighterView} fighter */
const whereabouts = ({ place, at, status, going_to: goal }) =>
  place ?? (at && (goal && status === "standing" ? `on the way to ${goal}` : "in the open"));

/** @param {FighterView} fighter */
const partWords = ({ part, arrives }) =>
  part === "arrives" ? `in round ${arrives}` : part === "waits" && part;

/** @param {FighterView} fighter */
const busyWith = ({ fleeing, watching, holds, rides }) =>
  [
    fleeing && "running for it",
    watching && `watches ${watching}`,
    holds && `holds ${holds}`,
    rides && `rides ${rides}`,
  ].filter(Boolean);

/** @param {FighterView["conditions"][number]} given */
function condition({ text, rounds, secret }) {
  return h(
    "span.condition",
    { class: secret && "secret" },
    text,
    rounds && ` (${rounds})`,
    secret && ", secret",
  );
}

/** @param {NonNullable<FighterView["gun"]>} gun */
function inHand({ name, drawn, loaded, holds, second }) {
  const props = { class: !drawn && "holstered", title: drawn ? null : "Not drawn" };
  return h(
    "span.gun",
    props,
    h("span", name),
    " ",
    loaded !== null && holds !== null && cartridges(loaded, holds),
    second && [" + ", cartridges(...second)],
  );
}

/**
 * @param {number} loaded
 * @param {number} holds
 */
function cartridges(loaded, holds) {
  const props = {
    role: "img",
    "aria-label": `${loaded} of ${holds} loaded`,
    class: !loaded && "empty",
  };
  const pips = () =>
    Array.from({ length: holds }, (_, n) => h("i", { class: n >= loaded && "spent" }));
  return h("span.cartridges", props, holds > MOST_PIPS ? [h("i"), loaded] : pips());
}

/** @param {FighterView} fighter */
function health({ hp, max_hp: full }) {
  if (hp == null || !full) return null;
  const style = { "--left": `${Math.round((100 * Math.max(0, hp)) / full)}%` };
  return h(
    "span.hp",
    { style, class: hp < full && "hurt" },
    h("span.unseen", "hp "),
    hp,
    h("small", `/${full}`),
  );
}
