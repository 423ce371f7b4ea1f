// Taking a seat, leaving it, and finding the way back to it.

import { app, ask, currentToken, get, message, post, redraw, tell, useToken } from "../lib/app.js";
import { button, form, submit, tick } from "../lib/controls.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { newTap, RequestError } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";
import { listed } from "../lib/words.js";
import { newCharacter } from "../prep/new-character.js";

/** @import { Seated, SeatWanted, View } from "api" */

// One address may serve many tables, so a seat and its invitation are remembered by each other.
/** @type {(invitation: string) => string} */
const seatKey = (invitation) => `seat from ${invitation}`;
/** @type {(seat: string) => string} */
const invitationKey = (seat) => `invitation to ${seat}`;
// A seat that has been asked for, until the answer is heard.
const claimKey = () => `claim with ${currentToken()}`;
/** @type {() => Required<SeatWanted> | null} */
const claim = () => JSON.parse(recall(claimKey()) ?? "null");

const CLAIM_EVERY = 2000;
let claiming = false;

/** @type {Set<string>} */
const wanted = new Set();
/**
 * The seat that this phone held before it scanned the code again.
 * @type {{ token: string, names: string[] } | null}
 */
let oldSeat = null;

export const firstToken = () => location.hash.slice(1) || recall("seat") || "";

/** @param {string} token */
function go(token) {
  closeDialog();
  tell(null);
  history.replaceState(null, "", `#${token}`);
  useToken(token);
}

/** @param {View} view */
export async function rememberTokens({ role }) {
  if (role === "seat") remember("seat", currentToken());
  claimAgain();
  const key = seatKey(currentToken());
  const token = role === "invitation" && recall(key);
  oldSeat = token === oldSeat?.token ? oldSeat : null;
  if (!token) return;
  try {
    /** @type {View} */
    const { seat } = await ask("view", { token, query: { recent: true } });
    oldSeat = seat.length > 0 ? { token, names: seat.map(({ name }) => name) } : null;
  } catch (error) {
    if (error instanceof RequestError && !error.mayPass) remember(key, null);
    oldSeat = null;
  }
  redraw();
}

/** @param {View} view */
export function takeASeat({ free_seats: free = [] }) {
  const none = "No seat is free yet. Yours will appear when the referee ticks it, under Players.";
  const old = oldSeat;
  return h(
    "main",
    h(
      "div.phone",
      h("h1", "Take a seat"),
      message(),
      old &&
        button(`Back to your seat: ${listed(old.names)}`, () => go(old.token), {
          class: "primary",
        }),
      free.length > 0 ? seats(free) : h("p", none),
      newCharacter((name) => sitAs([name])),
    ),
  );
}

/**
 * Goes to a seat that this phone's invitation has just been traded for.
 * @param {string} token
 */
function sitDown(token) {
  wanted.clear();
  remember(claimKey(), null);
  remember(seatKey(currentToken()), token);
  remember(invitationKey(token), currentToken());
  go(token);
}

/** @param {string[]} fighters */
async function sitAs(fighters) {
  if (claiming) return;
  const json = { fighters, tap: claim()?.tap ?? newTap() };
  remember(claimKey(), JSON.stringify(json));
  claiming = true;
  /** @type {Seated | undefined} */
  const seat = await post("seat", { json });
  claiming = false;
  if (seat) sitDown(seat.token);
  else claimAgain();
}

/** A seat that was asked for and is no longer free may be this phone's, with the answer lost. */
async function claimAgain() {
  const [json, free] = [claim(), app.view?.free_seats];
  if (claiming || !json || !free || json.fighters.every((name) => free.includes(name))) return;
  claiming = true;
  try {
    /** @type {Seated} */
    const { token } = await ask("seat", { method: "POST", json });
    sitDown(token);
  } catch (error) {
    if (error instanceof RequestError && error.mayPass) setTimeout(claimAgain, CLAIM_EVERY);
    else remember(claimKey(), null);
  }
  claiming = false;
}

/** @param {string[]} free */
function seats(free) {
  const fighters = free.filter((name) => wanted.has(name));
  const boxes = free.map((name) => {
    const toggle = () => {
      if (!wanted.delete(name)) wanted.add(name);
      redraw();
    };
    return tick(name, wanted.has(name), toggle, { key: name });
  });
  return form(
    { class: "seats", onsubmit: () => sitAs(fighters) },
    h("fieldset", h("legend", "Whom do you play? Tick one or more."), boxes),
    submit("Sit down", { class: "primary", disabled: fighters.length === 0 }),
  );
}

export function askToLeave() {
  const leave = async () => {
    if (!(await get("seat", { method: "DELETE" }))) return;
    remember(seatKey(recall(invitationKey(currentToken())) ?? ""), null);
    closeDialog();
    backToSeats();
  };
  openDialog(
    "Leave this seat?",
    () => [
      h("p", "Anyone can then take it, and what you have chosen for this round is cleared."),
      h(
        "div.row.spread",
        button("Stay", closeDialog, { class: "primary" }),
        button("Leave it", leave),
      ),
    ],
    { size: "narrow", lasting: true },
  );
}

function backToSeats() {
  const invitation = recall(invitationKey(currentToken()));
  remember("seat", null);
  // The invitation still leads back to the seat, which works again when its campaign is open.
  if (invitation) go(invitation);
}

export function refused() {
  return [
    h(
      "p",
      "This link holds no seat now: it was freed, or the referee has opened another campaign.",
    ),
    recall(invitationKey(currentToken()))
      ? button("Take a seat", backToSeats, { class: "primary" })
      : h("p", "Scan the referee's code again, or ", h("a", { href: "/" }, "type it in"), "."),
  ];
}
