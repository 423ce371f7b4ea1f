// A player's phone: take a seat, choose, roll, and watch.

import { app, get, message, post, redraw, remembered, send, start } from "./app.js";
import { card, cast, momentName, waitingFor } from "./cast.js";
import { chooser } from "./chooser.js";
import { button, form, listed, panel, submit, tick } from "./controls.js";
import { dicePrompt, focusNewDie } from "./dice.js";
import { h } from "./dom.js";
import { picture } from "./pictures/picture.js";
import { story } from "./story.js";

const SEAT = "sixgun seat";
const INVITATION = "sixgun invitation";

const wanted = new Set();
let changing = null; // whose sealed choice is open again
let oldSeat = null; // the seat that this phone held before it scanned the code again

function go(token) {
  history.replaceState(null, "", `#${token}`);
  app.line.use(token);
}

async function onview(view) {
  if (view.role === "seat") remembered(SEAT, app.line.token);
  if (view.role !== "invitation") return;
  remembered(INVITATION, app.line.token);
  const token = remembered(SEAT);
  const seat = token && await app.line.ask("view", { token }).catch(() => null);
  if (!seat) remembered(SEAT, null);
  oldSeat = seat?.seat.length ? { token, names: seat.seat.map(({ name }) => name) } : null;
  redraw();
}

function draw(view) {
  if (view.role === "invitation") return takeASeat(view);
  if (view.role !== "seat") return h("main.notice-page", h("h1", "Sixgun"), refused());
  const asks = view.asks.filter(({ fighter }) => view.seat.some(({ name }) => name === fighter));
  const toChoose = view.seat.find(({ name }) => name === changing)
    ?? view.seat.find(({ options, chosen }) => options.length && !chosen);
  const choosing = toChoose?.options.length > 0;
  return [
    h("header.top", h("h1", view.scene?.title ?? "Sixgun"), h("p.moment", { role: "status" }, status(view, choosing))),
    h("main.phone",
      message(),
      h("section.mine", h("h2.unseen", "Your fighters"),
        view.seat.map((fighter) => h("div", { key: fighter.name }, card(view, fighter, chosenLine))),
        view.seat.length === 0 && h("p", "Your fighter is no longer in the game. Leave the seat to take another.")),
      asks.length > 0 && panel("Your dice", dicePrompt(asks)),
      // What has just happened comes before the next choice, so that it is seen.
      view.scene?.begun && h("section.latest", h("h2.unseen", "The story"), story(view)),
      choosing && panel(`Choose for ${toChoose.name}`, chooser(view, toChoose, afterChoosing)),
      realDice(view),
      view.scene && picture(view),
      view.scene && panel("The fighters", cast(view, view.fighters)),
      button("Leave this seat", leave)),
  ];
}

function status(view, choosing) {
  if (!view.scene) return "No scene is set";
  const waiting = waitingFor(view);
  if (view.scene.phase === "ended") return momentName(view);
  if (choosing && view.asks.length === 0) return `${momentName(view)} · your choice`;
  return `${momentName(view)} · waiting for ${waiting.length ? listed(waiting) : "the referee"}`;
}

function change(name) {
  changing = name;
  redraw();
}

function afterChoosing() {
  change(null);
  scrollTo(0, 0);
}

function chosenLine({ name, chosen, weapons }) {
  return [
    h("p.weapons", weapons.join(" · ")),
    chosen && changing !== name && h("div.plan",
      h("p", h("b", app.view.scene.stage === "standoff" ? "Sealed: " : "Ready: "), chosen),
      button("Change", () => change(name), { "aria-label": `Change ${name}'s choice` })),
  ];
}

function realDice({ seat }) {
  const setDice = (real) => send({ do: "set_dice", fighters: seat.map(({ name }) => name), real });
  return seat.length > 0 && tick("I roll my own dice", seat.every((each) => each.real_dice), setDice);
}

async function leave() {
  if (await get("seat", { method: "DELETE" })) backToSeats();
}

function takeASeat({ free_seats: free }) {
  const chosen = free.filter((name) => wanted.has(name));
  const onsubmit = async () => {
    const seat = await post("seat", { json: { fighters: chosen } });
    if (seat) go(seat.token);
    wanted.clear();
  };
  const toggle = (name) => (on) => {
    wanted[on ? "add" : "delete"](name);
    redraw();
  };
  return h("main.phone",
    h("h1", "Take a seat"),
    message(),
    oldSeat && button(`Back to your seat: ${listed(oldSeat.names)}`, () => go(oldSeat.token), { class: "primary" }),
    free.length === 0
      ? h("p", "No seat is free yet. Your fighter will appear here when the referee marks one as a player's.")
      : form({ class: "seats", onsubmit },
        h("fieldset", h("legend", "Whom do you play? Tick one or more."),
          free.map((name) => tick(name, wanted.has(name), toggle(name), { key: name }))),
        submit("Sit down", { class: "primary", disabled: chosen.length === 0 })));
}

function backToSeats() {
  remembered(SEAT, null);
  if (remembered(INVITATION)) go(remembered(INVITATION));
}

function refused() {
  const invited = remembered(INVITATION) && remembered(INVITATION) !== app.line.token;
  return [
    h("p", "This link no longer holds a seat: it was freed, or the referee has opened another campaign."),
    invited ? button("Take a seat", backToSeats, { class: "primary" }) : h("p", "Scan the referee's code again."),
  ];
}

start(location.hash.slice(1) || remembered(SEAT) || "", { draw, refused, onview, drawn: focusNewDie });
