// The fighters, side by side, each with a figure that shows the wounds.

import { h } from "./dom.js";
import { figure } from "./pictures/figure.js";

/** `extra(fighter)` adds to a card. */
export function cast(view, fighters, extra) {
  const sides = new Map();
  for (const fighter of fighters) sides.set(fighter.side, [...sides.get(fighter.side) ?? [], fighter]);
  return [...sides].map(([side, members]) =>
    h("div.side", { key: side },
      members.some(({ name }) => name !== side) && h("h3", side),
      h("ul.cast", members.map((fighter) => h("li", { key: fighter.name }, card(view, fighter, extra))))));
}

export function card(view, fighter, extra) {
  const { name, status, condition, hp, max_hp: full } = fighter;
  return h("div.card", { class: status, "data-fighter": name },
    figure(fighter, hitsOn(view, name)),
    h("div.who",
      h("p.name", h("b", name),
        status !== "standing" && h("span.badge.fallen", status),
        fighter.hidden && h("span.badge", "hidden"),
        fighter.player && h("span.badge", "player")),
      h("p.condition", condition),
      full > 0 && h("meter", { min: 0, max: full, value: hp, "aria-label": `${name}'s hit points` })),
    extra?.(fighter));
}

/** Where each hit of this scene landed. Once it is over, only lasting harm is drawn. */
export function hitsOn(view, name) {
  if (view.scene?.phase === "ended") return [];
  return view.story
    .flatMap(({ told }) => told)
    .filter(({ shape, facts }) => shape === "harm" && facts.name === name)
    .map(({ facts }) => facts.location ?? "hat");
}

/** Those whose dice or choices are wanted. */
export function waitingFor(view) {
  const names = view.asks.length
    ? view.asks.map((ask) => ask.fighter)
    : view.fighters.filter((fighter) => fighter.waiting).map((fighter) => fighter.name);
  return [...new Set(names)];
}

export function momentName({ scene }) {
  if (scene.phase === "ended") return "Between scenes";
  return scene.stage === "fight" ? scene.moment.replace("round", "Round") : `The ${scene.stage}`;
}
