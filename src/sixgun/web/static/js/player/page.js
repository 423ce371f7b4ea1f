// A player's phone: choose, draw, and watch.

import { cast } from "../fight/cast.js";
import { chooser } from "../fight/chooser.js";
import { diceButtons, dicePrompt, focusNewDie, rollFor, writtenDice } from "../fight/dice.js";
import { diceBoxButton } from "../fight/dice-box.js";
import { draftOf } from "../fight/draft.js";
import { picture, pictured } from "../fight/picture.js";
import { recaps } from "../fight/recaps.js";
import { play, soundSwitch } from "../fight/sounds.js";
import { stopped } from "../fight/stop.js";
import { followTale, newLines, tale } from "../fight/tale.js";
import { hasScene, waitedFor } from "../fight/view.js";
import { letMessageFade, message, noticePage, redraw, send, start } from "../lib/app.js";
import { button, folded, panel, tick } from "../lib/controls.js";
import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { someNames } from "../lib/words.js";
import { beingHit, noticeHits } from "./hit.js";
import { openSheet, ownFighters } from "./own.js";
import { askToLeave, firstToken, refused, rememberTokens, takeASeat } from "./seating.js";

/**
 * @import { Ask, OwnFighterView, View } from "api"
 * @import { InScene } from "../fight/view.js"
 * @import { Hands } from "../map/map.js"
 */

/**
 * The fighter, and the moment, for which the player has asked to choose. The tab remembers it.
 * @typedef {{ name: string, at: string }} Wish
 * @type {() => Wish | undefined}
 */
const opened = () => history.state?.choosing;

/** @param {View} view */
function draw(view) {
  if (view.role === "invitation") return [takeASeat(view), dialog(view)];
  if (view.role !== "seat") return noticePage(refused());
  if (view.seat.length === 0) {
    const gone = h(
      "p",
      "Your character is out of the campaign for now. The seat is kept, in case that changes.",
    );
    return [noticePage(gone, button("Leave this seat", askToLeave)), dialog(view)];
  }
  return [
    hasScene(view)
      ? inScene(view)
      : [
          top("Sixgun", "No scene is set"),
          h(
            "main",
            h(
              "div.phone",
              view.seat.map(({ name }) => button(`Sheet: ${name}`, () => openSheet(name))),
              settings(view),
            ),
          ),
        ],
    beingHit(view),
    dialog(view),
  ];
}

/** @type {(title: string, status: string) => ReturnType<typeof h>} */
const top = (title, status) =>
  h("header.top", h("h1", title), h("p.moment", { role: "status" }, status));

/** @param {InScene} view */
function inScene(view) {
  const asks = view.asks.filter(({ fighter }) => view.seat.some(({ name }) => name === fighter));
  const [toPress, toType] = [asks.filter(({ press }) => press), asks.filter(({ press }) => !press)];
  const choosing = nextToChoose(view);
  const choice = choosing && chooser(view, choosing, () => openChoice(null));
  const drawing = picture(view, choosing ? hands(view, choosing) : {});
  // A standoff or a duel that is being played is the thing to watch.
  const watching =
    pictured(view) !== "fight" && view.scene.picture.marks.length + asks.length > 0 && !choosing;
  const open = (/** @type {string} */ name) => openChoice({ name, at: view.scene.at });
  return [
    top(view.scene.title, status(view, asks, choosing)),
    h(
      "main",
      h(
        "div.phone",
        view.recaps_shown && panel("Last time", recaps(view.recaps)),
        ownFighters(view, choosing, open),
        stopped(view),
        toType.length > 0 && panel("Your dice", dicePrompt(toType)),
        watching && drawing,
        // What has just happened comes before the next choice, so that it is seen.
        view.tale.length > 0 &&
          h(
            "section.latest",
            { class: choosing && "short" },
            h("h2.unseen", "The story"),
            tale(view),
          ),
        choice &&
          h(
            "section",
            h("h2", { class: view.seat.length < 2 && "unseen" }, `Choose for ${choosing.name}`),
            choice.choices,
          ),
        !watching && drawing,
        h("section.everyone", h("h2.unseen", "The fighters"), cast(view.fighters)),
        view.recaps.length > 0 && !view.recaps_shown && folded("Last time", recaps(view.recaps)),
        settings(view),
      ),
    ),
    h(
      "footer.bar",
      message(),
      toPress.length > 0
        ? button("DRAW", () => rollFor(toPress), { class: "primary draw" })
        : toType.length > 0
          ? h("div.confirm.two", diceButtons(toType))
          : choice?.confirm,
    ),
  ];
}

