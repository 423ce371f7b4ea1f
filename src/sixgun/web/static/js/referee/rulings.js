// The referee's last word on one fighter.

import { redraw, send } from "../app.js";
import { card } from "../cast.js";
import { button, capital, form, input, labelled, select, submit, tick } from "../controls.js";
import { h } from "../dom.js";
import { closeDialog, openDialog } from "./dialog.js";
import { current } from "./fetched.js";
import { fields } from "./fields.js";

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
      inPlay && [moveShot(view, fighter), calls(view, fighter)],
      values(fighter, changes),
      inPlay && [modifiers(view, fighter), targets(view, fighter)],
      comingAndGoing(view, fighter, inPlay),
    ];
  });
}

/** A ruling that is made closes the dialog, so that its effect is seen. */
const rule = async (command) => await send(command) && closeDialog();

const part = (title, ...children) => h("section.part", { key: title }, h("h3", title), children);
const folded = (title, ...children) => h("details.part", { key: title }, h("summary", title), children);

function switches({ name, values: now, real_dice: real }) {
  return h("div.row",
    tick("Real dice", real, (on) => send({ do: "set_dice", fighters: [name], real: on })),
    Object.entries(SWITCHES).map(([key, label]) =>
      tick(label, now[key], (on) => send({ do: "set_values", fighter: name, values: { [key]: on } }))));
}

function moveShot(view, { name }) {
  const hit = view.referee.shots.filter(([shooter]) => shooter === name).map(([, target]) => target);
  const others = view.fighters.filter((each) => each.name !== name && !hit.includes(each.name));
  return hit.map((wrong) => part(`Move the shot at ${wrong}, with the same dice`,
    h("div.row", others.map(({ name: target }) =>
      button(`To ${target}`, () => rule({ do: "move_shot", shooter: name, target, instead_of: wrong }))))));
}

function calls(view, { name: fighter, side }) {
  const hurt = ({ damage }) => rule({ do: "hurt", fighter, damage });
  return part("Call for",
    h("div.row",
      view.referee.saves.map((save) => button(save === save.toUpperCase() ? `${save} save` : `${capital(save)} check`,
        () => rule({ do: "call_save", fighter, save }))),
      button(`Morale of ${side}`, () => rule({ do: "call_morale", side })),
      form({ class: "row", onsubmit: hurt },
        labelled("Damage", input({ name: "damage", inputmode: "numeric" }), { class: "short" }),
        submit("Deal it"))));
}

function values(fighter, changes) {
  const settable = fighter.fields.filter(({ key }) => !(key in SWITCHES));
  const often = ({ key }) => [...fighter.rulings, "hp", ...OFTEN].includes(key);
  const onsubmit = ({ reason }) => rule({ do: "set_values", fighter: fighter.name, values: changes, reason });
  return part("Set any value", form({ onsubmit },
    fields(settable.filter(often), fighter.values, changes, redraw),
    h("details", h("summary", "The rest of the sheet"),
      fields(settable.filter((each) => !often(each)), fighter.values, changes, redraw)),
    h("div.row",
      labelled("Reason, for your own log", input({ name: "reason", maxlength: 300 }), { class: "long" }),
      submit("Set", { class: "primary" }))));
}

function modifiers(view, { name: fighter, modifiers: held }) {
  const ready = Object.keys(view.referee.modifiers);
  if (ready.length === 0) return null;
  const onsubmit = ({ name, lasting, ...figures }) => rule({
    do: "modify", fighter, name, lasting: lasting === "until removed",
    ...Object.fromEntries(Object.entries(figures).filter(([, figure]) => figure.trim())),
  });
  const figure = (label, name) => labelled(label, input({ name }), { class: "short" });
  return folded("Modifiers",
    h("div.row", held.map((name) =>
      button(`Remove ${name}`, () => rule({ do: "modify", fighter, name, remove: true })))),
    h("p.quiet", `Name a ready-made one (${ready.join(", ")}), or give your own its figures.`),
    form({ class: "fields", onsubmit },
      labelled("Name", input({ name: "name", list: "ready-made" })),
      h("datalist", { id: "ready-made" }, ready.map((value) => h("option", { value }))),
      figure("Speed", "speed"), figure("To hit", "to_hit"), figure("AC better by", "ac"),
      labelled("Lasts", select(["this round", "until removed"], { name: "lasting" })),
      submit("Add the modifier")));
}

function targets(view, { name: fighter, aimed_at: named }) {
  const toggle = (name) => (on) =>
    send({ do: "name_targets", fighter, targets: on ? [...named, name] : named.filter((each) => each !== name) });
  return folded("Name the targets of the coming attack",
    h("p.quiet", "Several for a blast. This overrules any target that was chosen."),
    h("div.row", view.fighters.filter(({ name }) => name !== fighter).map(({ name }) =>
      tick(name, named.includes(name), toggle(name), { key: name }))));
}

function comingAndGoing(view, { name: fighter }, inPlay) {
  return folded("Rename or remove",
    form({ class: "row", onsubmit: ({ to }) => rule({ do: "rename", fighter, to }) },
      labelled("New name", input({ name: "to" })), submit("Rename")),
    button(inPlay ? "Take out of the scene" : "Retire from the campaign", () => rule({ do: "retire", fighter })));
}
