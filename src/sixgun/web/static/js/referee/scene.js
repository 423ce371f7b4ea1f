// Setting a scene, changing it, and resting after it.

import { post, send } from "../lib/app.js";
import {
  button,
  checkbox,
  filePicker,
  form,
  input,
  labelled,
  panel,
  select,
  submit,
} from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { fetched } from "../lib/fetched.js";
import { field } from "../lib/fields.js";

const GAMES = {
  odd: "Mexican standoffs and quick-draw duels",
  arizona: "First Shot gunfights and wounds, for OD&D",
};

const TACTICS = [
  ["random", "any enemy, at random"],
  ["first", "the first enemy listed"],
];

/** The examples and an empty street: in either game, until the campaign has one. */
export function nextScene({ rules: chosen }) {
  const games = fetched("referee/games").value?.filter(({ rules }) => (chosen ?? rules) === rules);
  const upload = (file) => post("referee/scene-file", { body: file, query: { name: file.name } });
  const oneGame = "A campaign keeps to one game. For the other, start a new one under Campaigns.";
  return h(
    "div.next-scene",
    h(
      "div.games",
      games?.map((game) => scenesOf(game, chosen)),
    ),
    filePicker("Open a scene file", upload, ".toml,.txt"),
    chosen && h("p.quiet", oneGame),
  );
}

function scenesOf({ rules, title, examples }, chosen) {
  const street = ["An empty street", h("small", "Bring your own people")];
  return panel(
    chosen ? "The next scene" : title,
    !chosen && h("p.quiet", GAMES[rules]),
    button(street, () => send({ do: "open_street", rules }), {
      class: "scene street",
      "aria-label": `An empty street: ${title}`,
    }),
    examples.map(example),
  );
}

function example({ name, title, about }) {
  const open = () => post("referee/example", { query: { name } });
  return button([title, about && h("small", about)], open, { class: "scene" });
}

export function settings({ scene, fighters, referee }) {
  const set = (key) => (value) => send({ do: "set_scene", values: { [key]: value } });
  const matters = {
    about: false,
    title: !scene.begun,
    opening: !scene.begun && referee.openings.length > 1,
    fight_on: !scene.begun && scene.stage !== "fight",
    duelists: false,
  };
  const shown = referee.setting_fields.filter(({ key }) => matters[key] ?? true).map(spelledOut);
  const picksDuellists = scene.stage === "duel" && !scene.begun && fighters.length > 2;
  return panel(
    "The scene",
    h(
      "div.fields",
      shown.map((each) => field(each, referee.settings[each.key], set(each.key))),
      picksDuellists && duellists(scene, fighters, set("duelists")),
    ),
    referee.cautions.map((caution) => h("p.trouble", caution)),
    scene.stage === "fight" && referee.order?.length > 1 && turnOrder(referee.order),
  );
}

function spelledOut(described) {
  if (described.key !== "tactics") return described;
  return { ...described, label: "Left to themselves, they aim at", words: TACTICS, wide: true };
}

function duellists({ duelists }, fighters, set) {
  return ["First duellist", "Second duellist"].map((label, n) => {
    const names = fighters.map(({ name }) => name).filter((name) => name !== duelists[1 - n]);
    const onchange = ({ target }) =>
      set(duelists.map((name, place) => (place === n ? target.value : name)));
    return labelled(label, select(names, { value: duelists[n], onchange }));
  });
}

function turnOrder(sides) {
  const goFirst = (side) =>
    button("Go first", () => send({ do: "set_order", sides: [side] }), {
      "aria-label": `Go first: ${side}`,
    });
  const turn = (side, n) => h("li", { key: side }, h("span", side), n > 0 && goFirst(side));
  return [h("h3", "Sides act in this order"), h("ol.turns", sides.map(turn))];
}

export function rest({ fighters, referee }) {
  const down = [...fighters, ...referee.offstage].filter(({ status }) => status === "down");
  const take = (days, ticked) =>
    send({
      do: "rest",
      days,
      doctor: "doctor" in ticked,
      untended: down.map(({ name }) => name).filter((name) => `untended ${name}` in ticked),
    });
  const short = () => take(0, Object.fromEntries(new FormData(document.querySelector(".rest"))));
  const days = input({ name: "days", value: "7", inputmode: "numeric" });
  return panel(
    "Rest",
    form(
      { class: "rest", onsubmit: (given) => take(given.days, given) },
      referee.has_doctor && checkbox("doctor", "The Doctor comes"),
      down.map(({ name }) => checkbox(`untended ${name}`, `Nobody tended ${name}`)),
      h(
        "div.row",
        labelled("Days", days, { class: "short" }),
        submit("Rest for days"),
        button("A short rest", short),
      ),
    ),
  );
}
