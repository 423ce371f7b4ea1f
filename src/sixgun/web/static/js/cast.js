// The fighters, side by side, each with a figure that shows the wounds.

import { h } from "./lib/dom.js";
import { figure } from "./pictures/figure.js";

/** `extra(fighter)` adds to a card. */
export function cast(view, fighters, extra) {
  const sides = new Map();
  for (const fighter of fighters) {
    const alone = fighters.every(({ name, side }) => side !== fighter.side || name === side);
    const side = alone ? "" : fighter.side;
    sides.set(side, [...(sides.get(side) ?? []), fighter]);
  }
  const item = (fighter) => h("li", { key: fighter.name }, card(view, fighter, extra));
  // Without a heading of their own, loners would seem to belong to the side above them.
  const heading = (side) => side || (sides.size > 1 && "On their own");
  return [...sides].map(([side, members]) =>
    h(
      "div.side",
      { key: side },
      heading(side) && h("h3", heading(side)),
      h("ul.cast", members.map(item)),
    ),
  );
}

export function card(view, fighter, extra) {
  const { name, status, condition, hp, max_hp: full } = fighter;
  const health = { min: 0, max: full, value: hp, "aria-label": `${name}'s hit points` };
  return h(
    "div.card",
    { class: status, "data-fighter": name },
    figure(fighter, hitsOn(view, name)),
    h(
      "div.who",
      h("p.name", h("b", name), badges(fighter)),
      h("p.condition", condition),
      full > 0 && h("meter", health),
    ),
    extra?.(fighter),
  );
}

function badges({ status, hidden, player }) {
  const badge = (word, kind) => [" ", h("span.badge", { class: kind }, word)];
  return [
    status !== "standing" && badge(status, "fallen"),
    hidden && badge("hidden"),
    player && badge("player"),
  ];
}

/** Where each hit of this scene landed. Once it is over, only lasting harm is drawn. */
export function hitsOn(view, name) {
  if (view.scene?.phase === "ended") return [];
  return view.story
    .flatMap(({ told }) => told)
    .filter(({ shape, facts }) => shape === "harm" && facts.name === name)
    .map(({ facts }) => facts.location ?? "hat");
}
