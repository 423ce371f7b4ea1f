// Bringing people in: pasted, from a file, from a form, rolled up, or from the roster.

import { ask, get, redraw, send } from "../lib/app.js";
import { button, filePicker, form, input, labelled, submit, tick } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { current } from "../lib/fetched.js";
import { fields } from "../lib/fields.js";
import { preview } from "./preview.js";

const PAUSE_IN_TYPING = 250;
const PART = ["side", "player", "hidden", "keep", "target"];
const SAMPLES = {
  odd: "3 Bandits: 4hp, DEX 12, carbine (d8)",
  arizona: "3 Bandits: AC 8, HD 1, hp 4, revolver",
};

const WAYS = { Paste: paste, File: upload, Form: byHand, "Roll one up": rollUp };

const fresh = () => ({ text: "", reading: null, trouble: null, sheet: {}, part: {} });
let draft = fresh();
let way = "Paste";
let pause;

export function clearDraft() {
  draft = fresh();
  way = "Paste";
}

export function addPeople(view, onadded = () => {}) {
  const forms = current("referee/forms").value;
  const onsubmit = async ({ text }) => (await add(text)) && onadded();
  const count = draft.reading?.fighters.length;
  return h(
    "div.people-in",
    fromRoster(view, onadded),
    h("div.tabs", { role: "group", "aria-label": "How to add people" }, Object.keys(WAYS).map(tab)),
    form(
      { onsubmit },
      h("div", { key: way }, WAYS[way](view, forms)),
      h("div", { "aria-live": "polite" }, outcome(forms)),
      part(view),
      submit(count > 1 ? `Add these ${count}` : "Add", { class: "primary" }),
    ),
  );
}

function tab(name) {
  const go = () => {
    way = name;
    draft = fresh();
    if (WAYS[name] === rollUp) recruit();
    redraw();
  };
  return button(name, go, { "aria-pressed": String(way === name) });
}

async function add(pasted) {
  if (WAYS[way] === paste) await read(pasted); // the last key may be newer than the preview
  const sheets = WAYS[way] === byHand ? [filledIn(draft.sheet)] : draft.reading?.fighters;
  const fighters = sheets?.map(({ assumed, ...sheet }) => ({ ...sheet, ...filledIn(draft.part) }));
  if (!fighters || !(await send({ do: "add_fighters", fighters }))) return false;
  // A party is typed in or rolled up one at a time, and all of it is on one side.
  draft = { ...fresh(), part: [byHand, rollUp].includes(WAYS[way]) ? draft.part : {} };
  redraw();
  return true;
}

function outcome(forms) {
  if (draft.trouble) return h("p.trouble", draft.trouble);
  return draft.reading && forms && preview(draft.reading, forms.sheet);
}

const filledIn = (values) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ""));

function fromRoster({ scene, referee }, onadded) {
  const able = referee.offstage.filter(({ status }) => status !== "dead");
  if (scene.phase === "ended" || able.length === 0) return null;
  const bring = (name) => async () =>
    (await send({ do: "bring_in", fighters: [name] })) && onadded();
  return h(
    "div.row",
    h("span.quiet", "From the roster:"),
    able.map(({ name }) => button(`+ ${name}`, bring(name), { key: name })),
  );
}

async function read(body, name = "") {
  const asked = Object.assign(draft, { latest: body });
  const answer = await ask("referee/read", { method: "POST", body, query: { name } }).then(
    (reading) => ({ reading, trouble: null }),
    (error) => ({ reading: null, trouble: error.message }),
  );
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
  return labelled(
    "Stat lines, from a blog, a module or your notes",
    h("textarea", {
      name: "text",
      rows: 3,
      value: draft.text,
      placeholder: SAMPLES[view.rules],
      oninput,
    }),
  );
}

function upload() {
  return [
    h(
      "p.quiet",
      "A spreadsheet with a row for each fighter (CSV, TSV or xlsx), notes, or a scene file.",
    ),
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
    Object.assign(draft.part, {
      player,
      side: player ? side || party : side === party ? "" : side,
    });
    redraw();
  };
  const sides = [...new Set(view.fighters.map(({ side }) => side))];
  return h(
    "div.fields",
    labelled(
      "Side",
      input({
        list: "sides",
        value: draft.part.side ?? "",
        placeholder: "each alone, or a group together",
        oninput: ({ target }) => {
          draft.part.side = target.value;
          redraw();
        },
      }),
    ),
    h(
      "datalist",
      { id: "sides" },
      sides.map((value) => h("option", { value })),
    ),
    tick("Player characters", draft.part.player, setPlayer),
    view.scene.phase !== "ended" && tick("Hidden", draft.part.hidden, setHidden),
  );
}
