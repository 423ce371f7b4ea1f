// Characters that players have made on their phones, waiting for the referee's word.

import { redraw, send } from "../lib/app.js";
import { button, input, labelled, withText } from "../lib/controls.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { someNames } from "../lib/words.js";
import { figuresOf, sheetLine } from "./sheets.js";
import { latest } from "./stage.js";

/**
 * @import { GameView, Waiting } from "api"
 * @import { Command } from "../lib/app.js"
 */

/** @type {Map<string, { name?: string, reason?: string }>} */
const typed = new Map();

/** @param {GameView} view */
export function offersWaiting({ referee }) {
  const names = referee?.offers ?? [];
  const open = () => openDialog("New characters", offers, { lasting: true, size: "narrow" });
  const label = `${someNames(names, 2)} ${names.length > 1 ? "wait" : "waits"} to join`;
  return names.length > 0 && button(label, open, { class: "offers-waiting" });
}

function offers() {
  const all = /** @type {Waiting[]} */ (latest("offers").value ?? []);
  return all.length > 0
    ? h(
        "ul.shelf",
        all.map((each) => offer(each, all.length === 1)),
      )
    : h("p.quiet", "Nobody is waiting.");
}

/**
 * @param {Waiting} waiting
 * @param {boolean} last
 */
function offer({ ticket, shown, namesake }, last) {
  const { name = shown.name, reason = "" } = typed.get(ticket) ?? {};
  /** @param {string} key */
  const keep = (key) =>
    withText((text) => {
      typed.set(ticket, { ...typed.get(ticket), [key]: text });
      redraw();
    });
  /** @param {Command} command */
  const answer = async (command) => (await send(command)) && last && closeDialog();
  const updates = Boolean(namesake?.player) && name === shown.name;
  const accept = () =>
    answer({ do: "accept_character", ticket, values: { name }, update: updates });
  return h(
    "li.stack",
    { key: ticket },
    sheetLine(shown),
    namesake && [
      h("p.assumed", `The campaign already has ${namesake.name}: ${figuresOf(namesake)}.`),
      labelled("Name, if this is someone else", input({ value: name, oninput: keep("name") })),
    ],
    h("div.row", button(`${updates ? "Update" : "Accept"} ${name}`, accept, { class: "primary" })),
    h(
      "div.row",
      labelled("Or say what to change", input({ value: reason, oninput: keep("reason") })),
      button("Send back", () => answer({ do: "refuse_character", ticket, reason }), {
        "aria-label": `Send back ${shown.name}`,
      }),
    ),
  );
}
