// How a scene is played: its title, opening, tactics and the referee's note.

import { send } from "../lib/app.js";
import { button, labelled, select, withText } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { saved, savedAsTyped } from "./stage.js";

/**
 * @import { Described } from "../lib/fields.js"
 * @import { Stage } from "./stage.js"
 */

/** @type {Record<string, string>} */
const TACTICS = {
  random: "any enemy, at random",
  first: "the first enemy listed",
  nearest: "the nearest enemy",
};

/** @param {Stage} stage */
export function settings(stage) {
  const { scene, fighters, referee } = stage.view;
  if (!scene || !referee?.settings) return null;
  const { settings: values, setting_fields: described = [], cautions = [], order } = referee;
  /** @type {(key: string) => (value: unknown) => unknown} */
  const set = (key) => (value) => saved(stage.send({ do: "set_scene", values: { [key]: value } }));
  /** @type {Record<string, boolean>} */
  const matters = {
    about: Boolean(stage.query.shelved),
    opening: !scene.begun,
    fight_on: !scene.begun && scene.stage !== "fight",
    duelists: false,
    distance: scene.places.length === 0,
  };
  const shown = described.filter(({ key }) => matters[key] ?? true).map(spelledOut);
  const picksDuellists = scene.stage === "duel" && !scene.begun && fighters.length > 2;
  const ordered = !stage.query.shelved && scene.stage === "fight" && order && order.length > 1;
  return savedAsTyped(
    "settings",
    h(
      "div.fields",
      shown.map((each) => field(each, values[each.key], set(each.key))),
      picksDuellists &&
        duellists(
          scene.duelists,
          fighters.map(({ name }) => name),
          set("duelists"),
        ),
    ),
    cautions.map((caution) => h("p.trouble", caution)),
    ordered && turnOrder(order),
  );
}

/**
 * @param {Described} described
 * @returns {Described}
 */
function spelledOut(described) {
  const { key, words = [] } = described;
  if (key === "title") return { ...described, label: "Title, which players see" };
  if (key !== "tactics") return described;
  const said = words.flat().map((word) => [word, TACTICS[word] ?? word]);
  return { ...described, label: "Left to themselves, they aim at", words: said, wide: true };
}

/**
 * @param {string[]} two
 * @param {string[]} everyone
 * @param {(names: string[]) => unknown} set
 */
function duellists(two, everyone, set) {
  return ["First duellist", "Second duellist"].map((label, n) => {
    const onchange = withText((name) => set(n === 0 ? [name, two[1]] : [two[0], name]));
    const names = everyone.filter((name) => name !== two[1 - n]);
    return labelled(label, select(names, { value: two[n], onchange }));
  });
}

/** @param {string[]} sides */
function turnOrder(sides) {
  /** @param {string} side */
  const goFirst = (side) =>
    button("Go first", () => send({ do: "set_order", sides: [side] }), {
      "aria-label": `Go first: ${side}`,
    });
  const turns = sides.map((side, n) =>
    h("li.row.spread", { key: side }, h("span", side), n > 0 && goFirst(side)),
  );
  return [h("h3", "Sides act in this order"), h("ol.stack", turns)];
}
