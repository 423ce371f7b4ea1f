// The referee's screen.

import { noticePage, start } from "../lib/app.js";
import { recall, remember } from "../lib/storage.js";
import { button, panel } from "../lib/controls.js";
import { focusNewDie } from "../dice.js";
import { h } from "../lib/dom.js";
import { momentName } from "../moment.js";
import { picture } from "../pictures/picture.js";
import { followStory, story } from "../story.js";
import { bar, focusNextStep, keepFocusInBar } from "./bar.js";
import { closeWithItsScene, dialog } from "../lib/dialog.js";
import { forgetFetched } from "../lib/fetched.js";
import { fighters } from "./fighters.js";
import { invitePlayers, manageCampaigns, showLog } from "./hosting.js";
import { editHouse } from "./house.js";
import { odds } from "./odds.js";
import { addPeople, clearDraft } from "./people.js";
import { nextScene, rest, settings } from "./scene.js";

const KEY = "referee";

let shownScene = null;

/** An undo or another tab may take the scene away from under a dialog or a half-filled form. */
function onview({ referee, rules, scene }) {
  const now = [referee?.campaign, rules, scene?.number].join("/");
  if (now === shownScene) return;
  shownScene = now;
  forgetFetched();
  clearDraft();
  closeWithItsScene();
}

function draw(view) {
  if (view.role !== "referee") return noticePage(refused());
  return [top(view), view.scene ? table(view) : welcome(view), bar(view), dialog(view)];
}

function top(view) {
  const { campaign, seated, phones } = view.referee;
  const shutOut = seated.length > 0 && phones === 0;
  const inPlay = view.scene && view.scene.phase !== "ended";
  return h(
    "header.top",
    inPlay && button("Skip to the gold button", focusNextStep, { class: "skip" }),
    h("h1", view.scene?.title ?? "Sixgun"),
    h("p.moment", { role: "status" }, view.scene && `${momentName(view)} · `, campaign),
    h(
      "nav.row",
      { "aria-label": "The table" },
      button(["Players", shutOut && h("small", "phones are shut out")], invitePlayers),
      button("House rules", editHouse, { disabled: !view.rules }),
      button("Log", showLog, { disabled: !view.rules }),
      button("Campaigns", manageCampaigns),
    ),
  );
}

function welcome(view) {
  const lead = "Pick a scene to play now, or start with an empty street.";
  return h(
    "main.welcome",
    h("p.lead", lead, " Every step is saved, and can be undone."),
    nextScene(view),
  );
}

function table(view) {
  const { phase, begun } = view.scene;
  const adding = phase !== "ended" && !begun && (view.referee.street || view.fighters.length < 2);
  return h(
    "main.columns",
    h("div.stage", adding ? panel("Who is in it?", addPeople(view)) : stage(view)),
    h("div.people", fighters(view, { adding })),
    h("div.aside", { tabindex: 0, role: "group", "aria-label": "Beside the scene" }, aside(view)),
  );
}

function stage(view) {
  const telling = h("section.telling", h("h2.unseen", "The story"), story(view));
  if (view.scene.phase === "ended") return [null, telling];
  return [picture(view), view.scene.begun ? telling : h("p.lead", view.referee.settings.about)];
}

function aside(view) {
  if (view.scene.phase === "ended") return [rest(view), nextScene(view)];
  return view.scene.begun ? [odds(view), settings(view)] : [settings(view), odds(view)];
}

function refused() {
  return [
    h("p", "This is not the referee's link, or it is an old one."),
    h("p", "The right one is in the window where you started Sixgun."),
  ];
}

function drawn() {
  followStory();
  focusNewDie();
  keepFocusInBar();
}

// The token leaves the address bar, where a shared screen or a photograph would give it away.
const given = location.hash.slice(1);
if (given && remember(KEY, given)) history.replaceState(null, "", location.pathname);
start(given || recall(KEY) || "", { draw, refused, onview, drawn });
