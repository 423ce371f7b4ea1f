// The shared screen: only what all may see.

import { noticePage, start } from "./lib/app.js";
import { cast } from "./cast.js";
import { h } from "./lib/dom.js";
import { momentName, someNames, waitingFor } from "./moment.js";
import { picture } from "./pictures/picture.js";
import { followStory, story } from "./story.js";

const A_CROWD = 10; // nobody scrolls a TV, so more than this get smaller cards

function draw(view) {
  // With the referee's own token this page would show secrets to the room.
  if (view.role !== "screen" && view.role !== "invitation") return noticePage(refused());
  if (!view.scene) return noticePage(h("p", "The street is empty, for now."));
  const people = { tabindex: 0, class: view.fighters.length > A_CROWD && "crowd" };
  return [
    h("header.top", h("h1", view.scene.title), h("p.moment", { role: "status" }, status(view))),
    h(
      "main.columns",
      h("section.people", people, h("h2.unseen", "The fighters"), cast(view, view.fighters)),
      h("section.stage", { tabindex: 0, "aria-label": "The fight" }, picture(view)),
      h("section.telling", h("h2.unseen", "The story"), story(view)),
    ),
  ];
}

function status(view) {
  const waiting = waitingFor(view);
  return [momentName(view), waiting.length > 0 && ` · waiting for ${someNames(waiting)}`];
}

function refused() {
  return [
    h("p", "This is not the shared screen's link for the campaign that is open now."),
    h("p", "The referee has the right one, under Players."),
  ];
}

start(location.hash.slice(1), { draw, refused, drawn: followStory });
