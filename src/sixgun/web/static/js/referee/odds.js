// The odds beside the scene. They arrive when they are ready, and nothing waits for them.

import { panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { fetched } from "../lib/fetched.js";

const MOST_SHOWN = 12;
const FATES = {
  shot: "Shot in the standoff",
  out: "Ends up out of the fight",
  crippled: "Lives, with a crippled limb",
  dead: "Ends up dead",
};

let settledAt = null;

export function odds({ scene, fighters, referee }) {
  if (scene.phase === "ended" || fighters.length < 2 || referee.over) return null;
  // In the middle of a round the figures from its start stay up.
  if (scene.phase === "choosing" || settledAt === null) settledAt = referee.step;
  const { value, error, stale } = fetched("referee/odds", settledAt, undefined, 120);
  const sameCast = value && Object.keys(value.fighters).length === fighters.length;
  const content =
    value && (sameCast || !stale)
      ? figures(value, fighters, stale)
      : h("p.quiet", error ?? "Working them out…");
  return panel("The odds", h("div.odds", { "aria-busy": String(stale) }, content));
}

function figures(chances, fighters, stale) {
  const { summary, duel, sides, no_winner: noWinner, method } = chances;
  const standing = fighters.filter(({ status }) => status === "standing");
  return [
    h("p.summary", summary),
    duel && bars("Wins the duel", duelRows(duel)),
    bars("Last side standing", [...Object.entries(sides), ["No winner", noWinner]]),
    fates(chances, standing),
    h("p.quiet", h("small", stale ? "Working them out again…" : method)),
  ];
}

function duelRows({ wins, both, fumble }) {
  return [...Object.entries(wins), ["Both hit", both], ["Both fumble", fumble]];
}

function fates(chances, standing) {
  const playersFirst = [...standing].sort((one, other) => other.player - one.player);
  return Object.entries(FATES).map(([fate, title]) => {
    const rows = playersFirst
      .map(({ name }) => [name, chances.fighters[name]?.[fate]])
      .filter(([, chance]) => chance);
    return rows.length > 0 && bars(title, rows, "grim");
  });
}

function bars(title, rows, kind) {
  const more = rows.length - MOST_SHOWN;
  return h(
    "table.bars",
    { class: kind },
    h("caption", title),
    h("tbody", rows.slice(0, MOST_SHOWN).map(bar)),
    more > 0 && h("tfoot", h("tr", h("td", { colspan: 3 }, h("small", `…and ${more} more`)))),
  );
}

function bar([name, { p, margin }]) {
  const within = margin ? ` ±${Math.max(0.1, 100 * margin).toFixed(1)}` : " exact";
  return h(
    "tr",
    h("th", { scope: "row" }, name),
    h("td", h("meter", { value: p, "aria-hidden": "true" })),
    h("td", percent(p), h("small", within)),
  );
}

/** What can happen is never shown as 0%, nor what can fail as 100%. */
function percent(p) {
  const whole = Math.round(100 * p);
  if (whole === 0 && p > 1e-9) return "<1%";
  if (whole === 100 && p < 1 - 1e-9) return ">99%";
  return `${whole}%`;
}
