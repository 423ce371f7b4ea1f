// On a phone with no seat: roll up or paste a character, and wait for the referee's word.

import { tableOf } from "../hosting/remembered.js";
import { app, ask, currentToken, get, post, redraw } from "../lib/app.js";
import { button, form, input, labelled, panel, submit, withText } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { newTap, RequestError } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";
import { sheetLine } from "./sheets.js";

/**
 * @import { CharacterDraft, OfferState } from "api"
 * @typedef {object} Making It outlasts a reload.
 * @property {string} [text]
 * @property {CharacterDraft | null} [draft]
 * @property {string} [name]
 * @property {string} [ticket] While she waits.
 * @property {string} [said] The referee's answer, if it was no.
 * @property {boolean} [pasting]
 */

const ASK_EVERY = 1500;

let watching = false;

// It is the table's and not the invitation's, so that a new code finds her still waiting.
const key = () => `character at ${tableOf(currentToken())}`;
const ticketKey = () => `ticket at ${tableOf(currentToken())}`;

/** @returns {Making} */
const making = () => JSON.parse(recall(key()) ?? "{}");

/** @param {Making} changes */
function change(changes) {
  remember(key(), JSON.stringify({ ...making(), ...changes }));
  redraw();
}

/**
 * @param {(name: string) => unknown} onaccepted
 */
export function newCharacter(onaccepted) {
  const { text = "", draft, name = "", ticket, said, pasting } = making();
  if (ticket) {
    watch(onaccepted);
    const withdraw = async () => (await offer(ticket, null)) && change({ ticket: "" });
    return panel(
      "Your character",
      h(
        "p",
        { role: "status" },
        `${name} is with the referee. You will be seated when the answer comes.`,
      ),
      button("Take it back", withdraw),
    );
  }
  const box = h("textarea", {
    rows: 4,
    value: text,
    oninput: withText((typed) => change({ text: typed, draft: null })),
  });
  return panel(
    "Or bring your own character",
    said && h("p.trouble", { role: "alert" }, said),
    h(
      "div.row",
      button(draft && !pasting ? "Roll another" : "Roll one up", () => read(null)),
      button("Paste one", () => change({ pasting: true, draft: null }), {
        "aria-pressed": String(Boolean(pasting)),
      }),
    ),
    pasting &&
      form(
        { onsubmit: () => read(text) },
        labelled("A stat line, or a sheet that you took home", box),
        !draft && submit("Read it"),
      ),
    draft && toOffer(draft, name),
  );
}

/** @param {string | null} text Null rolls one up. */
async function read(text) {
  /** @type {CharacterDraft | undefined} */
  const draft = await get("seat/character", { method: "POST", json: { text } });
  if (draft) change({ draft, name: draft.shown.name, said: "", pasting: text !== null });
}

/** @type {(ticket: string, sheet: Record<string, unknown> | null) => Promise<unknown>} */
const offer = (ticket, sheet) =>
  post("seat/offer", { json: { do: "offer_character", ticket, sheet } });

/**
 * @param {CharacterDraft} draft
 * @param {string} name
 */
function toOffer({ sheet, shown, assumed, remarks }, name) {
  const onsubmit = async () => {
    // The ticket is the same if this is sent again, so the referee gets one character, not two.
    const ticket = recall(ticketKey()) ?? newTap();
    remember(ticketKey(), ticket);
    if (await offer(ticket, { ...sheet, name })) change({ ticket, said: "" });
  };
  return form(
    { onsubmit, key: "offer" },
    labelled("Name", input({ value: name, oninput: withText((typed) => change({ name: typed })) })),
    sheetLine({ ...shown, name, side: name }, assumed),
    remarks.map((remark) => h("small.assumed", remark)),
    submit("Send to the referee", { class: "primary" }),
  );
}

/** @param {Parameters<typeof newCharacter>[0]} onaccepted */
async function watch(onaccepted) {
  if (watching) return;
  watching = true;
  for (let { ticket } = making(); ticket; { ticket } = making()) {
    try {
      await hear(await ask("seat/offer", { query: { ticket } }), onaccepted);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY));
    if (app.view?.role !== "invitation") break;
  }
  watching = false;
}

/**
 * @param {OfferState} answer
 * @param {Parameters<typeof newCharacter>[0]} onaccepted
 */
async function hear({ state, name, reason }, onaccepted) {
  if (state === "waiting") return;
  if (state !== "refused") remember(ticketKey(), null);
  if (state === "accepted") {
    remember(key(), null); // or this sheet would be offered again when she has outgrown it
    if (name) await onaccepted(name);
    return redraw();
  }
  const said =
    state === "refused"
      ? `The referee sent ${name} back. ${reason}`
      : "The referee no longer has it. Send it again.";
  change({ ticket: "", said });
}
