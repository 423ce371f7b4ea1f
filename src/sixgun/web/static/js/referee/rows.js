// The referee's rows: each fighter with what he will do, and the ways to select or rule on him.

import { card, cardProps, cast, facts, isBrief } from "../fight/cast.js";
import { face } from "../fight/face.js";
import { marksOf, waitedFor } from "../fight/view.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { dotted } from "../lib/words.js";
import { openAddPeople } from "./menus.js";
import { ruleOn } from "./rulings.js";
import { isTarget, namesOf, picked, tapFighter, toggle } from "./selection.js";
import { sightOfSelected } from "./stage.js";

/**
 * @import { FighterView } from "api"
 * @import { Refereeing } from "../fight/view.js"
 */

/** @param {Refereeing} view */
export function rows(view) {
  const { scene, fighters, referee } = view;
  const ended = scene.phase === "ended";
  const title = ended ? "Add to the roster" : scene.begun ? "Add a latecomer" : "Add people";
  const atRest = {
    row: /** @type {typeof card} */ (fighter, classes) =>
      card(fighter, classes, ruleButton(fighter)),
  };
  const inPlay = {
    row: /** @type {typeof card} */ (fighter, classes) => row(view, fighter, classes),
    heading,
  };
  return h(
    "section.people",
    h("h2.unseen", "The fighters"),
    fighters.length === 0 && h("p.quiet", "Nobody yet."),
    cast(fighters, ended ? atRest : inPlay),
    button(["+ ", title], () => openAddPeople(title), { class: "quiet add", "aria-label": title }),
    referee.offstage.length > 0 &&
      h(
        "details.elsewhere",
        { open: ended },
        h("summary", `Elsewhere (${referee.offstage.length})`),
        cast(referee.offstage, atRest),
      ),
  );
}

/**
 * @param {string} side
 * @param {FighterView[]} members
 */
function heading(side, members) {
  const standing = members.filter(({ status }) => status === "standing");
  const names = namesOf(standing.length > 0 ? standing : members);
  const all = names.every((name) => picked.fighters.has(name));
  const props = { "aria-label": `Select ${side}`, "aria-pressed": String(all) };
  return button([side, h("small", all ? "none" : "all")], () => toggle(names), props);
}

/** @param {FighterView} fighter */
const ruleButton = ({ name }) =>
  button("⋯", () => ruleOn(name), {
    class: "rule",
    "aria-label": `Rule on ${name}`,
    title: "Rule",
  });

/**
 * @param {Refereeing} view
 * @param {FighterView} fighter
 * @param {string[]} classes
 */
function row(view, fighter, classes) {
  const { name, real_dice: real } = fighter;
  const on = picked.fighters.has(name);
  const box = {
    type: "checkbox",
    checked: on,
    "aria-label": `Select ${name}`,
    onchange: () => toggle([name]),
  };
  const own = {
    range: !on && !fighter.state && fighter.part !== "arrives" && range(view, name),
    plan: plan(view, fighter),
    badges: [
      view.referee.seated.includes(name) && icon("seat", "on a phone"),
      real && icon("die-face", "real dice"),
    ],
  };
  const state = [on ? "selected" : "", isTarget(view, fighter) ? "target" : ""];
  return h(
    "div.card.handled",
    cardProps(fighter, [...classes, ...state]),
    h("label.pick", h("input", box), face(fighter)),
    button(facts(fighter, own), () => tapFighter(view, name), { class: "who" }),
    ruleButton(fighter),
  );
}

/** @type {(kind: string, words: string) => ReturnType<typeof h>} */
const icon = (kind, words) =>
  h("span.icon", { class: kind, title: words }, h("span.unseen", words));

/**
 * How he looks from where the selected fighter stands.
 * @param {Refereeing} view
 * @param {string} name
 */
function range(view, name) {
  const sight = sightOfSelected(view)?.[name];
  if (!sight) return null;
  const words = dotted(sight.yards && `${sight.yards} yd`, sight.cover && `cover ${sight.cover}`);
  return sight.seen ? words && h("span.range.in-sight", words) : h("span.range", "out of sight");
}

/**
 * What he will do; or, in the middle of a round, his place in its order.
 * @param {Refereeing} view
 * @param {FighterView} fighter
 */
function plan(view, fighter) {
  const { scene, referee } = view;
  const { name } = fighter;
  if (scene.phase === "resolving") {
    const groups = marksOf(view, "order").flatMap((mark) => mark.groups);
    const own = groups.find(({ fighters }) => fighters.some((each) => each.name === name));
    return own && h("span.plan", `First Shot ${own.total}`);
  }
  const planned = referee.plans[name];
  if (!planned || scene.stage === "duel" || (isBrief(fighter) && !planned.chosen)) return null;
  const choosing = referee.seated.includes(name) && waitedFor(scene).includes(name);
  const words = choosing ? "choosing…" : planned.brief;
  return (
    words && h("span.plan", { class: planned.chosen ? "chosen" : choosing && "awaited" }, words)
  );
}
