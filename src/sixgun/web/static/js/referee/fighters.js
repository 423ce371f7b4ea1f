// The referee's cards: what each fighter means to do, and the way to choose or rule for him.

import { cast } from "../cast.js";
import { chooser } from "../chooser.js";
import { button, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { closeDialog, openDialog, sendAndClose } from "../lib/dialog.js";
import { current } from "../lib/fetched.js";
import { addPeople, clearDraft } from "./people.js";
import { ruleOn } from "./rulings.js";

export function fighters(view, { adding }) {
  const { scene, referee } = view;
  const extra = (fighter) => controls(view, fighter);
  const title =
    scene.phase === "ended" ? "Add to the roster" : scene.begun ? "Add a latecomer" : "Add people";
  const add = () => {
    clearDraft();
    openDialog(title, (now) => addPeople(now, closeDialog));
  };
  return [
    panel(
      "The fighters",
      view.fighters.length === 0 && h("p.quiet", "Nobody yet."),
      cast(view, view.fighters, extra),
      !adding && button(title, add),
    ),
    referee.offstage.length > 0 && panel("Elsewhere", cast(view, referee.offstage, extra)),
  ];
}

function controls(view, { name, waiting, real_dice: real }) {
  const { scene, referee } = view;
  const asked = waiting && !view.scene.lull && !view.referee.over_to_players;
  const plan = scene.stage !== "duel" && referee.plans?.[name];
  const seated = referee.seated.includes(name);
  const said = plan && (plan.words ?? (asked && seated ? "choosing…" : "left to itself"));
  const again = plan?.words && !plan.chosen ? "again: " : "";
  const notes = [seated && "on a phone", real && "real dice"].filter(Boolean).join(" · ");
  return h(
    "div.plan",
    h(
      "p",
      { class: plan?.chosen ? "chosen" : "quiet" },
      plan?.chosen && "✓ ",
      again,
      said,
      notes && h("small", notes),
    ),
    plan && button("Choose", () => chooseFor(name), { "aria-label": `Choose for ${name}` }),
    button("Rule", () => ruleOn(name), { "aria-label": `Rule on ${name}` }),
  );
}

function chooseFor(name) {
  const leave = () => sendAndClose({ do: "leave_to_themselves", fighters: [name] });
  openDialog(`Choose for ${name}`, (view) => {
    const { value: fighter, error, stale } = current("referee/fighter", { name });
    const known = fighter?.options.every(({ targets }) =>
      targets.every((target) => view.fighters.some((each) => each.name === target)),
    );
    if (!known || (stale && !fighter.options.length)) return h("p.quiet", error ?? "Looking…");
    if (!fighter.options.length) return h("p", `${name} has nothing to choose now.`);
    return [button("Leave to itself", leave), chooser(view, fighter, closeDialog)];
  });
}
