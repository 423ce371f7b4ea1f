// Taking a seat, leaving it, and finding the way back to it.

import { ask, currentToken, get, message, post, redraw, useToken } from "./lib/app.js";
import { recall, remember } from "./lib/storage.js";
import { button, form, submit, tick } from "./lib/controls.js";
import { listed } from "./lib/words.js";
import { h } from "./lib/dom.js";

const SEAT = "seat";
const INVITATION = "invitation";

const wanted = new Set();
let oldSeat = null; // the seat that this phone held before it scanned the code again

export const firstToken = () => location.hash.slice(1) || recall(SEAT) || "";

function go(token) {
  history.replaceState(null, "", `#${token}`);
  useToken(token);
}

export async function rememberTokens(view) {
  if (view.role === "seat") remember(SEAT, currentToken());
  if (view.role !== "invitation") return;
  remember(INVITATION, currentToken());
  const token = recall(SEAT);
  const seat = token && (await ask("view", { token }).catch(() => null));
  if (!seat) remember(SEAT, null);
  oldSeat = seat?.seat.length ? { token, names: seat.seat.map(({ name }) => name) } : null;
  redraw();
}

export function takeASeat({ free_seats: free }) {
  const none = "No seat is free yet. Yours will appear when the referee ticks it, under Players.";
  return h(
    "main.phone",
    h("h1", "Take a seat"),
    message(),
    oldSeat &&
      button(`Back to your seat: ${listed(oldSeat.names)}`, () => go(oldSeat.token), {
        class: "primary",
      }),
    free.length > 0 ? seats(free) : h("p", none),
  );
}

function seats(free) {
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
  return form(
    { class: "seats", onsubmit },
    h(
      "fieldset",
      h("legend", "Whom do you play? Tick one or more."),
      free.map((name) => tick(name, wanted.has(name), toggle(name), { key: name })),
    ),
    submit("Sit down", { class: "primary", disabled: chosen.length === 0 }),
  );
}

export async function leave() {
  if (await get("seat", { method: "DELETE" })) backToSeats();
}

function backToSeats() {
  remember(SEAT, null);
  if (recall(INVITATION)) go(recall(INVITATION));
}

export function refused() {
  const invited = recall(INVITATION) && recall(INVITATION) !== currentToken();
  return [
    h(
      "p",
      "This link holds no seat now: it was freed, or the referee has opened another campaign.",
    ),
    invited
      ? button("Take a seat", backToSeats, { class: "primary" })
      : h("p", "Scan the referee's code again."),
  ];
}