/** @param {InScene} view */
function nextToChoose({ scene, seat }) {
  const able = seat.filter(({ options }) => options.length > 0);
  /** @param {OwnFighterView} fighter */
  const isAsked = ({ name, status }) =>
    scene.stage === "calm"
      ? status === "standing"
      : !(scene.lull || scene.asked_later.includes(name));
  const asked = able.find(({ name }) => name === opened()?.name && scene.at === opened()?.at);
  return asked ?? able.find((each) => !each.chosen && isAsked(each));
}

/**
 * @param {InScene} view
 * @param {Ask[]} asks
 * @param {OwnFighterView} [choosing]
 */
function status({ scene, asks: anyones }, asks, choosing) {
  const { heading } = scene;
  if (asks.length > 0) return `${heading} · your ${asks[0].press ? "draw" : "roll"}`;
  if (scene.phase === "ended" || scene.lull) return heading;
  if (scene.next === "rule") return `${heading} · the referee rules on ${scene.stop?.fighters[0]}`;
  if (choosing && anyones.length === 0) return `${heading} · your choice`;
  return `${heading} · waiting for ${someNames(waitedFor(scene), 3) || "the referee"}`;
}

/** @param {Wish | null} wish */
function openChoice(wish) {
  history.replaceState({ ...history.state, choosing: wish }, "");
  redraw();
  if (!wish) document.querySelector("main")?.scrollTo(0, 0);
}

/**
 * A tap on the map picks a target or a place, as the lists do.
 * @param {InScene} view
 * @param {OwnFighterView} fighter
 * @returns {Hands}
 */
function hands(view, fighter) {
  const { choice, option, ways, change } = draftOf(view, fighter);
  const all = [option, ...ways, ...fighter.options];
  return {
    selected: new Set([fighter.name]),
    place: choice.place,
    sight: fighter.sight,
    onfighter(target) {
      const able = all.find(({ targets }) => targets.includes(target));
      if (able) change({ action: able.action, weapon: able.weapon, target });
    },
    onplace(place) {
      const able = all.find(({ places }) => places.some(({ name }) => name === place));
      if (able) change({ action: able.action, weapon: able.weapon, place });
    },
  };
}

/** @param {View} view */
function settings(view) {
  const { seat, scene } = view;
  const fighters = seat.map(({ name }) => name);
  const own = seat.every((each) => each.real_dice);
  return h(
    "section.settings",
    h("h2.unseen", "This phone"),
    !scene && message(),
    seat.length > 0 &&
      tick("I roll my own dice", own, (real) => send({ do: "set_dice", fighters, real })),
    writtenDice(seat),
    diceBoxButton(),
    soundSwitch(),
    button("Leave this seat", askToLeave),
  );
}

/** @type {(view: View, before: View | null) => void} */
function onview(view, before) {
  rememberTokens(view);
  noticeHits(view, before);
  play(newLines(view, before));
  if (!before || view.scene?.at === before.scene?.at) return;
  // A new question is asked at the top of the page, and a refusal was about the last.
  document.querySelector("main")?.scrollTo(0, 0);
  letMessageFade();
}

function drawn() {
  followTale();
  focusNewDie();
}

start(firstToken(), { draw, refused, onview, drawn });
