// Where the scene stands, and whom it is waiting for.

import { listed } from "./lib/words.js";

const MOST_LISTED = 4;

export const momentName = (view) => view.scene.heading;

export const isLull = (view) => view.scene.lull;

export const waitingFor = (view) => view.scene?.awaited ?? [];

export function someNames(names) {
  if (names.length <= MOST_LISTED) return listed(names);
  const first = names.slice(0, MOST_LISTED - 1);
  return listed([...first, `${names.length - first.length} others`]);
}
