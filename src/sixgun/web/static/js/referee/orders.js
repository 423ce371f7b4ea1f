// One order for all who are selected: for this round, or standing.

import { chooser } from "../fight/chooser.js";
import { send } from "../lib/app.js";
import { button, folded, part, submit } from "../lib/controls.js";
import { closeDialog, NARROW } from "../lib/dialog.js";
import { focusOn, h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";
import { capital, someNames } from "../lib/words.js";
import { pairOf, YARDS } from "../prep/places.js";
import { callFor, faceOffs } from "./call-for.js";
import { call, conditionForm, damageForm } from "./calls.js";
import { namesOf, pick, picked, selected, sendAndLetGo, underOrders } from "./selection.js";
import { inFull, openForScene } from "./view.js";

/**
 * @import { FighterView } from "api"
 * @import { Refereeing } from "../fight/view.js"
 * @import { Command } from "../lib/app.js"
 */

const STANDING = [
  { key: "waits", label: "Waits until his side is attacked", kind: "flag" },
  { key: "stays", label: "Stays where he is", kind: "flag" },
  { key: "hidden", label: "Hidden from the players", kind: "flag" },
  { key: "flees_at", label: "Flees at this many hp", kind: "number", least: 0 },
  { key: "arrives", label: "Arrives in round", kind: "number", least: 1 },
];
const BYSTANDERS_ORDERS = [{ action: "flee" }, { action: "surrender" }];

/**
 * What the bar offers while someone is selected.
 * @param {Refereeing} view
 */
export function orderButtons(view) {
  const [all, able] = [selected(view), namesOf(underOrders(view))];
  const fighters = namesOf(all);
  const who = all.length > 1 ? `${all.length} selected` : fighters[0];
  const { place, ground } = picked;
  const calm = view.scene.stage === "calm";
  if (place || ground) {
    const created = () => focusOn(".selection button:not(.let-go)");
    // Bystanders go only when they are sent by themselves, and not with their whole side.
    const walkers =
      able.length > 0 ? able : namesOf(all.filter(({ status }) => status === "standing"));
    const to = place ? { place } : { at: ground };
    return [
      h("p", h("b", who), h("small", place ?? "Open ground")),
      place &&
        walkers.length > 0 &&
        view.scene.phase === "choosing" &&
        button("Send there", () => sendAndLetGo({ do: "order", fighters: walkers, place }), {
          key: "send",
          created,
        }),
      button("Put there now", () => sendAndLetGo({ do: "put", fighters, ...to }), {
        key: "put",
        created,
      }),
    ];
  }
  const bystanders = all.every(({ part: is }) => is === "bystander");
  const taps = [
    able.length > 0 && !calm && "a target",
    view.scene.places.length > 0 && "a place",
  ].filter(Boolean);
  const title = someNames(fighters, 3);
  return [
    h("p", h("b", who), taps.length > 0 && h("small", `Tap ${taps.join(" or ")}`)),
    all.length === 1 &&
      able.length === 1 &&
      button("Choose", () => chooseFor(fighters[0]), { "aria-label": `Choose for ${who}` }),
    button("Orders", () => openForScene(`Orders: ${title}`, orders, NARROW)),
    calm && all.length > 1
      ? faceOffs(view)
      : button(bystanders ? "Into the fight" : "Bystander", () =>
          sendAndLetGo(...setting(all, { bystander: !bystanders, waits: false })),
        ),
    button("Call for", () => openForScene(`Call for: ${title}`, callFor, NARROW)),
    button("Damage", () =>
      openForScene(`Damage: ${title}`, () => damageForm(fighters, true), NARROW),
    ),
    button("Condition", () =>
      openForScene(`Condition: ${title}`, (now) => conditionForm(selected(now), true), NARROW),
    ),
  ];
}

/** @type {(fighters: FighterView[], values: Record<string, unknown>) => Command[]} */
const setting = (fighters, values) =>
  fighters.map(({ name }) => ({ do: "set_values", fighter: name, values }));

/** @param {string} name */
function chooseFor(name) {
  const done = () => {
    closeDialog();
    pick(null);
  };
  const leave = () => call({ do: "leave_to_themselves", fighters: [name] });
  openForScene(
    `Choose for ${name}`,
    (view) => {
      const { value: fighter, error, stale } = inFull(name);
      if (!fighter || (stale && fighter.options.length === 0))
        return h("p.quiet", error ?? "Looking…");
      if (fighter.options.length === 0) return h("p", `${name} has nothing to choose now.`);
      const { choices, confirm } = chooser(view, fighter, done);
      return [choices, button("Leave to itself", leave), confirm];
    },
    NARROW,
  );
}

/** @param {Refereeing} view */
function orders(view) {
  return (
    selected(view).length > 0 && [
      view.scene.phase === "choosing" && view.scene.stage !== "calm" && thisRound(view),
      standing(selected(view)),
      view.scene.places.length > 0 && openGround(selected(view)),
    ]
  );
}

/** @param {Refereeing} view */
function thisRound(view) {
  const fighters = namesOf(selected(view).filter(({ status }) => status === "standing"));
  if (fighters.length === 0) return null;
  /** @param {Command} command */
  const give = (command) => () => call(command);
  const [first = { name: fighters[0] }] = underOrders(view);
  const simple = (inFull(first.name).value?.options ?? []).filter(
    (option) => option.targets.length === 0 && !option.needs_place && !option.has_note,
  );
  // Bystanders have no options until they are given an order.
  const offered = simple.length > 0 || view.scene.sealed ? simple : BYSTANDERS_ORDERS;
  const actions = [...new Set(offered.map(({ action }) => action))];
  const targets = view.fighters.filter(
    ({ name, status }) => status === "standing" && !fighters.includes(name),
  );
  return part(
    "This round",
    h(
      "div.row",
      actions.map((action) => button(capital(action), give({ do: "order", fighters, action }))),
      button("Leave to themselves", give({ do: "leave_to_themselves", fighters })),
    ),
    h(
      "details",
      h("summary", "Go for anyone, friend or foe"),
      h(
        "div.row",
        targets.map(({ name: target }) => button(target, give({ do: "order", fighters, target }))),
      ),
    ),
  );
}

/** @param {FighterView[]} all */
function standing(all) {
  const orders = all.map((each) => Object({ ...each, waits: each.part === "waits" }));
  const shared = STANDING.filter(({ key }) => orders.every((each) => each[key] === orders[0][key]));
  const form = formOf(`standing orders of ${namesOf(all)}`, {
    stored: Object.fromEntries(shared.map(({ key }) => [key, orders[0][key]])),
    eachBox: true,
    save: (_, changes) => send(...setting(all, changes)),
  });
  return part("Standing orders", form.draw({}, form.boxes(STANDING)));
}

/**
 * The ground on the map takes only a pointer, so this is the keyboard's way there.
 * @param {FighterView[]} all
 */
function openGround(all) {
  const [east, north] = (all[0].at ?? [0, 0]).map(Math.round);
  const form = formOf(`open ground for ${namesOf(all)}`, {
    start: { east, north },
    save: (to) => call({ do: "put", fighters: namesOf(all), at: pairOf(to.east, to.north) }),
  });
  return folded("Put on open ground", form.draw({}, form.boxes(YARDS), submit("Put there")));
}
