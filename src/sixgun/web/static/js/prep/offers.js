// Characters that players have made on their phones, waiting for the referee's word.

import { app, send } from "../lib/app.js";
import { button, folded, submit } from "../lib/controls.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";
import { someNames } from "../lib/words.js";
import { figuresOf, sheetLine } from "./sheets.js";
import { latest } from "./stage.js";

/**
 * @import { GameView, SheetShown, Waiting } from "api"
 * @import { Command } from "../lib/app.js"
 */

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
function offer({ ticket, shown, namesake, overwritten }, last) {
  /** @param {Command} command */
  const answer = async (command) => {
    const done = await send(command);
    if (done && last) closeDialog();
    return done;
  };
  const accepting = formOf(`offer ${ticket}`, {
    start: { name: namesake ? "" : shown.name },
    save: (values) => answer({ do: "accept_character", ticket, values }),
  });
  const refusing = formOf(`refusal ${ticket}`, {
    start: { reason: "" },
    save: ({ reason }) => answer({ do: "refuse_character", ticket, reason }),
  });
  const { name } = accepting.values;
  const update = () => answer({ do: "accept_character", ticket, update: true });
  return h(
    "li.stack",
    { key: ticket },
    sheetLine(shown),
    namesake &&
      h("p.assumed", `The campaign already has ${namesake.name}: ${figuresOf(namesake)}.`),
    accepting.draw(
      { class: "row" },
      namesake && accepting.box({ key: "name", label: "Another name, if this is someone else" }),
      submit(`Accept ${name || "as someone else"}`, { class: "primary", disabled: !name.trim() }),
    ),
    namesake?.player &&
      !namesake.traits.includes("dead") &&
      updating(namesake, overwritten, update),
    refusing.draw(
      { class: "row" },
      refusing.box({ key: "reason", label: "Or say what to change" }),
      submit("Send back", { "aria-label": `Send back ${shown.name}` }),
    ),
  );
}

/**
 * An update overwrites a character, so it is folded away behind all that it would change.
 * @param {SheetShown} old
 * @param {SheetShown} after
 * @param {() => unknown} update
 */
function updating(old, after, update) {
  /** @type {(sheet: SheetShown, other: SheetShown) => string[][]} */
  const parts = ({ figures, weapons, gear, traits }, other) => [
    ...figures.map(({ label, words }) => [label, words]),
    ["Weapons", weapons.join(", ")],
    ["Gear", gear ?? ""],
    ["The rest", traits.filter((each) => !other.traits.includes(each)).join(", ")],
  ];
  const now = parts(after, old);
  const changes = parts(old, after).flatMap(([label, was], n) =>
    was === now[n][1] ? [] : h("li", `${label}: ${was || "none"} becomes ${now[n][1] || "none"}`),
  );
  const seated = app.view?.referee?.seated?.includes(old.name);
  return folded(
    `Or is this a new sheet for ${old.name}?`,
    seated && h("p.caution", `A phone plays ${old.name} now. Is this sheet from that player?`),
    changes.length > 0 ? h("ul", changes) : h("p", "No figure or weapon would change."),
    h("div.row", button(`Yes, overwrite ${old.name}`, update, { class: "grave" })),
  );
}
