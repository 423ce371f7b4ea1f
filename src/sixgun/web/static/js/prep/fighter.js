// One fighter's form, on the roster or in a prepared scene. Each box is saved as it is left.

import { everyoneIn } from "../fight/view.js";
import { send } from "../lib/app.js";
import { button, folded, input, labelled, withText } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { conditionForm } from "../referee/calls.js";
import { filledIn } from "./draft.js";
import { follow, keyOf } from "./renaming.js";
import { latest, savedAsTyped, savedField } from "./stage.js";

/**
 * @import { FieldSpec, FighterInFull, Forms } from "api"
 * @import { OnRenamed } from "./renaming.js"
 * @import { Keys, Stage } from "./stage.js"
 */

const FIRST_OF_A_PART = [
  "side",
  "place",
  "bystander",
  "waits",
  "hidden",
  "stays",
  "arrives",
  "flees_at",
];

/** @type {{ key: string, fighter?: FighterInFull }} */
let lastDrawn = { key: "" };

/**
 * Just after a change of name, he is as he was under the old one.
 * @param {Stage} stage
 * @param {string} name
 */
function inFull(stage, name) {
  const key = keyOf(name);
  const path = stage.query.shelved ? "shelf/fighter" : "fighter";
  const listed = everyoneIn(stage.view).some((each) => each.name === name);
  const asked = listed ? latest(path, { ...stage.query, name }) : undefined;
  const fighter = /** @type {FighterInFull | undefined} */ (asked?.value);
  if (fighter || key === name || key !== lastDrawn.key) lastDrawn = { key, fighter };
  return { fighter: lastDrawn.fighter, stale: asked?.stale };
}

/**
 * @param {Stage} stage
 * @param {string} name
 * @param {{ comesAsKept?: boolean, onrenamed: OnRenamed }} how
 */
export function fighterForm(stage, name, { comesAsKept = false, onrenamed }) {
  const { shelved } = stage.query;
  const { fighter, stale } = inFull(stage, name);
  const forms = /** @type {Forms | undefined} */ (latest("forms", stage.query).value);
  if (!fighter || !forms) return null;
  const { values } = fighter;
  const usable = fighter.fields.filter(({ key }) => key !== "conditions");
  const sheet = forms.sheet.flatMap(({ key }) => usable.filter((each) => each.key === key));
  /** @param {FieldSpec[]} described */
  const boxes = (described) =>
    h(
      "div.fields",
      described.map((each) =>
        savedField(
          name,
          withChoices(stage, name, each),
          { value: values[each.key], stale },
          set(each.key),
        ),
      ),
    );
  /** @type {(key: string) => (value: unknown) => Promise<unknown>} */
  const set = (key) => (value) =>
    stage.send({
      do: "set_values",
      fighter: name,
      values: changes(values, key, value, Boolean(shelved)),
    });
  const rename = withText((to) =>
    follow(
      everyoneIn(stage.view),
      name,
      to,
      stage.send({ do: "rename", fighter: name, to }),
      onrenamed,
    ),
  );
  const isPart = (/** @type {FieldSpec} */ { key }) => forms.part.includes(key);
  const noted = sheet.filter(({ key }) => key === "note");
  const own = sheet.filter((each) => !isPart(each) && !noted.includes(each));
  const naming = !comesAsKept && labelled("Name", input({ value: name, onchange: rename }));
  const conditions = folded("Conditions", conditionForm([fighter], false, stage.send));
  if (!shelved) {
    const state = usable.filter(({ key }) => ["side", "status"].includes(key));
    return savedAsTyped(keyOf(name), naming, boxes([...own, ...state]), boxes(noted), conditions);
  }
  const first = FIRST_OF_A_PART.flatMap((key) => sheet.filter((each) => each.key === key));
  const hasPlaces = Boolean(stage.view.scene?.places.length);
  const unhurt = (/** @type {FieldSpec} */ { key }) =>
    !key.startsWith("max_") || values[key] !== values[key.slice(4)];
  return savedAsTyped(
    keyOf(name),
    naming,
    comesAsKept &&
      h("p.quiet", `${name} comes as the campaign then has them: now ${fighter.condition}.`),
    boxes(first.filter(({ key }) => key !== "place" || hasPlaces)),
    boxes(noted),
    !comesAsKept && boxes(own.filter(unhurt)),
    folded(
      "As the scene opens",
      boxes(sheet.filter((each) => isPart(each) && !first.includes(each))),
    ),
    conditions,
    !comesAsKept &&
      h(
        "div.row",
        button("Keep as stock", () => keepAsStock(name, sheet, values)),
      ),
  );
}

/**
 * One who is unhurt stays so when a prepared score, or a full score, is changed.
 * @param {Keys} values
 * @param {string} key
 * @param {unknown} value
 * @param {boolean} prepared
 */
function changes(values, key, value, prepared) {
  const twin = key.startsWith("max_") ? key.slice(4) : prepared && `max_${key}`;
  return twin && values[twin] === values[key] ? { [key]: value, [twin]: value } : { [key]: value };
}

/**
 * A place or a target is picked from a list.
 * @param {Stage} stage
 * @param {string} name
 * @param {FieldSpec} described
 */
function withChoices({ view }, name, described) {
  const others = view.fighters.map((each) => each.name).filter((each) => each !== name);
  const places = view.scene?.places.map((each) => each.name);
  const words = { place: places, target: others }[described.key];
  return words
    ? { ...described, kind: "word", words, optional: described.key === "target" }
    : described;
}

/**
 * @param {string} name
 * @param {FieldSpec[]} sheet
 * @param {Keys} values
 */
function keepAsStock(name, sheet, values) {
  const keys = filledIn(Object.fromEntries(sheet.map(({ key }) => [key, values[key]])));
  const kind = name.replace(/ \d+$/, "");
  const side = keys.side === name ? kind : keys.side;
  return send({ do: "keep_stock", fighters: [{ ...keys, name: kind, side }] });
}
