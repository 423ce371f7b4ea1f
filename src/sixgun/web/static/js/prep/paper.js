// Paper: an encounter sheet, character cards and the charts in force. Print styles do the rest.

import { face } from "../fight/face.js";
import { bySide, everyoneIn } from "../fight/view.js";
import { redraw } from "../lib/app.js";
import { button, table, tableHead, tick } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { dotted, listed } from "../lib/words.js";
import { map } from "../map/map.js";
import { latest } from "./stage.js";

/**
 * @import { ChartShown, Paper, PlaceView, SheetShown } from "api"
 * @import { InScene } from "../fight/view.js"
 * @import { Child } from "../lib/dom.js"
 */

const MOST_BOXES = 30;
const A_SENTENCE = 40;
const A_WIDE_CHART = 6;

/** @type {Record<string, (paper: Paper) => Child>} */
const PAGES = {
  "Encounter sheet": encounter,
  "Character cards": cards,
  Charts: charts,
  "Price lists and starting kit": longCharts,
};

// Only the pages are printed while they are shown. At other times the browser prints what it sees.
addEventListener("beforeprint", () => {
  document.documentElement.classList.toggle(
    "with-paper",
    document.querySelector(".papers") !== null,
  );
});

/**
 * @param {string} [shelved] A prepared scene, in place of the latest.
 * @param {() => unknown} [back] To its editor.
 */
export function openPaper(shelved, back) {
  const wanted = new Set(
    shelved ? ["Encounter sheet"] : ["Encounter sheet", "Character cards", "Charts"],
  );
  const content = () => {
    const { value, error } = latest("paper", shelved ? { shelved } : {});
    const paper = /** @type {Paper | undefined} */ (value);
    if (!paper) return h("p", { class: error ? "trouble" : "quiet" }, error ?? "Setting the type…");
    const pages = Object.entries(PAGES)
      .map(([name, draw]) => ({ name, page: draw(paper) }))
      .filter(({ page }) => page);
    /** @param {string} name */
    const choice = (name) =>
      tick(
        name,
        wanted.has(name),
        (on) => {
          wanted[on ? "add" : "delete"](name);
          redraw();
        },
        { key: name },
      );
    return [
      h(
        "div.row.paper-tools",
        button("Print", () => print(), { class: "primary" }),
        pages.map(({ name }) => choice(name)),
        back && button("Back to the scene", back),
      ),
      h(
        "div.papers",
        { tabindex: 0, role: "group", "aria-label": "The pages" },
        pages.map(({ name, page }) => wanted.has(name) && h("section.paper", { key: name }, page)),
      ),
    ];
  };
  openDialog("Paper", content, { lasting: true, size: "whole" });
}

/** @param {Paper} paper */
function encounter({ view, cast, yards }) {
  if (!view.scene) return null;
  const { title, places, stage, begun, duelists } = view.scene;
  const { about, note, distance, tactics } = view.referee?.settings ?? {};
  const between = stage === "duel" ? ` between ${listed(duelists)}` : "";
  const opening =
    !begun &&
    stage !== "fight" &&
    (stage === "calm" ? "Starts calm" : `Opens with a ${stage}${between}`);
  const apart = places.length === 0 && Boolean(distance) && `${distance} yards apart`;
  const sheets = new Map(cast.map((each) => [each.name, each]));
  const inOrder = [...bySide(view.fighters).values()]
    .flat()
    .flatMap(({ name }) => sheets.get(name) ?? []);
  const [anyone] = inOrder;
  const weapons = new Map(cast.flatMap((each) => each.weapon_rows).map((row) => [row.join(), row]));
  return h(
    "div.encounter",
    h("h3", title),
    h("p", dotted(String(about ?? ""), opening, apart, Boolean(tactics) && `Tactics: ${tactics}`)),
    Boolean(note) && h("p.written", String(note)),
    places.length > 0 && [
      h("div.picture", map(/** @type {InScene} */ (view), {}, "paper")),
      placesTable(places, yards),
    ],
    anyone && castTable(inOrder, picturesIn(view)),
    weapons.size > 0 && h("div.weapon-rows", table(anyone.weapon_headers, [...weapons.values()])),
  );
}

/**
 * @param {PlaceView[]} places
 * @param {Paper["yards"]} yards
 */
