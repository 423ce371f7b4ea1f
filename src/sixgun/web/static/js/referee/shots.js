// Moving a shot that found the wrong fighter.

import { redraw } from "../lib/app.js";
import { button, oneOf, part } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openDialog, sendAndClose } from "../lib/dialog.js";

/** The latest shot is picked already, since it is the likeliest to be wrong. */
export function moveAShot() {
  let picked = null;
  const pick = (value) => {
    picked = value;
    redraw();
  };
  openDialog("Move a shot", (view) => {
    const { shots = [] } = view.referee;
    if (shots.length === 0) return h("p", "There is no shot to move now.");
    const options = shots.map(option);
    const shot = shots.find((each) => String(each) === picked) ?? shots[shots.length - 1];
    return [oneOf("Which shot?", "shot", options, String(shot), pick), newTargets(view, shot)];
  });
}

const option = (shot) => ({ value: String(shot), label: shot[0], hint: `at ${shot[1]}` });

export function newTargets({ fighters, referee }, [shooter, wrong]) {
  const struck = referee.shots.filter(([by]) => by === shooter).map(([, target]) => target);
  const others = fighters.filter(({ name }) => name !== shooter && !struck.includes(name));
  const move = (target) => sendAndClose({ do: "move_shot", shooter, target, instead_of: wrong });
  return part(
    `Move the shot at ${wrong}, with the same dice`,
    h(
      "div.row",
      others.map(({ name }) => button(`To ${name}`, () => move(name))),
    ),
  );
}
