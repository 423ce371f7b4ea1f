// The story of the scene, as this viewer has been told it.

import { h } from "./dom.js";

export function story(view) {
  const props = { role: "log", tabindex: 0, "aria-label": "The story" };
  const typed = view.story.some(({ told }) => JSON.stringify(told).match(/\d\*/));
  return h("div.story", props,
    view.story.length === 0 && h("p.quiet", "Nobody has moved yet."),
    view.story.map(({ n, told }) => {
      // What a picture already shows is folded away.
      const drawn = told.some((each) => each.kind === "mark");
      return h("div.passage", { key: `${view.scene.number}/${n}`, enters: "passage" },
        told.map((each) => (each.kind === "line" ? line(each) : each.kind === "table" && table(each, drawn))));
    }),
    typed && h("p.quiet.footnote", { key: "typed" }, "* a real die, typed in"));
}

function line({ text, tone }) {
  const heading = tone === "title" || tone === "heading";
  return h(heading ? "h3" : "p", { class: tone }, text.replaceAll(" -> ", " → "));
}

function table({ title, headers, rows }, folded) {
  const used = headers.map((_, n) => n).filter((n) => rows.some((row) => row[n]));
  return h("details", { open: !folded },
    h("summary", title),
    h("table",
      h("thead", h("tr", used.map((n) => h("th", { scope: "col" }, headers[n])))),
      h("tbody", rows.map((row) => h("tr", used.map((n) => h("td", row[n])))))));
}