function placesTable(places, yards) {
  const rows = places.map(({ name, cover, note }) => {
    const sight = listed(Object.entries(yards[name]).map(([to, far]) => `${to} (${far})`));
    return [name, cover || "", [sight || "nothing", note && h("p.written", note)]];
  });
  return table(["Place", "Cover", "In sight, with yards"], rows);
}

/**
 * @param {SheetShown[]} cast
 * @param {Map<string, string | undefined>} pictures
 */
function castTable(cast, pictures) {
  /** @param {SheetShown} sheet */
  const headingOf = ({ side }) =>
    cast.some((each) => each.side === side && each.name !== side) ? side : "On their own";
  const headers = [
    "Name",
    ...cast[0].figures.map(({ label }) => label),
    "Weapons",
    "Where and how",
    "Hits",
  ];
  const across = { colspan: headers.length };
  const body = cast.map((each, n) => {
    const { name, place, figures, weapons, traits, gear, note } = each;
    const first = n === 0 || headingOf(cast[n - 1]) !== headingOf(each);
    const cells = [
      ...figures.map(({ words }) => words),
      weapons.join(", "),
      dotted(place, ...traits),
      boxes(each),
    ];
    return h(
      "tbody",
      first && h("tr.heading", h("th", across, headingOf(each))),
      h(
        "tr",
        h("th", { scope: "row" }, h("span", face({ ...each, picture: pictures.get(name) }), name)),
        cells.map((cell) => h("td", cell)),
      ),
      (gear || note) && h("tr.remarks", h("td", across, gear, note && h("p.written", note))),
    );
  });
  return h("table.cast-table", tableHead(headers), body);
}

/** @param {Paper["view"]} view */
const picturesIn = (view) => new Map(everyoneIn(view).map(({ name, picture }) => [name, picture]));

/**
 * One to cross off for each hp.
 * @param {SheetShown} sheet
 */
function boxes({ figures }) {
  const [now, full = now] = (figures.find(({ key }) => key === "hp")?.words ?? "0")
    .split("/")
    .map(Number);
  const all = Array.from({ length: full <= MOST_BOXES ? full : 0 }, (_, n) =>
    h("i", n >= now && "×"),
  );
  return h("span.boxes", { "aria-hidden": "true" }, all);
}

/** @param {Paper} paper */
function cards({ characters, view }) {
  /** @param {SheetShown} sheet */
  const card = (sheet) =>
    h(
      "article.character-card",
      h("h3", face({ ...sheet, picture: picturesIn(view).get(sheet.name) }), sheet.name),
      h(
        "dl",
        sheet.figures.map(({ label, words }) => h("div", h("dt", label), h("dd", words))),
      ),
      boxes(sheet),
      sheet.traits.length > 0 && h("p", dotted(...sheet.traits)),
      sheet.weapon_rows.length > 0 && table(sheet.weapon_headers, sheet.weapon_rows),
      h("p.written", h("b", "Gear "), sheet.gear),
      h("p.written.room-to-write", h("b", "Notes "), sheet.note),
    );
  return characters.length > 0 && h("div.character-cards", characters.map(card));
}

/** @param {ChartShown} chart */
const drawn = ({ title, source, headers, rows }) =>
  table(headers, rows, { caption: [title, source && h("small", ` [${source}]`)] });

/**
 * A chart of sentences is for shopping or rolling up, and not for the page that a fight needs.
 * @param {ChartShown} chart
 */
const isWordy = ({ rows }) =>
  rows.some(([, ...cells]) => cells.some(({ length }) => length > A_SENTENCE));

/** @param {Paper} paper */
function longCharts({ charts: all }) {
  return all.some(isWordy) && h("div.long-charts", all.filter(isWordy).map(drawn));
}

/** @param {Paper} paper */
function charts({ charts: every, credit, view }) {
  const all = every.filter((chart) => !isWordy(chart));
  const wide = all.filter(({ headers }) => headers.length >= A_WIDE_CHART);
  return [
    h("h3", `${view.referee?.game}: the charts in force`),
    h(
      "p",
      h(
        "small",
        `After ${credit}. [post] is the post's, [base] the base game's, [ours] Sixgun's own ruling, and [yours] a house rule.`,
      ),
    ),
    h("div.chart-columns", all.filter((chart) => !wide.includes(chart)).map(drawn)),
    wide.map(drawn),
  ];
}
