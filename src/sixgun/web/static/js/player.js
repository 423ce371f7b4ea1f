// A player's phone: choose, roll, and watch.

import { message, noticePage, redraw, send, start } from "./lib/app.js";
import { card, cast } from "./cast.js";
import { chooser } from "./chooser.js";
import { button, panel, tick } from "./lib/controls.js";
import { dicePrompt, focusNewDie } from "./dice.js";
import { h } from "./lib/dom.js";
import { isLull, momentName, someNames, waitingFor } from "./moment.js";
import { picture } from "./pictures/picture.js";
import { firstToken, leave, refused, rememberTokens, takeASeat } from "./seating.js";
import { followStory, story } from "./story.js";

let opened = null; // the fighter and the moment for which the player has asked to choose

function draw(view) {
  if (view.role === "invitation") return takeASeat(view);
  if (view.role !== "seat") return noticePage(refused());
  const asks = view.asks.filter(({ fighter }) => view.seat.some(({ name }) => name === fighter));
  const choosing = nextToChoose(view);
  return [
    h(
      "header.top",
      h("h1", view.scene?.title ?? "Sixgun"),
      h(
        "p.moment",
        { role: "status" },
        view.scene ? status(view, asks, choosing) : "No scene is set",
      ),
    ),
    h(
      "main.phone",
      message(),
      ownFighters(view, choosing),
      asks.length > 0 && panel("Your dice", dicePrompt(asks)),
      // What has just happened comes before the next choice, so that it is seen.
      view.scene?.begun && h("section.latest", h("h2.unseen", "The story"), story(view)),
      choosing && panel(`Choose for ${choosing.name}`, chooser(view, choosing, afterChoosing)),
      realDice(view),
      view.scene && [picture(view), panel("The fighters", cast(view, view.fighters))],
      button("Leave this seat", leave),
    ),
  ];
}

function nextToChoose(view) {
  const able = view.seat.filter(({ options }) => options.length > 0);
  const asked = able.find(({ name }) => name === opened?.name && view.scene.at === opened.at);
  return asked ?? able.find(({ chosen }) => !chosen && !isLull(view));
}

function status(view, asks, choosing) {
  const moment = momentName(view);
  const waiting = waitingFor(view);
  if (asks.length > 0) return `${moment} · your roll`;
  if (view.scene.phase === "ended" || isLull(view)) return moment;
  if (choosing && view.asks.length === 0) return `${moment} · your choice`;
  return `${moment} · waiting for ${waiting.length > 0 ? someNames(waiting) : "the referee"}`;
}

function openChoice(wish) {
  opened = wish;
  redraw();
}

function afterChoosing() {
  openChoice(null);
  scrollTo(0, 0);
}

function ownFighters(view, choosing) {
  const extra = (fighter) => [sheet(fighter), fighter !== choosing && plan(view, fighter)];
  return h(
    "section.mine",
    h("h2.unseen", "Your fighters"),
    view.seat.map((fighter) => h("div", { key: fighter.name }, card(view, fighter, extra))),
    view.seat.every(({ status }) => status === "dead") &&
      h("p.quiet", "Your fighter is no longer in the game. Leave the seat to take another."),
  );
}

function sheet({ weapons, sheet: values }) {
  const entry = ([label, value]) => h("div", h("dt", label), h("dd", value));
  return h(
    "details.sheet",
    h("summary", weapons.join(" · "), " ", h("span.more", "Sheet")),
    h("dl", Object.entries(values).map(entry)),
  );
}

function plan(view, { name, chosen, options }) {
  const open = () => openChoice({ name, at: view.scene.at });
  if (chosen) {
    return h(
      "div.plan",
      h("p", h("b", view.scene.stage === "standoff" ? "Sealed: " : "Ready: "), chosen),
      button("Change", open, { "aria-label": `Change ${name}'s choice` }),
    );
  }
  if (options.length === 0 || !isLull(view)) return null;
  return h(
    "div.plan",
    h("p.quiet", "Nothing is asked of you now."),
    button("Act anyway", open, { "aria-label": `Act anyway: ${name}` }),
  );
}

function realDice({ seat }) {
  const setDice = (real) => send({ do: "set_dice", fighters: seat.map(({ name }) => name), real });
  return (
    seat.length > 0 &&
    tick(
      "I roll my own dice",
      seat.every((each) => each.real_dice),
      setDice,
    )
  );
}

start(firstToken(), { draw, refused, onview: rememberTokens, drawn: () => [followStory(), focusNewDie()] });
