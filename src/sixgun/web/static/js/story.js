// The story of the scene, as this viewer has been told it.

import { h } from "./lib/dom.js";

export function story(view) {
  const props = { role: "log", tabindex: 0, "aria-label": "The story" };
  const typed = view.story.some(({ told }) => JSON.stringify(told).match(/\d\*/));
  return h(
    "div.story",
    props,
    view.story.length === 0 && h("p.quiet", "Nobody has moved yet."),
    view.story.map(({ n, told }) => passage(`${view.scene.number}/${n}`, told)),
    typed && h("p.quiet.footnote", { key: "typed" }, "* a real die, typed in"),
  );
}

function passage(key, told) {
  // What a picture already shows is folded away.
  const drawn = told.some(({ kind }) => kind === "mark");
  const kinds = { line, table: (each) => table(each, drawn) };
  return h(
    "div.passage",
    { key, enters: "line" },
    told.map((each) => kinds[each.kind]?.(each)),
  );
}

function line({ text, tone }) {
  const heading = tone === "title" || tone === "heading";
  return h(heading ? "h3" : "p", { class: tone }, text.replaceAll(" -> ", " → "));
}

function table({ title, headers, rows }, folded) {
  const used = headers.map((_, n) => n).filter((n) => rows.some((row) => row[n]));
  const cells = (tag, row) =>
    h(
      "tr",
      used.map((n) => cell(tag, row[n])),
    );
  return h(
    "details",
    { open: !folded },
    h("summary", title),
    h(
      "table",
      h("thead", cells("th", headers)),
      h(
        "tbody",
        rows.map((row) => cells("td", row)),
      ),
    ),
  );
}

/** Only a word too long for a phone's column may be broken. */
const cell = (tag, text) => h(tag, { class: /\S{10}/.test(text) && "long-word" }, text);

let last = null;

export function followStory() {
  const passage = [...document.querySelectorAll(".passage")].pop();
  if (passage !== last) passage?.parentElement.scrollTo(0, passage.parentElement.scrollHeight);
  last = passage;
}
