// Stock NPCs: keeping a stat line once, and changing or dropping what is kept.

import { redraw, send } from "../lib/app.js";
import { button, form, labelled, submit, withText } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { forGood } from "./for-good.js";
import { sheetLine } from "./sheets.js";
import { latest, savedAsTyped, savedField } from "./stage.js";

/** @import { Forms, InStock } from "api" */

const HIT_DICE = { key: "hit_dice", kind: "dicetext", label: "Hit Dice" };
const NOT_OF_A_KIND = [
  "name",
  "target",
  "place",
  "player",
  "keep",
  "hidden",
  "arrives",
  "conditions",
  "crippled",
];

const state = { text: "", unfolded: "" };

/** @param {Partial<typeof state>} changes */
function change(changes) {
  Object.assign(state, changes);
  redraw();
}

export function stock() {
  const all = /** @type {InStock[]} */ (latest("stock").value ?? []);
  const forms = /** @type {Forms | undefined} */ (latest("forms").value);
  const onsubmit = async () =>
    (await send({ do: "keep_stock", stats: state.text })) && change({ text: "" });
  const box = h("textarea", {
    rows: 2,
    value: state.text,
    placeholder: forms?.sample,
    oninput: withText((text) => change({ text })),
  });
  return [
    h("p.quiet", "Wherever people are added, the Stock tab gives 3 of these, or 2d4."),
    form(
      { onsubmit },
      labelled("Stat lines to keep", box),
      h("div.row", submit("Keep as stock", { class: "primary" })),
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
  const open = state.unfolded === name;
  const props = { "aria-label": `Edit: ${name}`, "aria-expanded": String(open) };
  return h(
    "li.stack",
    { key: name },
    h(
      "div.row.entry",
      sheetLine(kind.shown),
      kind.own && h("span.badge.yours", "yours"),
      button("Edit", () => change({ unfolded: open ? "" : name }), props),
    ),
    open && forms && editor(kind, forms),
  );
}

/**
 * @param {InStock} kind
 * @param {Forms} forms
 */
function editor({ shown: { name }, sheet, hit_dice: hitDice, own }, forms) {
  /** @type {Record<string, unknown>} */
  const values = { ...forms.blank, ...sheet, hit_dice: hitDice };
  const described = forms.sheet.filter(
    ({ key }) => !NOT_OF_A_KIND.includes(key) && !key.startsWith("max_"),
  );
  /** @type {(key: string) => (value: unknown) => Promise<unknown>} */
  const set = (key) => (value) =>
    send({ do: "keep_stock", fighters: [{ name, [key]: value }], update: true });
  const { stale } = latest("stock");
  const drop = () => send({ do: "drop_stock", name });
  return savedAsTyped(
    "editor",
    h(
      "div.fields",
      [HIT_DICE, ...described].map((each) =>
        savedField(name, each, { value: values[each.key], stale }, set(each.key)),
      ),
    ),
    own && h("div.row", forGood("Drop from stock", `Yes, drop ${name} for good`, drop)),
  );
}
