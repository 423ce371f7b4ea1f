// The fighters that would be stored, with what was assumed of them and what was not understood.

import { input, labelled, tick, withText } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { someNames } from "../lib/words.js";
import { change, draft, people, previewed, reading } from "./draft.js";
import { sheetLine } from "./sheets.js";

/**
 * @import { SheetShown } from "api"
 * @import { Stage } from "./stage.js"
 */

const MOST_SHOWN = 30;
const A_LONG_LIST = 8;

/** @param {Stage} stage */
export function preview(stage) {
  const { value: found, trouble } = reading() ?? {};
  const { value: stored, trouble: refusal } = previewed(stage);
  const count = found?.people.length ?? 0;
  const only = input({
    value: draft.only,
    oninput: withText((text) => change(draft, "only", text)),
  });
  const update = `Update ${someNames(stored?.kept ?? [])} with these figures`;
  const lines = linesOf(stored?.people ?? []);
  const notes = stored?.people.map(({ note }) => note).join("\n") ?? "";
  const ignored = found?.ignored.filter((text) => !notes.includes(text)) ?? [];
  const remarks = [
    ...(ignored.length > 0 ? [`Ignored: ${ignored.slice(0, MOST_SHOWN).join(" · ")}`] : []),
    ...(stored?.notices ?? []),
    ...new Set(people().flatMap(({ guesses }) => guesses)),
  ];
  return [
    (draft.only || count > A_LONG_LIST) &&
      labelled(`Of these ${count}, only the names with (commas between)`, only),
    (trouble || refusal) && h("p.trouble", trouble || refusal),
    (draft.update || Boolean(stored?.kept.length)) &&
      tick(update, draft.update, (on) => change(draft, "update", on)),
    h(
      "ul.preview",
      lines.slice(0, MOST_SHOWN).map((line) => h("li", line)),
      lines.length > MOST_SHOWN && h("li", `…and ${lines.length - MOST_SHOWN} more.`),
      remarks.slice(0, MOST_SHOWN).map((text) => h("li", h("small.assumed", text))),
    ),
  ];
}

/**
 * Those who differ only in their numbers, such as Bandit 1 to 3, share a line.
 * @param {SheetShown[]} stored
 */
function linesOf(stored) {
  const read = people();
  /** @type {Map<string, { sheet: SheetShown, assumed: string[], names: string[] }>} */
  const kinds = new Map();
  for (const [n, sheet] of stored.entries()) {
    const from = read.find((each) => each.sheet.name === sheet.name) ?? read[n];
    const assumed = draft.update ? [] : (from?.assumed ?? []);
    const key = JSON.stringify([{ ...sheet, name: sheet.name.replace(/ \d+$/, "") }, assumed]);
    kinds.set(key, { sheet, assumed, names: [...(kinds.get(key)?.names ?? []), sheet.name] });
  }
  return [...kinds.values()].map(({ sheet, assumed, names }) =>
    sheetLine({ ...sheet, name: someNames(names) }, assumed),
  );
}
