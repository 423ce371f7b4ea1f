// The shared screen: only what all may see.

import { start } from "./app.js";
import { cast, momentName, waitingFor } from "./cast.js";
import { listed } from "./controls.js";
import { h } from "./dom.js";
import { picture } from "./pictures/picture.js";
import { story } from "./story.js";

function draw(view) {
  // With the referee's own token this page would show secrets to the room.
  if (view.role !== "screen" && view.role !== "invitation") {
    return h("main.notice-page", h("h1", "Sixgun"), refused());
  }
  if (!view.scene) return h("main.notice-page", h("h1", "Sixgun"), h("p", "The street is empty, for now."));
  const waiting = waitingFor(view);
  return [
    h("header.top",
      h("h1", view.scene.title),
      h("p.moment", { role: "status" }, momentName(view), waiting.length > 0 && ` · waiting for ${listed(waiting)}`)),
    h("main.columns",
      h("section.people", { tabindex: 0 }, h("h2.unseen", "The fighters"), cast(view, view.fighters)),
      h("section.stage", { tabindex: 0, "aria-label": "The fight" }, picture(view)),
      h("section.telling", h("h2.unseen", "The story"), story(view))),
  ];
}

function refused() {
  return h("p", "This link does not open the shared screen. The referee has the right one, under Players.");
}

start(location.hash.slice(1), { draw, refused, unattended: true });
