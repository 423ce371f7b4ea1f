// The one fighter editor: at the table, on the roster, and in a prepared scene, for one or several.

import { faceChanger } from "../fight/face-changer.js";
import { everyoneIn } from "../fight/view.js";
import { folded, submit } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { same } from "../lib/edits.js";
import { formOf } from "../lib/form.js";
import { isOpen, latest } from "./stage.js";

/**
 * @import { FighterInFull, FighterView, GameView } from "api"
 * @import { Described } from "../lib/boxes.js"
 * @import { Keys } from "../lib/edits.js"
 * @import { Followed } from "./renaming.js"
 * @import { Stage } from "./stage.js"
 * @typedef {FighterView & { values: Keys }} Editable
 * @typedef {object} How
 * @property {Described[]} fields Those that may be changed here.
 * @property {keyof typeof FIRST} where
 * @property {boolean} [stale]
 * @property {Followed<unknown>} [followed] For one who may be renamed.
 */

/** What is used every evening comes first, in this order. The rest is folded away. */
const FIRST = {
  table: "status hp str surprised cover this_attack in_hand loaded crippled side",
  roster: "name hp max_hp level str dex wil ac armour weapon backup dollars gear note",
  shelf: "name side place hp weapon hidden waits stays bystander arrives flees_at note",
};
/** These also take a change, such as +3, for which a keypad has no sign. */
const COUNTED = ["hp", "dollars"];
const NAME = { key: "name", label: "Name" };
const REASON = { key: "reason", label: "Reason, for your own log", kind: "text" };

/**
 * At the table the changes go as one ruling, with a reason. Elsewhere each box is saved by itself.
 * @param {Stage} stage
 * @param {Editable[]} people
 * @param {How} how
 */
export function fighterEditor(stage, people, { fields, where, stale, followed }) {
  const named = () => (followed ? [followed.name] : people.map(({ name }) => name));
  /** @param {string} key */
  const differs = (key) => people.some(({ values }) => !same(values[key], people[0].values[key]));
  const shared = Object.entries(people[0].values).filter(([key]) => !differs(key));
  const form = formOf(`${stage.name}: ${where}: ${named()}`, {
    stored: { ...Object.fromEntries(shared), name: people[0].name },
    stale: stale || followed?.renaming,
    eachBox: where !== "table",
    save(_, { name: to, reason, ...changes }) {
      const names = named();
      const rulings = people.map(({ values }, n) => ({
        do: /** @type {const} */ ("set_values"),
        fighter: names[n],
        values: keptUnhurt(values, changes, where === "shelf"),
        reason: String(reason ?? ""),
      }));
      if (typeof to !== "string" || !followed) return stage.send(...rulings);
      const first = Object.keys(changes).length > 0 ? rulings : [];
      const sending = stage.send(...first, { do: "rename", fighter: names[0], to });
      return followed.rename(form, to, everyoneIn(stage.view), sending);
    },
  });
  const shown = [...(followed ? [NAME] : []), ...fields]
    .filter(({ key }) => people.some((each) => applies(key, each, stage.view, where)))
    .map((each) => withChoices(each, stage.view, named()));
  const first = FIRST[where].split(" ").flatMap((key) => shown.filter((each) => each.key === key));
  /** @param {Described[]} described */
  const boxes = (described) =>
    h(
      "div.fields",
      described.map((each) =>
        form.box(each, {
          ...(differs(each.key) && { placeholder: "differs", mixed: true }),
          ...(COUNTED.includes(each.key) && { inputmode: "text" }),
        }),
      ),
    );
  const others = shown.filter((each) => !first.includes(each));
  const sheet = form.draw(
    {},
    boxes(first),
    others.length > 0 && folded("The rest of the sheet", boxes(others)),
    where === "table" && h("div.row", form.box(REASON), submit("Set", { class: "primary" })),
  );
  return [sheet, followed && faceChanger(people[0], where === "shelf" ? stage : undefined)];
}

/**
 * Someone in the campaign, who may have just been given another name.
 * @param {GameView} view
 * @param {Followed<FighterInFull>} followed
 */
export function lookUp(view, followed) {
  const { name } = followed;
  const listed = everyoneIn(view).some((each) => each.name === name);
  const { value, error, stale } = listed ? latest("fighter", { name }) : {};
  return { fighter: followed.seen(value), listed, error, stale };
}

/**
 * Whether a box means anything for this fighter in this scene.
 * @param {string} key
 * @param {Editable} fighter
 * @param {GameView} view
 * @param {How["where"]} where
 */
function applies(key, { values, gun, part }, view, where) {
  const { stage, begun, places = [] } = view.scene ?? {};
  const fighting = where === "table" && isOpen(view);
  if (key.startsWith("max_") && where === "shelf") return values[key] !== values[key.slice(4)];
  /** @type {Record<string, unknown>} */
  const only = {
    face: false,
    conditions: false,
    place: places.length > 0,
    closed: fighting && places.length === 0,
    range: fighting,
    this_attack: fighting,
    in_hand: fighting,
    drawn: !fighting,
    loaded: fighting && gun?.holds,
    acts: fighting && values.bystander,
    hold_fire: stage === "standoff",
    arrives: !begun || part === "arrives",
  };
  return only[key] ?? !(key in only);
}

/**
 * One who is unhurt stays so when a full score, or a prepared score, is changed.
 * @param {Keys} values
 * @param {Keys} changes
 * @param {boolean} prepared
 */
function keptUnhurt(values, changes, prepared) {
  const twins = Object.entries(changes).flatMap(([key, typed]) => {
    // The table would stop "+3" at the full score as it was.
    const value = /^[+-]\d+$/.test(`${typed}`) ? Number(values[key]) + Number(typed) : typed;
    const twin = key.startsWith("max_") ? key.slice(4) : prepared && `max_${key}`;
    return twin && twin in values && !(twin in changes) && values[twin] === values[key]
      ? [{ [key]: value, [twin]: value }]
      : [];
  });
  return Object.assign({}, changes, ...twins);
}

/**
 * A place or a target is picked from a list, and a side is suggested.
 * @param {Described} described
 * @param {GameView} view
 * @param {string[]} names Those who are being edited.
 * @returns {Described}
 */
function withChoices(described, { fighters, scene }, names) {
  const { key } = described;
  if (key === "side") return { ...described, words: [...new Set(fighters.map((f) => f.side))] };
  const others = fighters.map(({ name }) => name).filter((name) => !names.includes(name));
  const words = { place: scene?.places.map(({ name }) => name), target: others }[key];
  return words ? { ...described, kind: "word", words, optional: key === "target" } : described;
}
