// Choosing what to play: a prepared scene, an empty street, an example or a file.

import { face } from "../fight/face.js";
import { post, send } from "../lib/app.js";
import { button, filePicker, folded, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { fetched } from "../lib/fetched.js";
import { openPrepare } from "./prepare.js";
import { inBrief, play, USUAL } from "./shelf.js";
import { latest } from "./stage.js";

/** @import { Example, GameOffered, GameView, Shelf } from "api" */

const MOST_OFFERED = 12;
const ONE_GAME = "A campaign keeps to one game. For the other, start a new one under Campaigns.";
/** @type {Record<string, string>} */
const GAMES = {
  odd: "Mexican standoffs and quick-draw duels",
  arizona: "First Shot gunfights and wounds, for OD&D",
};

/** @param {GameView} view */
export function nextScene(view) {
  const all = /** @type {GameOffered[]} */ (fetched("referee/games").value ?? []);
  const games = all.filter(({ rules }) => (view.rules ?? rules) === rules);
  const shelved = fromTheShelf(view);
  /** @param {File} file */
  const upload = (file) => post("referee/scene-file", { body: file, query: { name: file.name } });
  return h(
    "div.stack.next-scene",
    h(
      "div.games",
      shelved,
      games.map((game) => scenesOf(game, Boolean(view.rules), Boolean(shelved))),
    ),
    filePicker("Open a scene file", upload),
    view.rules && h("p.quiet", ONE_GAME),
  );
}

/** @param {GameView} view */
function fromTheShelf(view) {
  const scenes = /** @type {Shelf | undefined} */ (latest("shelf").value)?.scenes ?? [];
  const offered = scenes.slice(0, MOST_OFFERED).map((each) =>
    button([each.name, h("small", inBrief(each))], () => play(view, each.name), {
      key: each.name,
      class: "scene",
    }),
  );
  const all = scenes.length > MOST_OFFERED ? `All ${scenes.length} on the shelf` : "Open the shelf";
  return (
    scenes.length > 0 &&
    panel(
      "On the shelf",
      offered,
      button(all, () => openPrepare("Shelf")),
    )
  );
}

/**
 * @param {GameOffered} game
 * @param {boolean} chosen
 * @param {boolean} hasHerOwn Then the examples are folded away.
 */
function scenesOf({ rules, title, examples }, chosen, hasHerOwn) {
  const street = ["An empty street", h("small", "Bring your own people")];
  const later = ["Prepare a scene", h("small", "Keep it on the shelf, to play later")];
  return panel(
    chosen ? "The next scene" : title,
    !chosen && h("p.quiet", GAMES[rules]),
    button(street, () => send({ do: "open_street", rules }, { do: "set_scene", values: USUAL }), {
      class: "scene street",
      "aria-label": `An empty street: ${title}`,
    }),
    button(later, () => openPrepare("Shelf", rules), {
      class: "scene street",
      "aria-label": `Prepare a scene: ${title}`,
    }),
    hasHerOwn
      ? folded("The examples", h("div.stack", examples.map(example)))
      : examples.map(example),
  );
}

/** @param {Example} given */
function example({ name, title, about, has_dice: hasDice, cast }) {
  /** @param {boolean} written */
  const open = (written) => post("referee/example", { query: { name, written_dice: written } });
  const said = [
    h(
      "span.billing",
      cast.map((each) => face(each)),
    ),
    title,
    about && h("small", about),
    hasDice && h("small", "With the post's own dice"),
  ];
  return h(
    "div.example",
    { key: name },
    button(said, () => open(true), { class: "scene" }),
    hasDice &&
      button("New dice", () => open(false), {
        "aria-label": `With new dice, or your own: ${name}`,
      }),
  );
}
