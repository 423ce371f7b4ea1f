// How a scene is played: its title, opening, tactics, sides and the referee's note.

import { bySide } from "../fight/view.js";
import { send } from "../lib/app.js";
import { button, folded, submit } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";

/**
 * @import { Described } from "../lib/boxes.js"
 * @import { Stage } from "./stage.js"
 */

/** @type {Record<string, string>} */
const TACTICS = {
  random: "aim at any enemy, at random",
  first: "aim at the first enemy listed",
  nearest: "aim at the nearest enemy",
  sensible: "use their sense: the best shot, gun and cover",
};

/**
 * @param {Stage} stage
 * @param {boolean} [stale]
 */
export function settings(stage, stale) {
  const { scene, fighters, referee } = stage.view;
  if (!scene || !referee?.settings) return null;
  const { settings: values, setting_fields: described = [], cautions = [], order } = referee;
  const form = formOf(`${stage.name}: settings`, {
    stored: { ...values, duelists: scene.duelists },
    stale,
    eachBox: true,
    save: (_, changes) => stage.send({ do: "set_scene", values: changes }),
  });
  /** @type {Record<string, boolean>} */
  const matters = {
    about: Boolean(stage.query.shelved),
    opening: !scene.begun,
    fight_on: !scene.begun && scene.sealed,
    duelists: false,
    distance: scene.places.length === 0,
  };
  const shown = described.filter(({ key }) => matters[key] ?? true).map(spelledOut);
  const picksDuellists = scene.stage === "duel" && !scene.begun && fighters.length > 2;
  const ordered = !stage.query.shelved && scene.stage === "fight" && order && order.length > 1;
  /** @type {(label: string, n: number) => Described} */
  const duellist = (label, n) => {
    const words = fighters.map(({ name }) => name).filter((name) => name !== scene.duelists[1 - n]);
    return { key: String(n), label, kind: "word", words };
  };
  return form.draw(
    {},
    form.boxes(shown),
    picksDuellists &&
      form.boxes(["First duellist", "Second duellist"].map(duellist), { within: ["duelists"] }),
    cautions.map((caution) => h("p.trouble", caution)),
    ordered && turnOrder(order),
    fighters.length > 0 && renameASide(stage),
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
  return { ...described, label: "Left to themselves, they", words: said };
}

/** @param {Stage} stage */
function renameASide({ name, view, send }) {
  const words = [...bySide(view.fighters).keys()];
  const form = formOf(`${name}: side's name`, {
    start: { side: words[0], to: "" },
    save: ({ side, to }) => send({ do: "rename_side", side, to }),
  });
  const side = form.box({ key: "side", label: "Which side", kind: "word", words });
  const to = form.box({ key: "to", label: "Its new name" });
  return folded("Rename a side", form.draw({ class: "row" }, side, to, submit("Rename it")));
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
