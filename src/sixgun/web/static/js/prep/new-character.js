// On a phone with no seat: roll up or paste a character, and wait for the referee's word.

import { app, ask, get, post, redraw } from "../lib/app.js";
import { PARAGRAPH } from "../lib/boxes.js";
import { button, panel, submit } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";
import { newTap, RequestError } from "../lib/requests.js";
import { sheetLine } from "./sheets.js";

/**
 * @import { CharacterDraft, OfferState } from "api"
 * @typedef {object} Making
 * @property {string} [text]
 * @property {CharacterDraft | null} [draft]
 * @property {string | null} [readFrom] The text that the draft was read from.
 * @property {string} [name]
 * @property {string} [ticket] The same if it is sent again, so the referee does not get two.
 * @property {boolean} [waiting]
 * @property {string} [said] The referee's answer, if it was no.
 * @property {boolean} [pasting]
 */

const ASK_EVERY = 1500;
const TEXT = { ...PARAGRAPH, key: "text", label: "A stat line, or a sheet that you took home" };

let watching = false;

const form = () => formOf("new character", {});

/** @type {() => Making} */
const making = () => form().values;

/** @param {Making} changes */
function change(changes) {
  for (const [key, value] of Object.entries(changes)) form().set(key, value);
}

/**
 * @param {(name: string) => unknown} onaccepted
 */
export function newCharacter(onaccepted) {
  const { text = "", name = "", ticket = "", readFrom, waiting, said, pasting } = making();
  const draft = (!pasting || readFrom === text) && making().draft;
  if (waiting) {
    watch(onaccepted);
    const withdraw = async () => (await offer(ticket, null)) && change({ waiting: false });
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
      form().draw({ onsubmit: () => read(text) }, form().box(TEXT), !draft && submit("Read it")),
    draft && toOffer(draft, name),
  );
}

/** @param {string | null} text Null rolls one up. */
async function read(text) {
  /** @type {CharacterDraft | undefined} */
  const draft = await get("seat/character", { method: "POST", json: { text } });
  if (draft)
    change({ draft, readFrom: text, name: draft.shown.name, said: "", pasting: text !== null });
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
    const { ticket = newTap() } = making();
    change({ ticket });
    if (await offer(ticket, { ...sheet, name })) change({ waiting: true, said: "" });
  };
  return form().draw(
    { onsubmit, key: "offer" },
    form().box({ key: "name", label: "Name" }),
    sheetLine({ ...shown, name, side: name }, assumed),
    remarks.map((remark) => h("small.assumed", remark)),
    submit("Send to the referee", { class: "primary" }),
  );
}

/** @param {Parameters<typeof newCharacter>[0]} onaccepted */
async function watch(onaccepted) {
  if (watching) return;
  watching = true;
  while (app.view?.role === "invitation" && making().waiting) {
    try {
      const { ticket = "" } = making();
      await hear(await ask("seat/offer", { query: { ticket } }), onaccepted);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY));
  }
  watching = false;
}

/**
 * @param {OfferState} answer
 * @param {Parameters<typeof newCharacter>[0]} onaccepted
 */
async function hear({ state, name, reason }, onaccepted) {
  if (state === "waiting") return;
  if (state !== "refused") form().discard("ticket");
  if (state === "accepted") {
    form().discard(); // or this sheet would be offered again when she has outgrown it
    if (name) await onaccepted(name);
    return redraw();
  }
  const said =
    state === "refused"
      ? `The referee sent ${name} back. ${reason}`
      : "The referee no longer has it. Send it again.";
  change({ waiting: false, said });
}
