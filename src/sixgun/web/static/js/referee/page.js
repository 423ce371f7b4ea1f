// The referee's screen.

import { focusNewDie } from "../fight/dice.js";
import { shrinkToFit } from "../fight/fit.js";
import { poster } from "../fight/poster.js";
import { play } from "../fight/sounds.js";
import { followTale, newLines, pinLastShots, tale } from "../fight/tale.js";
import { linkAskedFor, openingToken, rememberThisTable } from "../hosting/link.js";
import { noticePage, start } from "../lib/app.js";
import { button } from "../lib/controls.js";
import { closeWithItsScene, dialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { forgetFetched } from "../lib/fetched.js";
import { dotted } from "../lib/words.js";
import { nextScene } from "../prep/next-scene.js";
import { offersWaiting } from "../prep/offers.js";
import { searchOffered } from "../prep/party.js";
import { bar, focusNextStep, keepFocusInBar } from "./bar.js";
import { openLog } from "./log.js";
import { beforeTheScene, betweenScenes, MENUS } from "./menus.js";
import { showsSums } from "./more.js";
import { odds } from "./odds.js";
import { passItRound, wasBeingPassed } from "./passing.js";
import { rows } from "./rows.js";
import { clearSelection, pruneSelection } from "./selection.js";
import { notes, stage } from "./stage.js";
import { isRefereeing } from "./view.js";

/**
 * @import { View } from "api"
 * @import { Refereeing } from "../fight/view.js"
 */

const SMALLEST_ROWS = 0.84;
const SHOTS_IN_SIGHT = 4;

let shownScene = "";

/**
 * An undo or another tab may take the scene away from under a dialog or a half-filled form.
 * @param {View} view
 * @param {View | null} before
 */
function onview(view, before) {
  play(newLines(view, before));
  pruneSelection(view);
  rememberThisTable(view);
  const now = [view.campaign_mark, view.rules, view.scene?.number].join("/");
  if (now === shownScene) return;
  shownScene = now;
  forgetFetched();
  clearSelection();
  closeWithItsScene();
}

/** @param {View} view */
function draw(view) {
  if (view.role !== "referee") return noticePage(refused());
  return [top(view), isRefereeing(view) ? table(view) : welcome(view), bar(view), dialog(view)];
}

/** @param {View} view */
function top(view) {
  const { scene, referee } = view;
  return h(
    "header.top",
    scene &&
      scene.phase !== "ended" &&
      button("Skip to the gold button", focusNextStep, { class: "skip" }),
    h("h1", scene?.title ?? "Sixgun"),
    h("p.moment", { role: "status" }, dotted(scene?.heading, referee?.campaign)),
    offersWaiting(view),
    searchOffered(view),
    h("nav", { "aria-label": "The table" }, menus(view)),
    button("Menu", openMenu, { class: "quiet menu" }),
  );
}

/** @param {View} view */
function menus(view) {
  const shutOut = Boolean(view.referee?.seated?.length) && view.referee?.phones === 0;
  return MENUS.filter(({ when }) => !when || when(view)).map(({ label, open }) =>
    button([label, label === "Players" && shutOut && h("small", "phones are shut out")], open, {
      key: label,
    }),
  );
}

/** A phone has no room for them along the top. */
const openMenu = () =>
  openDialog("Menu", (view) => h("div.menus", menus(view)), { size: "narrow" });

/** @param {View} view */
function welcome(view) {
  const lead = "Pick a scene to play now, or start with an empty street.";
  return h(
    "main",
    h(
      "div.welcome",
      poster(),
      h("p.lead", lead, " Every step is saved, and can be undone."),
      nextScene(view),
    ),
  );
}

/** @param {Refereeing} view */
function table(view) {
  const { phase, begun } = view.scene;
  const ended = phase === "ended";
  const earlier = button("Earlier rounds", openLog);
  const story = tale(view, { sums: showsSums() ? "always" : "on a tap", earlier });
  return h(
    "main.table",
    { class: ended ? "after" : begun ? "during" : "before" },
    ended ? h("div.stage.panels", betweenScenes(view)) : stage(view),
    begun || ended
      ? h("section.telling", h("h2.unseen", "The story"), story)
      : h("div.telling.panels", view.tale.length > 0 && story, beforeTheScene(view)),
    notes(view),
    odds(view),
    rows(view),
  );
}

function refused() {
  return [
    h("p", "This is not the referee's link, or it is an old one."),
    linkAskedFor(),
    h("p", "The right one is in the window where you started Sixgun, or with your club's host."),
    h("a", { href: "/" }, "The front page has the links that this browser remembers"),
  ];
}

function drawn() {
  shrinkToFit(".people", SMALLEST_ROWS);
  followTale();
  pinLastShots(SHOTS_IN_SIGHT);
  focusNewDie();
  keepFocusInBar();
}

const token = openingToken();
if (wasBeingPassed()) passItRound();
start(token, { draw, refused, onview, drawn });
