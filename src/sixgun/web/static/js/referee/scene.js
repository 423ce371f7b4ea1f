// Setting a scene, changing it, and resting after it.

import { post, send } from "../app.js";
import { button, filePicker, form, input, labelled, panel, select, submit } from "../controls.js";
import { h } from "../dom.js";
import { current, fetched } from "./fetched.js";
import { field } from "./fields.js";

const GAMES = {
  odd: "Mexican standoffs and quick-draw duels",
  arizona: "First Shot gunfights and wounds, for OD&D",
};

/** The examples and an empty street: in either game, until the campaign has one. */
export function nextScene(view) {
  const games = fetched("referee/games").value ?? [];
  const upload = (file) => post("referee/scene-file", { body: file, query: { name: file.name } });
  return h("div.next-scene",
    h("div.games", games.filter(({ rules }) => (view.rules ?? rules) === rules).map(({ rules, title, examples }) =>
      panel(view.rules ? "The next scene" : title,
        !view.rules && h("p.quiet", GAMES[rules]),
        button(["An empty street", h("small", "Bring your own people")], () => send({ do: "open_street", rules }),
          { class: "scene street", "aria-label": `An empty street: ${title}` }),
        examples.map(({ name, title: scene, about }) =>
          button([scene, about && h("small", about)], () => post("referee/example", { query: { name } }), { class: "scene" }))))),
    filePicker("Open a scene file", upload, ".toml,.txt"),
    view.rules && h("p.quiet", "A campaign keeps to one game. For the other, start a new one under Campaigns."));
}

export function settings({ scene, fighters, referee }) {
  const described = current("referee/forms").value?.settings ?? [];
  const set = (key) => (value) => send({ do: "set_scene", values: { [key]: value } });
  const matters = ({ key }) => ({
    about: false,
    title: !scene.begun,
    opening: !scene.begun && referee.openings.length > 1,
    fight_on: !scene.begun && scene.stage !== "fight",
    duelists: false,
  })[key] ?? true;
  return panel("The scene",
    h("div.fields",
      described.filter(matters).map((each) => field(each, referee.settings[each.key], set(each.key))),
      scene.stage === "duel" && !scene.begun && fighters.length > 2 && duellists(scene, fighters, set("duelists"))),
    referee.cautions.map((caution) => h("p.trouble", caution)),
    scene.stage === "fight" && referee.order?.length > 1 && turnOrder(referee.order));
}

function duellists({ duelists }, fighters, set) {
  return ["First duellist", "Second duellist"].map((label, n) => {
    const names = fighters.map(({ name }) => name).filter((name) => name !== duelists[1 - n]);
    const onchange = ({ target }) => set(duelists.map((name, place) => (place === n ? target.value : name)));
    return labelled(label, select(names, { value: duelists[n], onchange }));
  });
}

function turnOrder(sides) {
  return [h("h3", "Sides act in this order"), h("ol.turns", sides.map((side, n) => h("li", { key: side },
    h("span", side),
    n > 0 && button("Go first", () => send({ do: "set_order", sides: [side] }), { "aria-label": `Go first: ${side}` }))))];
}

export function rest({ fighters, referee }) {
  const down = [...fighters, ...referee.offstage].filter(({ status }) => status === "down");
  const box = (name, label) => h("label.tick", { key: name }, h("input", { type: "checkbox", name }), h("span", label));
  const take = (days, ticked) => send({
    do: "rest",
    days,
    doctor: "doctor" in ticked,
    untended: down.map(({ name }) => name).filter((name) => `untended ${name}` in ticked),
  });
  const short = () => take(0, Object.fromEntries(new FormData(document.querySelector("form.rest"))));
  return panel("Rest", form({ class: "rest", onsubmit: ({ days, ...ticked }) => take(days, ticked) },
    referee.has_doctor && box("doctor", "The Doctor comes"),
    down.map(({ name }) => box(`untended ${name}`, `Nobody tended ${name}`)),
    h("div.row",
      labelled("Days", input({ name: "days", value: "7", inputmode: "numeric" }), { class: "short" }),
      submit("Rest for days"),
      button("A short rest", short, { once: true }))));
}
