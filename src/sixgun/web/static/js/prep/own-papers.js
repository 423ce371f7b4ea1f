// On a seated phone: her own gear and notes, and her sheet to take home.

import { app, currentToken, send } from "../lib/app.js";
import { PARAGRAPH } from "../lib/boxes.js";
import { button, folded, labelled, saveAs, submit } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { fetched } from "../lib/fetched.js";
import { formOf } from "../lib/form.js";

/** @import { OwnFighterView, OwnPapers } from "api" */

/** @param {OwnFighterView} fighter */
export function ownPapers({ name }) {
  const sheets = app.view?.seat.map((each) => [
    each.name,
    each.sheet,
    each.condition,
    each.weapons,
  ]);
  const { value, stale } = fetched(
    "seat/papers",
    JSON.stringify([currentToken(), sheets, app.changes]),
  );
  const papers = value?.find((each) => each.name === name);
  return papers && [gearAndNotes(papers, stale), toTakeHome(papers)];
}

/**
 * @param {OwnPapers} papers
 * @param {boolean} stale
 */
function gearAndNotes({ name, gear, notes }, stale) {
  const form = formOf(`papers of ${name}`, {
    stored: { gear, notes },
    stale,
    save: (_, changes) => send({ do: "edit_own", fighter: name, ...changes }),
  });
  const { unsaved } = form;
  return folded(
    "Gear and notes",
    form.draw(
      {},
      form.box({ ...PARAGRAPH, key: "gear", label: "Gear" }),
      form.box({ ...PARAGRAPH, key: "notes", label: "Your notes, which the referee can read" }),
      submit(unsaved ? "Save" : "Saved", { class: unsaved && "primary", disabled: !unsaved }),
    ),
  );
}

/** @param {OwnPapers} papers */
function toTakeHome({ name, text }) {
  /** @param {{ target: HTMLTextAreaElement }} event A phone on plain HTTP has no clipboard to call. */
  const onfocus = ({ target }) => target.select();
  return folded(
    "Take the sheet home",
    labelled(
      "Copy this. It pastes back in at any Sixgun table.",
      h("textarea", { rows: 6, readonly: true, value: text, onfocus }),
    ),
    button("Download it", () => saveAs(`${name}.txt`, text)),
  );
}
