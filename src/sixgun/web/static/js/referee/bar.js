// The bar that is always in sight: undo, real dice, and the next thing to do.

import { message, post, send } from "../app.js";
import { waitingFor } from "../cast.js";
import { button, form, input, labelled, listed, submit, tick } from "../controls.js";
import { dicePrompt } from "../dice.js";
import { h } from "../dom.js";
import { newTap } from "../line.js";
import { closeDialog, dialogIsOpen, openDialog } from "./dialog.js";

export function bar(view) {
  const { undo: label, step } = view.referee;
  return h("footer.bar",
    message(!dialogIsOpen()),
    view.asks.length > 0 && dicePrompt(view.asks, view.referee.seated),
    h("div.row.spread",
      h("div.row.undo",
        button(["Undo", label && h("small", label)], () => undo({ at: step }), { disabled: !label, once: true }),
        button("More", () => openDialog("More", more), { disabled: !label })),
      view.asks.length === 0 && next(view)));
}

const undo = (asked) => post("referee/undo", { json: { ...asked, tap: newTap() } });

function next(view) {
  const { scene, referee } = view;
  if (!scene || scene.phase === "ended") return null;
  const resolve = (pace) => async () => {
    await send({ do: "resolve", pace, at: referee.at });
    // On a narrow screen the shots would otherwise be told out of sight.
    document.querySelector(".telling")?.scrollIntoView({ block: "nearest" });
  };
  const [first, second] = steps(view, resolve);
  const waiting = waitingFor(view).filter((name) => referee.seated.includes(name));
  const oneSide = !scene.begun && scene.stage === "fight" && new Set(view.fighters.map(({ side }) => side)).size === 1;
  const hint = oneSide ? "Everyone is on one side. Add someone to fight." : waiting.length > 0 && `Waiting for ${listed(waiting)}.`;
  const disabled = view.fighters.length < 2;
  return h("div.row.next",
    h("p.hint", { role: "status" }, referee.over ?? hint),
    button(...second, { key: "second", once: true, disabled }),
    button(...first, { key: "first", once: true, disabled, class: "primary" }));
}

/** The usual next step and the other one. A set piece is told a beat at a time; a round at once. */
function steps({ scene, referee }, resolve) {
  if (scene.phase === "resolving") return [["Next", resolve("beat")], ["The rest at once", resolve("all")]];
  if (referee.over) return [["End the scene", () => send({ do: "end_scene" })], ["Play another round", resolve("all")]];
  if (scene.stage === "fight") return [[`Play ${scene.moment}`, resolve("all")], ["A beat at a time", resolve("beat")]];
  return [[scene.stage === "duel" ? "Face off" : "Draw!", resolve("beat")], ["All at once", resolve("all")]];
}

function more(view) {
  const { scene, referee, fighters } = view;
  const act = (label, command, disabled) =>
    button(label, async () => await send(command) && closeDialog(), { disabled });
  const choosing = scene?.phase === "choosing";
  const players = fighters.filter(({ player }) => player);
  const realDice = (who, label) => who.length > 0 && tick(label, who.every((each) => each.real_dice),
    (real) => send({ do: "set_dice", fighters: who.map(({ name }) => name), real }));
  const onsubmit = async (asked) =>
    await undo({ steps: asked.steps, new_dice: "new_dice" in asked, at: referee.step }) && closeDialog();
  return [
    scene && scene.phase !== "ended" && [
      h("section.part", h("h3", "This scene"), h("div.row",
        act("Same as last round", { do: "repeat_choices" }, !choosing || !scene.begun),
        act("Leave the NPCs to themselves", { do: "leave_to_themselves" }, !choosing),
        act("Play it all out", { do: "play_out" }),
        act("End the scene now", { do: "end_scene" }))),
      h("section.part", h("h3", "Real dice"), h("div.row",
        realDice(players, "For the players"),
        realDice(fighters.filter(({ player }) => !player), "For the NPCs"))),
    ],
    h("section.part", h("h3", "Undo further"),
      h("p.quiet", "Going forward again gives the same dice, unless you ask for new ones."),
      form({ class: "row", onsubmit },
        labelled("Steps", input({ name: "steps", value: "1", inputmode: "numeric" }), { class: "short" }),
        h("label.tick", h("input", { type: "checkbox", name: "new_dice" }), h("span", "With new dice")),
        submit("Take them back"))),
  ];
}
