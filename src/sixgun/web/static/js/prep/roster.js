// The roster: the player characters and the NPCs whom the campaign keeps.

import { pageState, send } from "../lib/app.js";
import { button, folded, part } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { dotted } from "../lib/words.js";
import { conditionForm } from "../referee/calls.js";
import { fighterEditor, lookUp } from "./fighter.js";
import { addPeople } from "./people.js";
import { Followed } from "./renaming.js";
import { inPlay, isOpen, latest } from "./stage.js";

/** @import { FighterInFull, GameView, OnTheRoster } from "api" */

/** Of a scene's keys and of the rulings, these last from one scene to the next. */
const KEPT = ["side", "status", "hp", "str", "crippled"];

const unfolded = pageState(/** @type {Followed<FighterInFull>} */ (new Followed("")));

/** @param {GameView} view */
export function roster(view) {
  const kept = latest("roster").value ?? [];
  const { fighter } = lookUp(view, unfolded.now);
  const open = [unfolded.now.name, fighter?.name].find((name) => kept.some((k) => k.name === name));
  const busy = "While a scene is open, people are added to it: tick Keep for later scenes.";
  return [
    h(
      "p.quiet",
      "These go from scene to scene, wounds and all. A change here is a ruling, which Undo takes back.",
    ),
    h(
      "ul.shelf",
      kept.map((each) => row(view, each, each.name === open)),
    ),
    isOpen(view) ? h("p.quiet", busy) : part("Add to the roster", addPeople(inPlay(view))),
  ];
}

/**
 * @param {GameView} view
 * @param {OnTheRoster} kept
 * @param {boolean} open
 */
function row(view, { name, player, condition, in_play: playing, own_notes: ownNotes }, open) {
  const props = { "aria-label": `Edit: ${name}`, "aria-expanded": String(open) };
  return h(
    "li.stack",
    h(
      "div.row.entry",
      h(
        "p",
        h("b", name),
        h(
          "small",
          dotted(player ? "player character" : "kept", condition, playing && "in this scene"),
        ),
      ),
      button("Edit", () => unfolded.set(new Followed(open ? "" : name)), props),
    ),
    open && [
      editor(view),
      ownNotes && h("p.written", h("small.quiet", "The player's own notes: "), ownNotes),
      !playing &&
        h(
          "div.row",
          button(`Retire ${name}`, () => send({ do: "retire", fighter: name, for_good: true })),
        ),
    ],
  );
}

/** @param {GameView} view */
function editor(view) {
  const followed = unfolded.now;
  const [{ fighter, stale }, forms] = [lookUp(view, followed), latest("forms").value];
  if (!fighter || !forms) return null;
  const ofAScene = [...forms.part, ...fighter.rulings].filter((key) => !KEPT.includes(key));
  const fields = fighter.fields.filter(({ key }) => !ofAScene.includes(key));
  return [
    fighterEditor(inPlay(view), [fighter], { fields, where: "roster", stale, followed }),
    folded("Conditions", conditionForm([fighter], false, send)),
  ];
}
