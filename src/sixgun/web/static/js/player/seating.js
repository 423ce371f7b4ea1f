// Taking a seat, leaving it, and finding the way back to it.

import { app, ask, currentToken, get, message, post, redraw, tell, useToken } from "../lib/app.js";
import { button, submit } from "../lib/controls.js";
import { askFirst, closeDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";
import { newTap, RequestError } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";
import { listed } from "../lib/words.js";
import { newCharacter } from "../prep/new-character.js";

/**
 * @import { SeatHeld, Seated, SeatWanted, View } from "api"
 * @import { Form } from "../lib/form.js"
 */

// One address may serve many tables and campaigns, so a phone remembers its latest few seats.
const MOST_REMEMBERED = 20;
/** @returns {string[]} */
const seatsHad = () => JSON.parse(recall("seats") ?? "[]");
/** @type {(seat: string) => string} */
const invitationKey = (seat) => `invitation to ${seat}`;
// A seat that has been asked for, until the answer is heard.
const claimKey = () => `claim with ${currentToken()}`;
/** @type {() => Required<SeatWanted> | null} */
const claim = () => JSON.parse(recall(claimKey()) ?? "null");

const CLAIM_EVERY = 2000;
let claiming = false;

/**
 * The seat that this phone held before it scanned the code again.
 * @type {SeatHeld | null}
 */
let oldSeat = null;

export const firstToken = () => location.hash.slice(1) || recall("seat") || "";

/** @param {string} token */
function go(token) {
  history.replaceState(null, "", `#${token}`);
  useToken(token);
  closeDialog();
  tell(null);
}

/** @param {View} view */
export async function rememberTokens({ role }) {
  if (role === "seat") rememberSeat(currentToken());
  claimAgain();
  const tokens = [...new Set([...seatsHad(), recall("seat") ?? ""])].filter(Boolean);
  if (role !== "invitation" || tokens.length === 0) return;
  try {
    const json = { tokens: tokens.slice(0, MOST_REMEMBERED) };
    [oldSeat = null] = await ask("seat/held", { method: "POST", json });
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
  }
  redraw();
}

/** @param {string} token */
function rememberSeat(token) {
  remember("seat", token);
  remember("seats", JSON.stringify([...new Set([token, ...seatsHad()])].slice(0, MOST_REMEMBERED)));
}

/** @param {View} view */
export function takeASeat({ free_seats: free = [] }) {
  const none =
    "No seat is free yet. Under Players, the referee can tick yours, or free it from an old phone.";
  const { token = "", fighters: own = [] } = oldSeat ?? {};
  // The last seat stops being free a moment before this phone is shown it.
  const sitting = claim() || currentToken() === recall("seat");
  return h(
    "main",
    h(
      "div.phone",
      h("h1", "Take a seat"),
      message(),
      own.length > 0 &&
        button(`Back to your seat: ${listed(own)}`, () => go(token), { class: "primary" }),
      free.length > 0 ? seats(own, free) : own.length === 0 && !sitting && h("p", none),
      newCharacter((name) => (own.includes(name) ? go(token) : sitAs([...own, name]))),
    ),
  );
}

/**
 * Goes to a seat that this phone's invitation has just been traded for.
 * @param {string} token
 */
function sitDown(token) {
  oldSeat = null;
  formOf("seat").discard();
  formOf("new character").discard("said"); // an old refusal is no news when she next needs a seat
  remember(claimKey(), null);
  rememberSeat(token);
  remember(invitationKey(token), currentToken());
  go(token);
}

/** @param {string[]} fighters */
async function sitAs(fighters) {
  if (claiming) return false;
  const json = { fighters, tap: claim()?.tap ?? newTap(), instead_of: oldSeat?.token ?? "" };
  remember(claimKey(), JSON.stringify(json));
  claiming = true;
  /** @type {Seated | undefined} */
  const seat = await post("seat", { json });
  claiming = false;
  if (seat) sitDown(seat.token);
  else claimAgain();
  return Boolean(seat);
}

/** A seat that was asked for and is no longer free may be this phone's, with the answer lost. */
async function claimAgain() {
  const [json, free] = [claim(), app.view?.free_seats];
  if (
    claiming ||
    !json ||
    !free ||
    json.fighters.every((name) => [...free, ...(oldSeat?.fighters ?? [])].includes(name))
  )
    return;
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
  redraw();
}

/**
 * @param {string[]} own Those whom this phone plays already. Any who is unticked is set free.
 * @param {string[]} free
 */
function seats(own, free) {
  const words = [...new Set([...own, ...free])];
  const chosen = () => words.filter((name) => form.values.fighters.includes(name));
  /** @type {Form} */
  const form = formOf("seat", { start: { fighters: own }, save: () => sitAs(chosen()) });
  const label = "Whom do you play? Tick one or more.";
  const given = own.filter((name) => !chosen().includes(name));
  return form.draw(
    { class: "seats" },
    form.box({ key: "fighters", label, of: { kind: "word", words } }),
    given.length > 0 && h("p.quiet", `Anyone can then take ${listed(given)}.`),
    submit("Sit down", { class: own.length === 0 && "primary", disabled: chosen().length === 0 }),
  );
}

export function askToLeave() {
  const leave = async () => {
    if (!(await get("seat", { method: "DELETE" }))) return;
    closeDialog();
    backToSeats();
  };
  const what = "Anyone can then take it, and what you have chosen for this round is cleared.";
  askFirst("Leave this seat?", [what], { Stay: closeDialog, "Leave it": leave });
}

function backToSeats() {
  const invitation = recall(invitationKey(currentToken()));
  remember("seat", null);
  if (invitation) go(invitation);
}

export function refused() {
  const why = [...seatsHad(), recall("seat")].includes(currentToken())
    ? "This link holds no seat now: it was freed, or the referee has opened another campaign."
    : "This code no longer opens the table. Ask the referee for the new one: your seat, or the character that you sent, is kept for you.";
  return [
    h("p", why),
    recall(invitationKey(currentToken()))
      ? button("Take a seat", backToSeats, { class: "primary" })
      : h("p", "Scan the referee's code again, or ", h("a", { href: "/" }, "type it in"), "."),
  ];
}
