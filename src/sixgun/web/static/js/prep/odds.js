// A prepared scene's odds, against the party as it stands.

import { h } from "../lib/dom.js";
import { fetched } from "../lib/fetched.js";
import { version } from "./stage.js";

const SECONDS = 120;

/** @param {string} name */
export function preparedOdds(name) {
  const { value, error, stale } = fetched(
    "referee/shelf/odds",
    version(),
    { name, rough: true },
    SECONDS,
  );
  const words = stale ? "Working them out…" : (error ?? String(value?.summary));
  return h(
    "p.prepared-odds",
    h("b", "Odds"),
    " ",
    h("span", { class: (stale || error) && "quiet" }, words),
  );
}
