// The bar that is always in sight: undo, real dice, and the next thing to do.

import { message, post, send } from "../lib/app.js";
import { button, checkbox, form, input, labelled, part, submit, tick } from "../lib/controls.js";
import { dicePrompt } from "../dice.js";
import { h } from "../lib/dom.js";
import { newTap } from "../lib/requests.js";
import { closeDialog, dialogIsOpen, openDialog, sendAndClose } from "../lib/dialog.js";
import { moveAShot } from "./shots.js";

let lastFocused = null;
addEventListener("focusin", ({ target }) => {
  lastFocused = target.matches(".bar :is(.next, .dice) *") ? target : null;
});

export function bar(view) {
  const inPlay = view.scene && view.scene.phase !== "ended";
  return h(
    "footer.bar",
    message(!dialogIsOpen()),
    view.asks.length > 0 && dicePrompt(view.asks, view.referee.seated),
    h(
      "div.row.spread",
      secondThoughts(view.referee),
      inPlay && view.asks.length === 0 && next(view),
    ),
  );
}

export function focusNextStep() {
  document.querySelector(".bar .primary")?.focus();
}

/** The gold button and the dice take turns in the bar, and the keyboard stays with them. */
export function keepFocusInBar() {
  if (lastFocused?.isConnected !== false) return;
  lastFocused = null;
  focusNextStep();
}

const undo = (asked) => post("referee/undo", { json: { ...asked, tap: newTap() } });

function secondThoughts({ undo: label, step, shots }) {
  const words = ["Undo", label && h("small", label)];
  return h(
    "div.row.undo",
    button(words, () => undo({ at: step }), { disabled: !label }),
    shots?.length > 0 && button("Move a shot", moveAShot),
    button("More", () => openDialog("More", more), { disabled: !label }),
  );
}

function next(view) {
  const [first, second] = view.referee.steps.map(({ label, command }) => [label, () => take(command)]);
  const disabled = view.fighters.length < 2;
  return h(
    "div.row.next",
    h("p.hint", { role: "status" }, view.referee.hint),
    button(...second, { key: "second", disabled }),
    button(...first, { key: "first", disabled, class: "primary" }),
  );
}

async function take(command) {
  await send(command);
  // On a narrow screen the shots would otherwise be told out of sight.
  document.querySelector(".telling")?.scrollIntoView({ block: "nearest" });
}

function more({ scene, referee, fighters }) {
  const inPlay = scene && scene.phase !== "ended";
  return [inPlay && [thisScene(scene), realDice(fighters)], undoFurther(referee)];
}

function thisScene({ phase, begun }) {
  const act = (label, name, disabled) =>
    button(label, () => sendAndClose({ do: name }), { disabled });
  return part(
    "This scene",
    h(
      "div.row",
      act("Same as last round", "repeat_choices", phase !== "choosing" || !begun),
      act("Leave the NPCs to themselves", "leave_to_themselves", phase !== "choosing"),
      act("Play it all out", "play_out"),
      act("End the scene now", "end_scene"),
    ),
  );
}

function realDice(fighters) {
  const box = (label, players) => {
    const who = fighters.filter(({ player }) => player === players);
    const set = (real) => send({ do: "set_dice", fighters: who.map(({ name }) => name), real });
    return (
      who.length > 0 &&
      tick(
        label,
        who.every((each) => each.real_dice),
        set,
      )
    );
  };
  return part("Real dice", h("div.row", box("For the players", true), box("For the NPCs", false)));
}

function undoFurther({ step }) {
  const onsubmit = async ({ steps, new_dice: ticked }) => {
    if (await undo({ steps, new_dice: Boolean(ticked), at: step })) closeDialog();
  };
  const box = input({ name: "steps", value: "1", inputmode: "numeric" });
  return part(
    "Undo further",
    h("p.quiet", "Going forward again gives the same dice, unless you ask for new ones."),
    form(
      { class: "row", onsubmit },
      labelled("Steps", box, { class: "short" }),
      checkbox("new_dice", "With new dice"),
      submit("Take them back"),
    ),
  );
}
