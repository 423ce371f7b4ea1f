// The referee's last word on one fighter.

import { card } from "../fight/cast.js";
import { everyoneIn, looks } from "../fight/view.js";
import { send } from "../lib/app.js";
import { button, folded, part, tick } from "../lib/controls.js";
import { sendAndClose } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { dotted } from "../lib/words.js";
import { fighterEditor, lookUp } from "../prep/fighter.js";
import { Followed } from "../prep/renaming.js";
import { inPlay } from "../prep/stage.js";
import { conditionForm, damageForm, modifierForm, saveLabel } from "./calls.js";
import { eachTarget, newTargets } from "./shots.js";
import { openForScene } from "./view.js";

/**
 * @import { FighterInFull } from "api"
 * @import { Refereeing } from "../fight/view.js"
 * @import { Child } from "../lib/dom.js"
 * @typedef {(view: Refereeing, fighter: FighterInFull) => Child} Section
 */

const SWITCHES = { player: "Player character", hidden: "Hidden", keep: "Keep for later scenes" };
const SET_ELSEWHERE = [...Object.keys(SWITCHES), "modifiers"];

/** @param {string} name */
export function ruleOn(name) {
  /** @type {Followed<FighterInFull>} */
  const followed = new Followed(name);
  openForScene(name, (view) => {
    const { fighter, listed, error, stale } = lookUp(view, followed);
    if (!fighter && !listed) return h("p", `Nobody here is called ${name} now.`);
    if (!fighter) return h("p.quiet", error ?? "Looking…");
    const seen = everyoneIn(view).find((each) => each.name === fighter.name) ?? fighter;
    const playing = view.scene.phase !== "ended" && view.fighters.includes(seen);
    const fields = fighter.fields.filter(({ key }) => !SET_ELSEWHERE.includes(key));
    const stage = { ...inPlay(view), send: sendAndClose };
    const retire = () => sendAndClose({ do: "retire", fighter: fighter.name, for_good: !playing });
    const hasModifiers = Object.keys(view.referee.modifiers).length > 0;
    const carried = h(
      "p.carried",
      dotted(fighter.condition, ...(fighter.weapons ?? []), ...(fighter.orders ?? [])),
    );
    const [sheet, face] = fighterEditor(stage, [fighter], {
      fields,
      where: "table",
      stale,
      followed,
    });
    return [
      card(seen, looks(view.fighters)(fighter), carried),
      fighter.note && h("p.note", fighter.note),
      playing && shotsOf(view, fighter),
      part("Set any value", sheet),
      playing && calls(view, fighter),
      switches(fighter),
      folded("Conditions", conditionForm([fighter])),
      playing && [
        hasModifiers && folded("Modifiers", modifierForm(view, fighter)),
        targets(view, fighter),
      ],
      face,
      h(
        "div.row.part",
        button(playing ? "Take out of the scene" : "Retire from the campaign", retire),
      ),
    ];
  });
}

/** @param {FighterInFull} fighter */
function switches({ name, values: now, real_dice: real }) {
  const boxes = Object.entries(SWITCHES).map(([key, label]) =>
    tick(label, Boolean(now[key]), (on) =>
      send({ do: "set_values", fighter: name, values: { [key]: on } }),
    ),
  );
  return h(
    "div.row",
    tick("Real dice", real, (on) => send({ do: "set_dice", fighters: [name], real: on })),
    boxes,
  );
}

/** @type {Section} */
const shotsOf = ({ referee }, { name }) =>
  referee.movable
    .filter(({ shooter }) => shooter === name)
    .flatMap(eachTarget)
    .map(newTargets);

/** @type {Section} */
function calls({ referee }, { name: fighter, side }) {
  const saves = referee.saves.map((save) =>
    button(saveLabel(save), () => sendAndClose({ do: "call_save", fighter, save })),
  );
  const morale = button(`Morale of ${side}`, () => sendAndClose({ do: "call_morale", side }));
  return part("Call for", h("div.row", saves, morale), damageForm([fighter]));
}

/** @type {Section} */
function targets({ fighters }, { name: fighter, aimed_at: named }) {
  const boxes = fighters
    .filter(({ name }) => name !== fighter)
    .map(({ name }) => {
      /** @param {boolean} on */
      const set = (on) =>
        send({
          do: "name_targets",
          fighter,
          targets: on ? [...named, name] : named.filter((each) => each !== name),
        });
      return tick(name, named.includes(name), set, { key: name });
    });
  return folded(
    "Name the targets of the coming attack",
    h("p.quiet", "Several for a blast. This overrules any target that was chosen."),
    h("div.row", boxes),
  );
}
