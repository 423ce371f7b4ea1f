// The shelf: prepared scenes to play, edit, copy, order, share and delete.

import { allTaken, get, ifTaken, post, redraw, send } from "../lib/app.js";
import { button, filePicker, folded, saveAs, submit } from "../lib/controls.js";
import { closeDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { fetched } from "../lib/fetched.js";
import { formOf } from "../lib/form.js";
import { counted, dotted } from "../lib/words.js";
import { preparedOdds } from "./odds.js";
import { openPaper } from "./paper.js";
import { Followed } from "./renaming.js";
import { sendIn } from "./send-in.js";
import { isOpen, latest } from "./stage.js";

/**
 * @import { GameOffered, GameView, OnTheShelf } from "api"
 * @typedef {(name: string) => unknown} Edit
 */

/** How a scene that is made on the pages begins. */
export const USUAL = { opening: "calm", tactics: "sensible", morale: true };

const state = { unfolded: /** @type {Followed<OnTheShelf>} */ (new Followed("")), ending: "" };

/** @param {Partial<typeof state>} changes */
function change(changes) {
  Object.assign(state, changes);
  redraw();
}

/** @param {OnTheShelf} scene */
export const inBrief = ({ npcs, places, opening, has_dice: hasDice }) =>
  dotted(
    counted(npcs, "NPC"),
    places && counted(places, "place"),
    opening !== "fight" && opening,
    hasDice && "dice already rolled",
  );

/**
 * @param {GameView} view
 * @param {string} name
 */
export async function play(view, name) {
  const ending = isOpen(view) ? [{ do: /** @type {const} */ ("end_scene") }] : [];
  if (await send(...ending, { do: "open_shelved", name })) closeDialog();
  change({ ending: "" });
}

/**
 * @param {GameView} view
 * @param {Edit} edit
 * @param {string} [game]
 */
export function shelf(view, edit, game) {
  const { scenes = [], bin = [] } = latest("shelf").value ?? {};
  const games = fetched("referee/games").value ?? [];
  const form = formOf("new scene", { start: { name: "", rules: game ?? games[0]?.rules } });
  const rules = view.rules ?? form.values.rules;
  const unfolded = state.unfolded.seen(scenes.find(({ name }) => name === state.unfolded.name));
  const examples = games.find((each) => each.rules === rules)?.examples ?? [];
  /** @param {File} file */
  const upload = (file) => post("referee/shelf/file", { body: file, query: { name: file.name } });
  return [
    newScene(view, games, edit),
    scenes.length === 0 &&
      h(
        "p.quiet",
        "Nothing is on the shelf yet. Players see nothing of what you prepare, and Undo never takes it back.",
      ),
    h(
      "ol.shelf",
      scenes.map((each, n) => row(view, scenes, n, each.name === unfolded?.name, edit)),
    ),
    filePicker("Add a scene file", upload),
    folded(
      "Start from an example",
      h(
        "div.row",
        examples.map(({ name, title }) =>
          button(title, () => post("referee/shelf/example", { query: { name } }), { key: name }),
        ),
      ),
    ),
    bin.length > 0 &&
      folded(
        "Deleted scenes",
        h(
          "ul.shelf",
          bin.map((each, n) => deleted(each, bin.slice(0, n))),
        ),
      ),
  ];
}

/**
 * @param {GameView} view
 * @param {GameOffered[]} games
 * @param {Edit} edit
 */
function newScene(view, games, edit) {
  const form = formOf("new scene");
  const [name, rules] = [form.values.name.trim(), view.rules ?? form.values.rules];
  /** @param {{ name: string, scene?: Record<string, unknown> }} given */
  const shelve = (given) =>
    ifTaken(send({ do: "shelve_scene", ...given, new: true }), () => form.discard());
  const { morale, ...usual } = USUAL;
  const scene = { rules, title: name || "?", ...usual, house: { morale } };
  const onsubmit = async () => (await shelve({ name, scene })) && edit(name);
  const words = games.map((each) => [each.rules, each.title]);
  return form.draw(
    { class: "row", onsubmit },
    form.box({ key: "name", label: "Name of a new scene, which players see as its title" }),
    !view.rules &&
      words.length > 0 &&
      form.box({ key: "rules", label: "Game", kind: "word", words }),
    submit("Prepare it", { class: "primary" }),
    isOpen(view) &&
      button("Shelve the open scene", () => shelve({ name: name || (view.scene?.title ?? "") })),
  );
}

/**
 * @param {GameView} view
 * @param {OnTheShelf[]} scenes
 * @param {number} nth
 * @param {boolean} unfolded
 * @param {Edit} edit
 */
function row(view, scenes, nth, unfolded, edit) {
  const scene = scenes[nth];
  const followed = unfolded ? state.unfolded : new Followed(scene.name);
  const interrupts =
    isOpen(view) && (view.scene?.begun || view.fighters.some(({ player }) => !player));
  /**
   * The click that does this may also have left the box with a new name in it.
   * @type {(label: string, act: (name: string) => unknown, props?: object) => ReturnType<typeof button>}
   */
  const action = (label, act, props) =>
    button(label, async () => (!followed.renaming || (await allTaken())) && act(followed.name), {
      "aria-label": `${label}: ${scene.name}`,
      ...props,
    });
  /** @param {number} to */
  const move = (to) => (/** @type {string} */ name) => send({ do: "move_shelved", name, to });
  const form = formOf(`name of ${followed.name}`, {
    stored: { name: scene.name },
    stale: followed.renaming,
    eachBox: true,
    save: ({ name: to }) =>
      followed.rename(form, to, scenes, send({ do: "rename_shelved", name: followed.name, to })),
  });
  return h(
    "li.stack",
    { key: form.id },
    h(
      "div.row.entry",
      h(
        "p",
        { "data-mark": form.unsaved && !unfolded && "not saved" },
        h("b", scene.name),
        h("small", inBrief(scene)),
      ),
      action("Play", (name) => (interrupts ? change({ ending: name }) : play(view, name))),
      action("Edit", edit),
      action("More", (name) => change({ unfolded: new Followed(unfolded ? "" : name) }), {
        "aria-expanded": String(unfolded),
      }),
    ),
    sendIn(view, scene),
    interrupts &&
      state.ending === scene.name &&
      h(
        "div.row.entry",
        h("p", { role: "alert" }, `“${view.scene?.title}” is still open.`),
        button("End it, and play this", () => play(view, scene.name), { class: "primary" }),
        button("Not now", () => change({ ending: "" })),
      ),
    unfolded &&
      form.draw(
        {},
        preparedOdds(scene.name),
        form.box({ key: "name", label: "Name on the shelf" }),
        h(
          "div.row",
          action("Earlier", move(nth), { disabled: nth === 0 }),
          action("Later", move(nth + 2), { disabled: nth === scenes.length - 1 }),
          action("Copy", (name) => send({ do: "copy_shelved", name })),
          action("Download", download),
          action("Print", openPaper),
          action("Delete", (name) => send({ do: "delete_shelved", name })),
        ),
      ),
  );
}

/** @param {string} name */
async function download(name) {
  const text = await get("referee/shelf/file", { query: { name } });
  if (text) saveAs(`${name}.toml`, text);
}

/**
 * @param {OnTheShelf} scene
 * @param {OnTheShelf[]} later Those deleted since.
 */
function deleted(scene, later) {
  const { name } = scene;
  const back = later.filter((each) => each.name === name).length;
  const restore = () => send({ do: "restore_shelved", name, back });
  return h(
    "li.row.entry",
    h("p", h("b", name), h("small", inBrief(scene))),
    button("Bring back", restore, { "aria-label": `Bring back: ${name}` }),
  );
}
