// The referee's last word on one fighter.

import { redraw, send } from "../lib/app.js";
import { card } from "../cast.js";
import { button, form, input, labelled, part, select, submit, tick } from "../lib/controls.js";
import { capital } from "../lib/words.js";
import { h } from "../lib/dom.js";
import { openDialog, sendAndClose } from "../lib/dialog.js";
import { current } from "../lib/fetched.js";
import { fields } from "../lib/fields.js";
import { newTargets } from "./shots.js";

const SWITCHES = { player: "Player character", hidden: "Hidden", keep: "Keep for later scenes" };
const OFTEN = ["cover", "attack", "side"];

export function ruleOn(name) {
  const changes = {};
  openDialog(name, (view) => {
    const { value: fighter, error } = current("referee/fighter", { name });
    if (!fighter) return h("p.quiet", error ?? "Looking…");
    const inPlay = view.scene.phase !== "ended" && view.fighters.some((each) => each.name === name);
    return [
      card(view, fighter, () => h("p.weapons", fighter.weapons.join(" · "))),
      switches(fighter),
      inPlay && [shotsOf(view, fighter), calls(view, fighter)],
      values(fighter, changes),
      inPlay && [modifiers(view, fighter), targets(view, fighter)],
      comingAndGoing(view, fighter, inPlay),
    ];
  });
}

const folded = (title, ...children) =>
  h("details.part", { key: title }, h("summary", title), children);

function switches({ name, values: now, real_dice: real }) {
  const set = (key) => (on) => send({ do: "set_values", fighter: name, values: { [key]: on } });
  return h(
    "div.row",
    tick("Real dice", real, (on) => send({ do: "set_dice", fighters: [name], real: on })),
    Object.entries(SWITCHES).map(([key, label]) => tick(label, now[key], set(key))),
  );
}

function shotsOf(view, { name }) {
  const own = view.referee.shots.filter(([shooter]) => shooter === name);
  return own.map((shot) => newTargets(view, shot));
}

function calls(view, { name: fighter, side }) {
  const hurt = ({ damage }) => sendAndClose({ do: "hurt", fighter, damage });
  const saveButton = (save) => {
    const label = save === save.toUpperCase() ? `${save} save` : `${capital(save)} check`;
    return button(label, () => sendAndClose({ do: "call_save", fighter, save }));
  };
  return part(
    "Call for",
    h(
      "div.row",
      view.referee.saves.map(saveButton),
      button(`Morale of ${side}`, () => sendAndClose({ do: "call_morale", side })),
      form(
        { class: "row", onsubmit: hurt },
        labelled("Damage", input({ name: "damage", inputmode: "numeric" }), { class: "short" }),
        submit("Deal it"),
      ),
    ),
  );
}

function values(fighter, changes) {
  const often = [...new Set(["status", "hp", ...fighter.rulings, ...OFTEN])];
  const first = often.flatMap((key) => fighter.fields.filter((each) => each.key === key));
  const others = fighter.fields.filter(({ key }) => !often.includes(key) && !(key in SWITCHES));
  const boxes = (described) => fields(described, fighter.values, changes, redraw);
  const onsubmit = ({ reason }) =>
    sendAndClose({ do: "set_values", fighter: fighter.name, values: changes, reason });
  const reason = input({ name: "reason", maxlength: 300 });
  return part(
    "Set any value",
    form(
      { onsubmit },
      boxes(first),
      h("details", h("summary", "The rest of the sheet"), boxes(others)),
      h(
        "div.row",
        labelled("Reason, for your own log", reason, { class: "long" }),
        submit("Set", { class: "primary" }),
      ),
    ),
  );
}

function modifiers(view, { name: fighter, modifiers: held }) {
  const ready = Object.keys(view.referee.modifiers);
  if (ready.length === 0) return null;
  const onsubmit = ({ name, lasting, ...figures }) =>
    sendAndClose({
      do: "modify",
      fighter,
      name,
      lasting: lasting === "until removed",
      ...Object.fromEntries(Object.entries(figures).filter(([, figure]) => figure.trim())),
    });
  const figure = (label, name) => labelled(label, input({ name }), { class: "short" });
  return folded(
    "Modifiers",
    h(
      "div.row",
      held.map((name) =>
        button(`Remove ${name}`, () => sendAndClose({ do: "modify", fighter, name, remove: true })),
      ),
    ),
    h("p.quiet", `Name a ready-made one (${ready.join(", ")}), or give your own its figures.`),
    form(
      { class: "fields", onsubmit },
      labelled("Name", input({ name: "name", list: "ready-made" })),
      h(
        "datalist",
        { id: "ready-made" },
        ready.map((value) => h("option", { value })),
      ),
      figure("Speed", "speed"),
      figure("To hit", "to_hit"),
      figure("AC better by", "ac"),
      labelled("Lasts", select(["this round", "until removed"], { name: "lasting" })),
      submit("Add the modifier"),
    ),
  );
}

function targets(view, { name: fighter, aimed_at: named }) {
  const toggle = (name) => (on) =>
    send({
      do: "name_targets",
      fighter,
      targets: on ? [...named, name] : named.filter((each) => each !== name),
    });
  return folded(
    "Name the targets of the coming attack",
    h("p.quiet", "Several for a blast. This overrules any target that was chosen."),
    h(
      "div.row",
      view.fighters
        .filter(({ name }) => name !== fighter)
        .map(({ name }) => tick(name, named.includes(name), toggle(name), { key: name })),
    ),
  );
}

function comingAndGoing(view, { name: fighter }, inPlay) {
  return folded(
    "Rename or remove",
    form(
      { class: "row", onsubmit: ({ to }) => sendAndClose({ do: "rename", fighter, to }) },
      labelled("New name", input({ name: "to" })),
      submit("Rename"),
    ),
    button(inPlay ? "Take out of the scene" : "Retire from the campaign", () =>
      sendAndClose({ do: "retire", fighter }),
    ),
  );
}
