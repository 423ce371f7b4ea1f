// One order for all who are selected: for this round, or standing.

import { chooser } from "../fight/chooser.js";
import { send } from "../lib/app.js";
import {
  button,
  folded,
  form,
  input,
  labelled,
  part,
  submit,
  tick,
  withText,
} from "../lib/controls.js";
import { closeDialog, sendAndClose } from "../lib/dialog.js";
import { focusOn, h } from "../lib/dom.js";
import { capital, someNames } from "../lib/words.js";
import { conditionForm, damageForm } from "./calls.js";
import { pointOf, yardBoxes } from "./places.js";
import { namesOf, pick, picked, selected, sendAndLetGo, underOrders } from "./selection.js";
import { inFull, openForScene } from "./view.js";

/**
 * @import { FighterView } from "api"
 * @import { Refereeing } from "../fight/view.js"
 * @import { Command } from "../lib/app.js"
 */

const NARROW = /** @type {const} */ ({ size: "narrow" });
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
  const taps = [able.length > 0 && "a target", view.scene.places.length > 0 && "a place"].filter(
    Boolean,
  );
  const title = someNames(fighters, 3);
  return [
    h("p", h("b", who), taps.length > 0 && h("small", `Tap ${taps.join(" or ")}`)),
    all.length === 1 &&
      able.length === 1 &&
      button("Choose", () => chooseFor(fighters[0]), { "aria-label": `Choose for ${who}` }),
    button("Orders", () => openForScene(`Orders: ${title}`, orders, NARROW)),
    button(bystanders ? "Into the fight" : "Bystander", () =>
      sendAndLetGo(...setting(all, { bystander: !bystanders, waits: false })),
    ),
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
  const leave = async () => (await send({ do: "leave_to_themselves", fighters: [name] })) && done();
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
    { ...NARROW, unsaved: () => false },
  );
}

/** @param {Refereeing} view */
function orders(view) {
  return (
    selected(view).length > 0 && [
      view.scene.phase === "choosing" && thisRound(view),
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
  const give = (command) => async () => (await sendAndClose(command)) && pick(null);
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
  /** @type {(key: "stays" | "flees_at" | "arrives" | "hidden") => unknown} */
  const shared = (key) => (all.every((each) => each[key] === all[0][key]) ? all[0][key] : null);
  /** @type {(key: string) => (value: unknown) => unknown} */
  const set = (key) => (value) => send(...setting(all, { [key]: value }));
  /** @type {(label: string, key: "flees_at" | "arrives") => ReturnType<typeof labelled>} */
  const number = (label, key) =>
    labelled(
      label,
      input({ value: shared(key) || "", inputmode: "numeric", onchange: withText(set(key)) }),
    );
  return part(
    "Standing orders",
    tick(
      "Waits until his side is attacked",
      all.every((each) => each.part === "waits"),
      set("waits"),
    ),
    tick("Stays where he is", Boolean(shared("stays")), set("stays")),
    tick("Hidden from the players", Boolean(shared("hidden")), set("hidden")),
    h(
      "div.fields",
      number("Flees at this many hp", "flees_at"),
      number("Arrives in round", "arrives"),
    ),
  );
}

/**
 * The ground on the map takes only a pointer, so this is the keyboard's way there.
 * @param {FighterView[]} all
 */
function openGround(all) {
  /** @param {Record<string, string>} typed */
  const onsubmit = async (typed) =>
    (await sendAndClose({ do: "put", fighters: namesOf(all), at: pointOf(typed) })) && pick(null);
  const from = (all[0].at ?? [0, 0]).map(Math.round);
  return folded(
    "Put on open ground",
    form({ class: "fields", onsubmit }, yardBoxes(from), submit("Put there")),
  );
}
