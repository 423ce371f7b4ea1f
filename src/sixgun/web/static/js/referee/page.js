// The referee's screen.

import { remembered, start } from "../app.js";
import { momentName } from "../cast.js";
import { button, panel } from "../controls.js";
import { focusNewDie } from "../dice.js";
import { h } from "../dom.js";
import { picture } from "../pictures/picture.js";
import { story } from "../story.js";
import { bar } from "./bar.js";
import { dialog, showDialog } from "./dialog.js";
import { fighters } from "./fighters.js";
import { invitePlayers, manageCampaigns, showLog } from "./hosting.js";
import { editHouse } from "./house.js";
import { odds } from "./odds.js";
import { addPeople } from "./people.js";
import { nextScene, rest, settings } from "./scene.js";

const KEY = "sixgun referee";

function draw(view) {
  if (view.role !== "referee") return h("main.notice-page", h("h1", "Sixgun"), refused());
  return [top(view), view.scene ? table(view) : welcome(view), bar(view), dialog(view)];
}

function top(view) {
  const { campaign, seated, phones } = view.referee;
  const shutOut = seated.length > 0 && phones === 0;
  return h("header.top",
    h("h1", view.scene?.title ?? "Sixgun"),
    h("p.moment", { role: "status" }, view.scene && `${momentName(view)} · `, campaign),
    h("nav.row", { "aria-label": "The table" },
      button(["Players", shutOut && h("small", "phones are shut out")], invitePlayers),
      button("House rules", editHouse, { disabled: !view.rules }),
      button("Log", showLog, { disabled: !view.rules }),
      button("Campaigns", manageCampaigns)));
}

function welcome(view) {
  return h("main.welcome",
    h("p.lead", "Pick a scene to play now, or start with an empty street. Every step is saved, and can be undone."),
    nextScene(view));
}

function table(view) {
  const { scene, referee } = view;
  const ended = scene.phase === "ended";
  const adding = !ended && !scene.begun && (referee.street || view.fighters.length < 2);
  return h("main.columns",
    h("div.stage",
      adding ? panel("Who is in it?", addPeople(view)) : !ended && picture(view),
      !adding && (scene.begun || ended) && h("section.telling", h("h2.unseen", "The story"), story(view)),
      !adding && !scene.begun && !ended && h("p.lead", referee.settings.about)),
    h("div.people", fighters(view, { adding })),
    h("div.aside", { tabindex: 0, role: "group", "aria-label": "Beside the scene" },
      ended ? [rest(view), nextScene(view)] : [!scene.begun && settings(view), odds(view), scene.begun && settings(view)]));
}

function refused() {
  return h("p", "This is not the referee's link, or it is an old one. The right one is in the window where you started Sixgun.");
}

function drawn() {
  showDialog();
  focusNewDie();
}

// The token leaves the address bar, where a shared screen or a photograph would give it away.
const given = location.hash.slice(1);
if (given && remembered(KEY, given)) history.replaceState(null, "", location.pathname);
start(given || remembered(KEY) || "", { draw, refused, drawn });
