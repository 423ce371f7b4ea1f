// One tablet and no phones: each player seals a target in turn, and the next sees nothing of it.

import { chooser } from "../fight/chooser.js";
import { isUnseen } from "../fight/view.js";
import { pageState, redraw } from "../lib/app.js";
import { button } from "../lib/controls.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { latest } from "../prep/stage.js";
import { pick } from "./selection.js";
import { isRefereeing } from "./view.js";

/**
 * @import { View } from "api"
 * @import { Refereeing } from "../fight/view.js"
 */

const HANDING_OVER = 1200;

/** The words of the cover whose button can be pressed. */
let awake = "";
let waking = 0;

/**
 * Those who have no phone and have yet to choose. The whole table reads each name, so none is hidden.
 * @param {Refereeing} view
 */
export function toPassTo({ scene, fighters, referee }) {
  const left = fighters.filter((each) => scene.to_ask.includes(each.name) && !isUnseen(each));
  const names = left.map(({ name }) => name).filter((name) => !referee.seated.includes(name));
  return scene.sealed && scene.phase === "choosing" ? names : [];
}

/**
 * The tab remembers it, so that a reload shows a player nothing of the referee's screen.
 * @param {boolean} passing
 */
const notePassing = (passing) => history.replaceState({ ...history.state, passing }, "");

export const wasBeingPassed = () => Boolean(history.state?.passing);

export function passItRound() {
  /** @type {Set<string>} */
  const done = new Set();
  const [holder, stopped] = [pageState(""), pageState(false)];
  /** @param {View} view */
  const content = (view) => {
    if (stopped.now || !isRefereeing(view)) return backToTheReferee("");
    const name = toPassTo(view).find((each) => !done.has(each));
    if (!name) return backToTheReferee("That is everyone. ");
    const passOn = () => {
      done.add(name);
      holder.set("");
    };
    return [
      button("Stop passing it round", () => stopped.set(true), { class: "quiet link" }),
      name === holder.now
        ? turn(view, name, passOn)
        : cover(`Pass it to ${name}.`, `I am ${name}`, () => holder.set(name)),
    ];
  };
  pick(null);
  notePassing(true);
  openDialog("Pass it round", content, { size: "whole", lasting: true, locked: true });
}

/** @param {string} news */
const backToTheReferee = (news) =>
  cover(`${news}Pass it to the referee.`, "I am the referee", () => {
    notePassing(false);
    closeDialog();
  });

/**
 * Its button wakes only once the screen has been left alone, so a second tap cannot press it.
 * @param {string} words
 * @param {string} label
 * @param {() => void} act
 */
function cover(words, label, act) {
  const stayAsleep = () => {
    clearTimeout(waking);
    waking = setTimeout(() => {
      awake = words;
      redraw();
    }, HANDING_OVER);
  };
  const press = () => {
    awake = "";
    act();
  };
  return h(
    "div.hand-over",
    { key: words, created: stayAsleep, onpointerdown: () => awake === words || stayAsleep() },
    h("p", { role: "status" }, words),
    button(label, press, { class: "primary", disabled: awake !== words }),
  );
}

/**
 * @param {Refereeing} view
 * @param {string} name
 * @param {() => void} onsealed
 */
function turn(view, name, onsealed) {
  const { value: fighter, error, stale } = latest("fighter", { name, as_player: true });
  if (!fighter || stale) return h("p.quiet", error ?? "Looking…");
  if (fighter.options.length === 0)
    return cover(`${name} has nothing to choose.`, "Pass it on", onsealed);
  // The referee's view knows the NPCs' wounds by their figures, which a player must not.
  const fighters = view.fighters.map((each) => ({ ...each, wounds: [] }));
  const { choices, confirm } = chooser({ ...view, fighters }, fighter, onsealed, true);
  return h("div.turn", h("h3", `${name}, whom do you shoot?`), choices, confirm);
}
