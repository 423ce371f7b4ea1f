// A prepared scene's odds, against the party as it stands, and the changes that make it fairer.

import { redraw, send } from "../lib/app.js";
import { button, oneOf, table } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { fetched } from "../lib/fetched.js";
import { capital, percent } from "../lib/words.js";
import { latest, version } from "./stage.js";

/**
 * @import { EditShelved, FairerOffer } from "api"
 * @typedef {(typeof AIMS)[number]} Aim
 */

const SECONDS = 120;
const AIMS = /** @type {const} */ (["easy", "even", "deadly"]);

/** @type {Map<string, Aim | null>} The scenes whose offers are unfolded. */
const aims = new Map();

/** @param {string} name */
export function preparedOdds(name) {
  const asked = { name, rough: true };
  const { value, error, stale } = fetched("referee/shelf/odds", version(), asked, SECONDS);
  const words = stale ? "Working them out…" : (error ?? String(value?.summary));
  const unfold = () => {
    if (!aims.delete(name)) aims.set(name, null);
    redraw();
  };
  return h(
    "div.stack.fairer",
    h(
      "p.prepared-odds",
      h("b", "Odds"),
      " ",
      h("span", { class: (stale || error) && "quiet" }, words),
    ),
    !error &&
      h("div.row", button("Make it fairer", unfold, { "aria-expanded": String(aims.has(name)) })),
    !error && aims.has(name) && fairer(name),
  );
}

/** @param {string} name */
function fairer(name) {
  const aim = aims.get(name);
  const options = AIMS.map((value) => ({ value, label: capital(value) }));
  const choose = (/** @type {Aim} */ chosen) => aims.set(name, chosen) && redraw();
  const found = aim && fetched("referee/shelf/fairer", version(), { name, aim }, SECONDS);
  const shown = found && !found.stale && !found.error && found.value;
  const undo = latest("shelf/scene", { name }).value?.undo;
  const offers = shown ? shown.offers.map((each) => offer(name, each)) : [];
  return [
    oneOf("For the party, make it", `aim of ${name}`, options, aim, choose, { class: "chips" }),
    found && !shown && h("p.quiet", (!found.stale && found.error) || "Trying small changes…"),
    shown && [
      h("p", shown.summary),
      table(["", "They win", "One dies"], offers, { class: "chances" }),
      h("p.quiet", h("small", shown.method)),
    ],
    undo &&
      h(
        "div.row",
        button(["Undo", h("small", undo)], () => send({ do: "undo_shelved", name })),
      ),
  ];
}

/**
 * @param {string} name
 * @param {FairerOffer} offered
 */
function offer(name, { words, wins, death, commands }) {
  const edits = /** @type {EditShelved["commands"]} */ (commands);
  const make = () => send({ do: "edit_shelved", name, commands: edits });
  return [edits.length > 0 ? button(words, make) : words, percent(wins), percent(death)];
}
