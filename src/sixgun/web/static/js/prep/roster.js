// The roster: the player characters and the NPCs whom the campaign keeps.

import { redraw, send } from "../lib/app.js";
import { button, part } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { dotted } from "../lib/words.js";
import { fighterForm } from "./fighter.js";
import { addPeople } from "./people.js";
import { called } from "./renaming.js";
import { inPlay, isOpen, latest } from "./stage.js";

/** @import { GameView, OnTheRoster } from "api" */

let unfolded = "";

/** @param {string} name */
function unfold(name) {
  unfolded = name;
  redraw();
}

/** @param {GameView} view */
export function roster(view) {
  const kept = /** @type {OnTheRoster[]} */ (latest("roster").value ?? []);
  const busy = "While a scene is open, people are added to it: tick Keep for later scenes.";
  return [
    h(
      "p.quiet",
      "These go from scene to scene, wounds and all. A change here is a ruling, which Undo takes back.",
    ),
    h(
      "ul.shelf",
      kept.map((each) => row(view, each, each === called(kept, unfolded))),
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
      button("Edit", () => unfold(open ? "" : name), props),
    ),
    open && [
      fighterForm(inPlay(view), unfolded, {
        onrenamed: (from, to) => unfolded === from && unfold(to),
      }),
      ownNotes && h("p.written", h("small.quiet", "The player's own notes: "), ownNotes),
      !playing &&
        h(
          "div.row",
          button(`Retire ${name}`, () => send({ do: "retire", fighter: name })),
        ),
    ],
  );
}
