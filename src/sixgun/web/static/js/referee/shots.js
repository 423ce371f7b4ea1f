// Moving a shot that found the wrong fighter.

import { pageState } from "../lib/app.js";
import { button, oneOf, part } from "../lib/controls.js";
import { sendAndClose } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { listed } from "../lib/words.js";
import { latest } from "../prep/stage.js";
import { openForScene } from "./view.js";

/**
 * @import { MovableShot } from "api"
 * @typedef {{ shooter: string, target: string }} Shot
 */

/** @type {(shot: MovableShot) => Shot[]} */
export const eachTarget = ({ shooter, targets }) => targets.map((target) => ({ shooter, target }));

/** @param {Shot} shot */
const keyOf = ({ shooter, target }) => `${shooter}\n${target}`;

/** The latest shot is picked already, since it is the likeliest to be wrong. */
export function moveAShot() {
  const picked = pageState("");
  openForScene("Move a shot", ({ referee }) => {
    const shots = referee.movable?.flatMap(eachTarget) ?? [];
    if (shots.length === 0) return h("p", referee.unmovable ?? "There is no shot to move now.");
    const options = shots.map((shot) => ({
      value: keyOf(shot),
      label: shot.shooter,
      hint: `at ${shot.target}`,
    }));
    const shot = shots.find((each) => keyOf(each) === picked.now) ?? shots[shots.length - 1];
    return [oneOf("Which shot?", "shot", options, keyOf(shot), picked.set), newTargets(shot)];
  });
}

/** @param {Shot} shot */
export function newTargets({ shooter, target: wrong }) {
  const { value, error, stale } = latest("shot", { shooter });
  const title = `Move the shot at ${wrong}, with the same dice`;
  if (!value || stale) return part(title, h("p.quiet", (!stale && error) || "Looking…"));
  const { others = [], later } = value;
  if (others.length === 0)
    return part(title, h("p.quiet", "Nobody else was in sight and in reach."));
  const takeBack = later.length > 0;
  /** @param {string} target */
  const move = (target) =>
    sendAndClose({ do: "move_shot", shooter, target, instead_of: wrong, take_back: takeBack });
  return part(
    title,
    takeBack && h("p.caution", `This also takes back what you have done since: ${listed(later)}.`),
    h(
      "div.row",
      others.map((name) => button(`To ${name}`, () => move(name))),
    ),
  );
}
