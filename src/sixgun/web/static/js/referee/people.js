// Bringing people in: pasted, from a file, from a form, rolled up, or from the roster.

import { app, get, redraw, send } from "../app.js";
import { button, filePicker, form, input, labelled, listed, submit, tick } from "../controls.js";
import { h } from "../dom.js";
import { current } from "./fetched.js";
import { fields } from "./fields.js";

const PAUSE_IN_TYPING = 250;
const MOST_SHOWN = 30;
const PART = ["side", "player", "hidden", "keep", "target"];
const SAMPLES = {
  odd: "3 Bandits: 4hp, DEX 12, carbine (d8)",
  arizona: "3 Bandits: AC 8, HD 1, hp 4, revolver",
};

const fresh = () => ({ text: "", reading: null, trouble: null, sheet: {}, part: {} });
let draft = fresh();
let way = "Paste";
let pause;

export function addPeople(view, onadded = () => {}) {
  const forms = current("referee/forms").value;
  const ways = { Paste: paste, File: upload, Form: byHand, "Roll one up": rollUp };
  const go = (name) => () => {
    way = name;
    Object.assign(draft, { reading: null, trouble: null, text: "" });
    if (ways[name] === rollUp) recruit();
    redraw();
  };
  const onsubmit = async (typed) => {
    if (way === "Paste") await read(typed.text); // the last key may be newer than the preview
    const sheets = way === "Form" ? [filledIn(draft.sheet)] : draft.reading?.fighters;
    if (!sheets) return;
    const fighters = sheets.map(({ assumed, ...sheet }) => ({ ...sheet, ...filledIn(draft.part) }));
    if (await send({ do: "add_fighters", fighters })) {
      draft = fresh();
      redraw();
      onadded();
    }
  };
  const count = way === "Form" ? 1 : draft.reading?.fighters.length;
  return h("div.people-in",
    fromRoster(view, onadded),
    h("div.tabs", { role: "group", "aria-label": "How to add people" }, Object.keys(ways).map((name) =>
      button(name, go(name), { "aria-pressed": String(way === name) }))),
    form({ onsubmit },
      h("div", { key: way }, ways[way](view, forms)),
      h("div", { "aria-live": "polite" }, preview(forms)),
      part(view),
      submit(count > 1 ? `Add these ${count}` : "Add", { class: "primary" })));
}

const filledIn = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ""));

function fromRoster({ scene, referee }, onadded) {
  const able = referee.offstage.filter(({ status }) => status !== "dead");
  if (scene.phase === "ended" || able.length === 0) return null;
  const bring = (name) => async () => await send({ do: "bring_in", fighters: [name] }) && onadded();
  return h("div.row", h("span.quiet", "From the roster:"),
    able.map(({ name }) => button(`+ ${name}`, bring(name), { key: name, once: true })));
}

async function read(body, name = "") {
  const asked = Object.assign(draft, { latest: body });
  const answer = await app.line.ask("referee/read", { method: "POST", body, query: { name } })
    .then((reading) => ({ reading, trouble: null }), (error) => ({ reading: null, trouble: error.message }));
  if (asked.latest === body) Object.assign(asked, answer);
  redraw();
}

function paste(view) {
  const oninput = ({ target }) => {
    draft.text = target.value;
    clearTimeout(pause);
    if (!draft.text.trim()) Object.assign(draft, { reading: null, trouble: null });
    else pause = setTimeout(() => draft.text && read(draft.text), PAUSE_IN_TYPING);
    redraw();
  };
  return labelled("Stat lines, from a blog, a module or your notes",
    h("textarea", { name: "text", rows: 3, value: draft.text, placeholder: SAMPLES[view.rules], oninput }));
}

function upload() {
  return [
    h("p.quiet", "A spreadsheet with a row for each fighter (CSV, TSV or xlsx), notes, or a scene file."),
    filePicker("Choose a file", (file) => read(file, file.name)),
  ];
}

function byHand(view, forms) {
  const sheet = forms?.sheet.filter(({ key }) => !PART.includes(key) && !key.startsWith("max_"));
  return sheet && fields(sheet, forms.blank, draft.sheet);
}

async function recruit() {
  const sheet = await get("referee/recruit");
  if (sheet) draft.reading = { fighters: [sheet], ignored: [] };
  redraw();
}

function rollUp() {
  return button(draft.reading ? "Roll another" : "Roll one up", recruit);
}

function part(view) {
  const setHidden = (hidden) => Object.assign(draft.part, { hidden });
  // Player characters are on one side, unless the referee says otherwise.
  const setPlayer = (player) => {
    const party = view.fighters.find((each) => each.player)?.side ?? "The Party";
    const { side } = draft.part;
    Object.assign(draft.part, { player, side: player ? side || party : side === party ? "" : side });
    redraw();
  };
  const sides = [...new Set(view.fighters.map(({ side }) => side))];
  return h("div.fields",
    labelled("Side", input({
      list: "sides",
      value: draft.part.side ?? "",
      placeholder: "each alone, or a group together",
      oninput: ({ target }) => {
        draft.part.side = target.value;
        redraw();
      },
    })),
    h("datalist", { id: "sides" }, sides.map((value) => h("option", { value }))),
    tick("Player characters", draft.part.player, setPlayer),
    view.scene.phase !== "ended" && tick("Hidden", draft.part.hidden, setHidden));
}

/** What was read, what was assumed and what was ignored. */
function preview(forms) {
  if (draft.trouble) return h("p.trouble", draft.trouble);
  if (!draft.reading || !forms) return null;
  const { fighters, ignored, notes = [] } = draft.reading;
  const labels = new Map(forms.sheet.map(({ key, label }) => [key, label]));
  const said = (sheet, key) => {
    const [label, unit] = labels.get(key).split(", ");
    return [label, inWords(sheet[key]), unit].filter(Boolean).join(" ");
  };
  return h("ul.preview",
    fighters.slice(0, MOST_SHOWN).map((sheet) => {
      const assumed = (sheet.assumed ?? []).filter((key) => key in sheet);
      const given = [...labels.keys()].filter((key) => key !== "name" && !key.startsWith("max_")
        && !assumed.includes(key) && inWords(sheet[key]));
      return h("li", h("b", sheet.name), ` ${given.map((key) => said(sheet, key)).join(", ")}`,
        assumed.length > 0 && h("small.assumed", `Assumed: ${listed(assumed.map((key) => said(sheet, key)))}`));
    }),
    fighters.length > MOST_SHOWN && h("li", `…and ${fighters.length - MOST_SHOWN} more.`),
    notes.slice(0, MOST_SHOWN).map((note) => h("li", h("small.assumed", note))),
    ignored.length > 0 && h("li", h("small.assumed", `Ignored: ${ignored.slice(0, MOST_SHOWN).join(" · ")}`)));
}

function inWords(value) {
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "";
  return value?.name ? `${value.name} (${value.damage})` : String(value ?? "");
}
