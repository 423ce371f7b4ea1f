// What the referee needs only now and then: finishing a scene, real dice, and going further back.

import { soundSwitch } from "../fight/sounds.js";
import { ifTaken, post, redraw, send } from "../lib/app.js";
import { button, part, submit, tick } from "../lib/controls.js";
import { closeDialog, openDialog, sendAndClose } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";
import { newTap } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";
import { isRefereeing } from "./view.js";

/** @import { Refereeing } from "../fight/view.js" */

/** @param {{ at?: number, steps?: number, new_dice?: boolean }} asked */
export const undo = (asked) => post("referee/undo", { json: { ...asked, tap: newTap() } });

export const showsSums = () => recall("sums") === "always";

export function openMore() {
  openDialog(
    "More",
    (view) => [
      isRefereeing(view) && view.scene.phase !== "ended" && [thisScene(view), realDice(view)],
      thisScreen(),
      view.referee?.undo && undoFurther(view.referee.step),
    ],
    { size: "narrow" },
  );
}

/** @param {Refereeing} view */
function thisScene({ scene: { phase, begun, stage, stop, at } }) {
  const choosing = phase === "choosing" && stage !== "calm";
  return part(
    "This scene",
    h(
      "div.row",
      button("Same as last round", () => sendAndClose({ do: "repeat_choices" }), {
        disabled: !choosing || !begun,
      }),
      button("Leave the NPCs to themselves", () => sendAndClose({ do: "leave_to_themselves" }), {
        disabled: !choosing,
      }),
      button("Cease fire", () => sendAndClose({ do: "cease_fire", at }), {
        disabled: !choosing || Boolean(stop),
      }),
      button("Play it all out", () => sendAndClose({ do: "play_out" })),
      button("End the scene now", () => sendAndClose({ do: "end_scene" })),
    ),
  );
}

/** @param {Refereeing} view */
function realDice({ referee: { real_dice: now } }) {
  /** @type {(label: string, group: "players" | "npcs") => ReturnType<typeof tick>} */
  const box = (label, group) =>
    tick(label, now[group], (real) => send({ do: "set_dice", group, real }));
  return part(
    "Real dice",
    h("div.row", box("For the players", "players"), box("For the NPCs", "npcs")),
  );
}

function thisScreen() {
  const sums = tick("Always show the sums", showsSums(), (on) => {
    remember("sums", on ? "always" : null);
    redraw();
  });
  return part("This screen", h("div.row", sums, soundSwitch()));
}

/** @param {number | undefined} at */
function undoFurther(at) {
  const form = formOf("undo further", {
    start: { steps: 1, new_dice: false },
    save: (asked) => ifTaken(undo({ ...asked, at }), closeDialog),
  });
  return part(
    "Undo further",
    h("p.quiet", "Going forward again gives the same dice, unless you ask for new ones."),
    form.draw(
      { class: "row" },
      form.box({ key: "steps", label: "Steps", kind: "number", least: 1 }),
      form.box({ key: "new_dice", label: "With new dice", kind: "flag" }),
      submit("Take them back"),
    ),
  );
}
