// On a seated phone: her own gear and notes, and her sheet to take home.

import { app, currentToken, redraw, send, tell } from "../lib/app.js";
import { button, folded, form, labelled, saveAs, submit, withText } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { fetched } from "../lib/fetched.js";
import { recall, remember } from "../lib/storage.js";

/**
 * @import { OwnFighterView, OwnPapers } from "api"
 * @import { Fetched } from "../lib/fetched.js"
 */

/** @param {OwnFighterView} fighter */
export function ownPapers({ name }) {
  const sheets = app.view?.seat.map((each) => [
    each.name,
    each.sheet,
    each.condition,
    each.weapons,
  ]);
  /** @type {Fetched<OwnPapers[]>} */
  const { value } = fetched("seat/papers", JSON.stringify([currentToken(), sheets, app.changes]));
  const papers = value?.find((each) => each.name === name);
  return papers && [gearAndNotes(papers), toTakeHome(papers)];
}

/** @param {OwnPapers} papers */
function gearAndNotes({ name, gear, notes }) {
  // What is typed outlasts a reload and a new round, until the table has it.
  const key = `papers of ${name} at ${currentToken()}`;
  /** @returns {{ gear?: string, notes?: string }} */
  const unsent = () => JSON.parse(recall(key) ?? "{}");
  const typed = unsent();
  /** @type {(label: string, which: keyof typeof typed, saved: string) => ReturnType<typeof labelled>} */
  const box = (label, which, saved) => {
    const oninput = withText((text) => {
      remember(key, JSON.stringify({ ...unsent(), [which]: text }));
      redraw();
    });
    return labelled(label, h("textarea", { rows: 3, value: typed[which] ?? saved, oninput }));
  };
  const onsubmit = async () => {
    const sent = recall(key);
    if (!(await send({ do: "edit_own", fighter: name, ...unsent() }))) return;
    if (recall(key) === sent) remember(key, null);
    tell("Saved.");
  };
  const changed = Object.keys(typed).length > 0;
  return folded(
    "Gear and notes",
    form(
      { onsubmit },
      box("Gear", "gear", gear),
      box("Your notes, which the referee can read", "notes", notes),
      submit(changed ? "Save" : "Saved", { class: changed && "primary", disabled: !changed }),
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
