// What was read of some people, what was assumed and what was ignored.

import { listed } from "../lib/words.js";
import { h } from "../lib/dom.js";

const MOST_SHOWN = 30;

export function preview({ fighters, ignored, notes = [] }, described) {
  const remark = (text) => h("li", h("small.assumed", text));
  return h(
    "ul.preview",
    fighters.slice(0, MOST_SHOWN).map((sheet) => person(sheet, described)),
    fighters.length > MOST_SHOWN && h("li", `…and ${fighters.length - MOST_SHOWN} more.`),
    notes.slice(0, MOST_SHOWN).map(remark),
    ignored.length > 0 && remark(`Ignored: ${ignored.slice(0, MOST_SHOWN).join(" · ")}`),
  );
}

function person(sheet, described) {
  const known = described.filter(
    ({ key }) => key !== "name" && !key.startsWith("max_") && inWords(sheet[key]),
  );
  const assumed = known.filter(({ key }) => sheet.assumed?.includes(key));
  const given = known.filter((each) => !assumed.includes(each));
  const said = ({ key, label }) => {
    const [name, unit] = label.split(", ");
    return [name, inWords(sheet[key]), unit].filter(Boolean).join(" ");
  };
  return h(
    "li",
    h("b", sheet.name),
    ` ${given.map(said).join(", ")}`,
    assumed.length > 0 && h("small.assumed", `Assumed: ${listed(assumed.map(said))}`),
  );
}

function inWords(value) {
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "";
  return value?.name ? `${value.name} (${value.damage})` : String(value ?? "");
}
