// The shared screen: only what all may see.

import { cast } from "../fight/cast.js";
import { shrinkToFit } from "../fight/fit.js";
import { picture } from "../fight/picture.js";
import { poster } from "../fight/poster.js";
import { recaps } from "../fight/recaps.js";
import { soundSwitch } from "../fight/sounds.js";
import { stopped } from "../fight/stop.js";
import { followTale, tale } from "../fight/tale.js";
import { hasScene, waitedFor } from "../fight/view.js";
import { noticePage, redraw, start } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { dotted, someNames } from "../lib/words.js";
import { followShots, spotlight } from "./spotlight.js";
import { staged } from "./staging.js";

/** @import { View } from "api" */

const SMALLEST_ROWS = 0.3;

/** @param {View} view */
function draw(view) {
  // With the referee's own token this page would show secrets to the room.
  if (view.role !== "screen" && view.role !== "invitation") return noticePage(refused());
  if (!hasScene(view))
    return h("main.idle", h("h1.unseen", "Sixgun"), poster("The street is empty, for now."));
  if (view.recaps_shown)
    return [h("header.top", h("h1", "Last time")), h("main.last-time", recaps(view.recaps))];
  const { title, heading } = view.scene;
  const [kind, awaited] = [staged(view), waitedFor(view.scene)];
  const status = dotted(heading, awaited.length > 0 && `waiting for ${someNames(awaited)}`);
  return [
    h("header.top", h("h1", title), h("p.moment", { role: "status" }, status), soundSwitch()),
    h(
      "main.table",
      { class: kind === "duel" && view.fighters.length === 2 && "showdown" },
      h("section.stage", h("h2.unseen", "The fight"), picture(view, {}, kind)),
      view.scene.next === "rule" ? h("div.spotlight", stopped(view)) : spotlight(view),
      h("section.telling", h("h2.unseen", "The story"), tale(view, { sums: "never" })),
      h("section.people", { tabindex: 0 }, h("h2.unseen", "The fighters"), cast(view.fighters)),
    ),
  ];
}

function refused() {
  return [
    h("p", "This is not the shared screen's link for the campaign that is open now."),
    h(
      "p",
      "The referee has the right one, under Players. Or ",
      h("a", { href: "/" }, "join by its code"),
      ".",
    ),
  ];
}

function drawn() {
  shrinkToFit(".people", SMALLEST_ROWS);
  shrinkToFit(".spotlight", 0.5);
  shrinkToFit(".duel", SMALLEST_ROWS);
  shrinkToFit(".last-time", SMALLEST_ROWS);
  followTale();
}

addEventListener("resize", () => redraw());
start(location.hash.slice(1), { draw, refused, onview: followShots, drawn });
