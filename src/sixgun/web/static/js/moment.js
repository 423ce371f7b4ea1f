// Where the scene stands, and whom it is waiting for.

import { capital, listed } from "./controls.js";

const MOST_LISTED = 4;

export function momentName(view) {
  const { phase, stage, moment, seems_over: seemsOver } = view.scene;
  if (phase === "ended") return "Between scenes";
  if (seemsOver) return view.referee ? "The fight is over" : "The fight seems over";
  if (lacksAnEnemy(view)) return "Setting the scene";
  return stage === "fight" ? capital(moment) : `The ${stage}`;
}

export function lacksAnEnemy({ scene, fighters }) {
  const sides = new Set(fighters.map(({ side }) => side));
  return !scene.begun && scene.stage === "fight" && sides.size < 2;
}

/** With nobody in sight to fight, a player may still choose, but is not asked to. */
export const isLull = (view) => view.scene.seems_over || lacksAnEnemy(view);

/** The same, as the referee must work it out: he sees the hidden too. */
export function isLullForPlayers({ scene, fighters, referee }) {
  const inSight = fighters.filter(({ hidden }) => !hidden);
  return scene.seems_over || referee.over_to_players || lacksAnEnemy({ scene, fighters: inSight });
}

/** Those whose dice or choices are wanted. */
export function waitingFor(view) {
  if (view.asks.length > 0) return [...new Set(view.asks.map(({ fighter }) => fighter))];
  if (isLull(view)) return [];
  return view.fighters.filter(({ waiting }) => waiting).map(({ name }) => name);
}

export function someNames(names) {
  if (names.length <= MOST_LISTED) return listed(names);
  const first = names.slice(0, MOST_LISTED - 1);
  return listed([...first, `${names.length - first.length} others`]);
}
