// The odds: one sentence, until it is opened. They come when they are ready, and nothing waits.

import { bySide } from "../fight/view.js";
import { pageState } from "../lib/app.js";
import { button, oneOf, table } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { fetched } from "../lib/fetched.js";
import { counted, percent } from "../lib/words.js";
import { openForScene } from "./view.js";

/**
 * @import { Refereeing } from "../fight/view.js"
 * @import { Fetched } from "../lib/fetched.js"
 * @typedef {{ p: number, margin: number }} Chance
 * @typedef {[string, Chance]} Row
 * @typedef {object} Odds As `sixgun odds --json` gives them.
 * @property {string} summary
 * @property {string} method
 * @property {boolean} unfinished
 * @property {Record<string, Chance>} sides
 * @property {Chance} no_winner
 * @property {Record<string, Record<string, Chance>>} fighters
 * @property {{ wins: Record<string, Chance>, both: Chance, fumble: Chance }} [duel]
 */

const SECONDS = 120;
const HORIZONS = [0, 1, 2, 3, 5];
const FATES = {
  shot: "Shot in the standoff",
  out: "Out of the fight",
  crippled: "Crippled",
  dead: "Dead",
};

/**
 * There are none in the middle of a round, or with nobody to fight.
 * @param {Refereeing} view
 * @param {number} [rounds] How many more, if not to the end.
 * @returns {Fetched<Odds> | null}
 */
function oddsNow({ scene, fighters, referee }, rounds) {
  const able = fighters.filter(({ state, part }) => !state && ["fights", "waits"].includes(part));
  const noEnemy = scene.lull && bySide(able).size < 2;
  if (scene.phase !== "choosing" || scene.next === "add people" || noEnemy) return null;
  const now = fetched(
    "referee/odds",
    referee.step,
    { rough: true, ...(rounds ? { rounds } : {}) },
    SECONDS,
  );
  return /** @type {Fetched<Odds>} */ (now);
}

/** @param {Refereeing} view */
export function odds(view) {
  const now = oddsNow(view);
  if (!now && view.scene.phase !== "resolving") return null;
  const fresh = now && !now.stale && (now.error ?? now.value?.summary);
  const words = fresh || (now ? "Working them out…" : "They come again when this is played.");
  const label = [
    h("b", "Odds"),
    " ",
    h("span", { class: fresh && !now.error ? "summary" : "quiet" }, words),
    fresh && now.value?.unfinished && h("small.quiet", ` Sharpening: ${margin(now.value)}`),
  ];
  return h(
    "div.odds",
    { "aria-busy": String(Boolean(now?.stale)) },
    button(label, openOdds, { disabled: !now }),
  );
}

/** @param {Odds} chances */
function margin({ sides }) {
  return `±${Math.ceil(100 * Math.max(...Object.values(sides).map((each) => each.margin)))} points`;
}

function openOdds() {
  const rounds = pageState(0);
  const options = HORIZONS.map((value) => ({
    value,
    label: value ? counted(value, "round") : "The end",
  }));
  openForScene("The odds", (view) => {
    const now = oddsNow(view, rounds.now);
    if (!now) return h("p", "There are no odds just now.");
    const shown = !now.stale && !now.error && now.value;
    return [
      oneOf("After", "rounds", options, rounds.now, rounds.set, { class: "chips" }),
      shown
        ? figures(view, shown, rounds.now)
        : h("p.quiet.awaiting-odds", (!now.stale && now.error) || "Working them out…"),
    ];
  });
}

/**
 * @param {Refereeing} view
 * @param {Odds} chances
 * @param {number} rounds
 */
function figures(view, chances, rounds) {
  const { summary, duel, sides, no_winner: noWinner, method } = chances;
  return [
    h("p.lead", summary),
    duel &&
      bars("Wins the duel", [
        ...Object.entries(duel.wins),
        ["Both hit", duel.both],
        ["Both fumble", duel.fumble],
      ]),
    bars("Last side standing", [
      ...Object.entries(sides),
      [rounds ? "Not decided" : "No winner", noWinner],
    ]),
    fates(view, chances),
    h("p.quiet", h("small", method)),
  ];
}

/**
 * @param {string} title
 * @param {Row[]} rows
 */
function bars(title, rows) {
  const meter = (/** @type {number} */ p) => h("i.meter", { style: { "--left": `${100 * p}%` } });
  const body = rows.map(([name, { p }]) => [name, meter(p), percent(p)]);
  return table([], body, { class: "chances bars", caption: title });
}

/**
 * @param {Refereeing} view
 * @param {Odds} chances
 */
function fates({ fighters }, { fighters: of }) {
  const standing = fighters.filter(({ name, status }) => status === "standing" && name in of);
  const atRisk = standing.filter(({ name }) => Object.values(of[name]).some(({ p }) => p > 0));
  const columns = Object.entries(FATES).filter(([fate]) =>
    atRisk.some(({ name }) => of[name][fate]),
  );
  const body = atRisk.map(({ name }) => [
    name,
    ...columns.map(([fate]) => of[name][fate] && percent(of[name][fate].p)),
  ]);
  const headers = ["", ...columns.map(([, title]) => title)];
  const props = { class: "chances", caption: "What becomes of each" };
  return atRisk.length > 0 && table(headers, body, props);
}
