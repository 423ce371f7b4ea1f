// Stock NPCs: keeping a stat line once, and changing or dropping what is kept.

import { pageState, send } from "../lib/app.js";
import { PARAGRAPH } from "../lib/boxes.js";
import { button, submit } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";
import { sheetLine } from "./sheets.js";
import { latest } from "./stage.js";

/** @import { Forms, InStock } from "api" */

const STATS = { ...PARAGRAPH, key: "stats", label: "Stat lines to keep" };
const HIT_DICE = { key: "hit_dice", kind: "dicetext", label: "Hit Dice" };
const NOT_OF_A_KIND = "name target place player keep hidden arrives conditions crippled face";

const unfolded = pageState("");

/** It also holds the kind that was dropped last, since Undo does not reach the stock. */
const adding = () => formOf("stock", { start: { stats: "" } });

export function stock() {
  const [all, forms, form] = [latest("stock").value ?? [], latest("forms").value, adding()];
  const { stats, dropped } = form.values;
  const onsubmit = async () => (await send({ do: "keep_stock", stats })) && form.discard("stats");
  const bringBack = async () =>
    (await send({ do: "keep_stock", fighters: [dropped] })) && form.discard("dropped");
  return [
    h("p.quiet", "Wherever people are added, the Stock tab gives 3 of these, or 2d4."),
    form.draw(
      { onsubmit },
      form.box(STATS, { placeholder: forms?.sample }),
      h(
        "div.row",
        submit("Keep as stock", { class: "primary" }),
        dropped && button(`Bring back ${dropped.name}`, bringBack),
      ),
    ),
    h(
      "ul.shelf",
      all.map((each) => row(each, forms)),
    ),
  ];
}

/**
 * @param {InStock} kind
 * @param {Forms | undefined} forms
 */
function row(kind, forms) {
  const { name } = kind.shown;
  const open = unfolded.now === name;
  const props = { "aria-label": `Edit: ${name}`, "aria-expanded": String(open) };
  return h(
    "li.stack",
    { key: name },
    h(
      "div.row.entry",
      sheetLine(kind.shown),
      kind.own && h("span.badge.yours", "yours"),
      button("Edit", () => unfolded.set(open ? "" : name), props),
    ),
    open && forms && editor(kind, forms),
  );
}

/**
 * @param {InStock} kind
 * @param {Forms} forms
 */
function editor({ shown: { name }, sheet, hit_dice: hitDice, own }, forms) {
  const described = forms.sheet.filter(
    ({ key }) => !NOT_OF_A_KIND.split(" ").includes(key) && !key.startsWith("max_"),
  );
  const form = formOf(`stock ${name}`, {
    stored: { ...forms.blank, ...sheet, hit_dice: hitDice },
    stale: latest("stock").stale,
    eachBox: true,
    save: (_, to) => send({ do: "keep_stock", fighters: [{ ...to, name }], update: true }),
  });
  const { changes } = form; // the box that this tap leaves is not yet in `sheet`
  const drop = async () =>
    (await send({ do: "drop_stock", name })) &&
    adding().set("dropped", { ...sheet, hit_dice: hitDice, ...(form.unsaved ? {} : changes) });
  return form.draw(
    {},
    form.boxes([HIT_DICE, ...described]),
    own && h("div.row", button("Drop from stock", drop)),
  );
}
