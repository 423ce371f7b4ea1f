// The odds beside the scene. They arrive when they are ready, and nothing waits for them.

import { panel } from "../controls.js";
import { h } from "../dom.js";
import { fetched } from "./fetched.js";

const MOST_SHOWN = 24;
let settledAt = null;

export function odds({ scene, fighters, referee }) {
  if (scene.phase === "ended" || fighters.length < 2 || referee.over) return null;
  // In the middle of a round the figures from its start stay up.
  if (scene.phase === "choosing" || settledAt === null) settledAt = referee.step;
  const { value, error, stale } = fetched("referee/odds", settledAt);
  const standing = fighters.filter(({ name, status }) => status === "standing" && value?.fighters[name]);
  return panel("The odds", h("div.odds", { "aria-busy": String(stale) },
    !value ? h("p.quiet", error ?? "Working them out…") : [
      h("p.summary", value.summary),
      value.duel && bars("Wins the duel", [
        ...Object.entries(value.duel.wins), ["Both hit", value.duel.both], ["Both fumble", value.duel.fumble],
      ]),
      bars("Last side standing", [...Object.entries(value.sides), ["No winner", value.no_winner]]),
      bars("Ends up out of the fight", standing.map(({ name }) => [name, value.fighters[name].out]), "grim"),
      bars("Ends up dead", standing.map(({ name }) => [name, value.fighters[name].dead]), "grim"),
      h("p.quiet", h("small", stale ? "Working them out again…" : value.method)),
    ]));
}

function bars(title, rows, kind) {
  return h("table.bars", { class: kind }, h("caption", title),
    h("tbody", rows.slice(0, MOST_SHOWN).map(([name, { p, margin }]) => h("tr",
      h("th", { scope: "row" }, name),
      h("td", h("meter", { value: p, "aria-hidden": "true" })),
      h("td", `${Math.round(100 * p)}%`, h("small", margin ? ` ±${Math.max(0.1, 100 * margin).toFixed(1)}` : " exact"))))));
}
