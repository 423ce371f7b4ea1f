// Taking a seat, leaving it, and finding the way back to it.

import { app, get, message, post, redraw, remembered } from "./app.js";
import { button, form, listed, submit, tick } from "./controls.js";
import { h } from "./dom.js";

const SEAT = "sixgun seat";
const INVITATION = "sixgun invitation";

const wanted = new Set();
let oldSeat = null; // the seat that this phone held before it scanned the code again

export const firstToken = () => location.hash.slice(1) || remembered(SEAT) || "";

function go(token) {
  history.replaceState(null, "", `#${token}`);
  app.line.use(token);
}

export async function rememberTokens(view) {
  if (view.role === "seat") remembered(SEAT, app.line.token);
  if (view.role !== "invitation") return;
  remembered(INVITATION, app.line.token);
  const token = remembered(SEAT);
  const seat = token && (await app.line.ask("view", { token }).catch(() => null));
  if (!seat) remembered(SEAT, null);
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
  remembered(SEAT, null);
  if (remembered(INVITATION)) go(remembered(INVITATION));
}

export function refused() {
  const invited = remembered(INVITATION) && remembered(INVITATION) !== app.line.token;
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
