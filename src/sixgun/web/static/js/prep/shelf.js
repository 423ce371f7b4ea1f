// The shelf: prepared scenes to play, edit, copy, order, share and delete.

import { get, post, redraw, send } from "../lib/app.js";
import {
  button,
  filePicker,
  folded,
  form,
  input,
  labelled,
  saveAs,
  select,
  submit,
  withText,
} from "../lib/controls.js";
import { closeDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { fetched } from "../lib/fetched.js";
import { counted, dotted } from "../lib/words.js";
import { openEditor } from "./editor.js";
import { preparedOdds } from "./odds.js";
import { openPaper } from "./paper.js";
import { isOpen, latest, saved, savedAsTyped } from "./stage.js";

/** @import { GameOffered, GameView, OnTheShelf, Shelf } from "api" */

const state = { newName: "", game: "", unfolded: "", ending: "" };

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
 * @param {string} [game]
 */
export function shelf(view, game) {
  const { scenes = [], bin = [] } = /** @type {Shelf | undefined} */ (latest("shelf").value) ?? {};
  const games = /** @type {GameOffered[]} */ (fetched("referee/games").value ?? []);
  const rules = view.rules ?? (state.game || game || games[0]?.rules);
  const examples = games.find((each) => each.rules === rules)?.examples ?? [];
  /** @param {File} file */
  const upload = (file) => post("referee/shelf/file", { body: file, query: { name: file.name } });
  return [
    newScene(view, rules, games),
    scenes.length === 0 &&
      h(
        "p.quiet",
        "Nothing is on the shelf yet. Players see nothing of what you prepare, and Undo never takes it back.",
      ),
    h(
      "ol.shelf",
      scenes.map((each, n) => row(view, each, n, scenes.length)),
    ),
    filePicker("Add a scene file", upload, ".toml,.txt"),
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
 * @param {string} rules
 * @param {GameOffered[]} games
 */
function newScene(view, rules, games) {
  /** @param {{ name: string, scene?: Record<string, string> }} given */
  const shelve = async (given) => {
    const done = await send({ do: "shelve_scene", ...given, new: true });
    if (done) change({ newName: "" });
    return done;
  };
  const name = state.newName.trim();
  const onsubmit = async () =>
    (await shelve({ name, scene: { rules, title: name || "?" } })) && openEditor(name);
  const titles = games.map((each) => [each.rules, each.title]);
  return form(
    { class: "row", onsubmit },
    labelled(
      "Name of a new scene, which players see as its title",
      input({ value: state.newName, oninput: withText((newName) => change({ newName })) }),
    ),
    !view.rules &&
      titles.length > 0 &&
      labelled(
        "Game",
        select(titles, { value: rules, onchange: withText((game) => change({ game })) }),
      ),
    submit("Prepare it", { class: "primary" }),
    isOpen(view) &&
      button("Shelve the open scene", () => shelve({ name: name || (view.scene?.title ?? "") })),
  );
}

/**
 * @param {GameView} view
 * @param {OnTheShelf} scene
 * @param {number} nth
 * @param {number} count
 */
function row(view, scene, nth, count) {
  const { name } = scene;
  const unfolded = state.unfolded === name;
  const interrupts =
    isOpen(view) && (view.scene?.begun || view.fighters.some(({ player }) => !player));
  /** @type {(label: string, act: () => unknown, props?: object) => ReturnType<typeof button>} */
  const action = (label, act, props) =>
    button(label, act, { "aria-label": `${label}: ${name}`, ...props });
  /** @param {number} to */
  const move = (to) => send({ do: "move_shelved", name, to });
  const rename = withText(async (to) => {
    if (await saved(send({ do: "rename_shelved", name, to }))) change({ unfolded: to.trim() });
  });
  return h(
    "li.stack",
    { key: name },
    h(
      "div.row.entry",
      h("p", h("b", name), h("small", inBrief(scene))),
      action("Play", () => (interrupts ? change({ ending: name }) : play(view, name))),
      action("Edit", () => openEditor(name)),
      action("More", () => change({ unfolded: unfolded ? "" : name }), {
        "aria-expanded": String(unfolded),
      }),
    ),
    interrupts &&
      state.ending === name &&
      h(
        "div.row.entry",
        h("p", { role: "alert" }, `“${view.scene?.title}” is still open.`),
        button("End it, and play this", () => play(view, name), { class: "primary" }),
        button("Not now", () => change({ ending: "" })),
      ),
    unfolded &&
      savedAsTyped(
        "more",
        preparedOdds(name),
        labelled("Name on the shelf", input({ value: name, onchange: rename })),
        h(
          "div.row",
          action("Earlier", () => move(nth), { disabled: nth === 0 }),
          action("Later", () => move(nth + 2), { disabled: nth === count - 1 }),
          action("Copy", () => send({ do: "copy_shelved", name })),
          action("Download", () => download(name)),
          action("Print", () => openPaper(name)),
          action("Delete", () => send({ do: "delete_shelved", name })),
        ),
      ),
  );
}

/** @param {string} name */
async function download(name) {
  /** @type {string | undefined} */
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
