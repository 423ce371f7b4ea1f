// Resting between scenes.

import { everyoneIn } from "../fight/view.js";
import { redraw, send, tell } from "../lib/app.js";
import { button, form, input, labelled, panel, submit, tick, withText } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/** @import { GameView } from "api" */

const wanted = { days: "7", doctor: false, untended: new Set() };

/** @param {GameView} view */
export function rest(view) {
  const down = everyoneIn(view).filter(({ status }) => status === "down");
  /** @param {number} days */
  const take = (days) => {
    if (!Number.isInteger(days)) return tell("Days: type a whole number.", "error");
    const untended = down.map(({ name }) => name).filter((name) => wanted.untended.has(name));
    return send({ do: "rest", days, doctor: wanted.doctor, untended });
  };
  /** @type {(changes: Partial<typeof wanted>) => void} */
  const change = (changes) => {
    Object.assign(wanted, changes);
    redraw();
  };
  /** @param {string} name */
  const untended = (name) =>
    tick(
      `Nobody tended ${name}`,
      wanted.untended.has(name),
      (on) => wanted.untended[on ? "add" : "delete"](name),
      { key: name },
    );
  const days = input({
    value: wanted.days,
    inputmode: "numeric",
    oninput: withText((text) => change({ days: text })),
  });
  return panel(
    "Rest",
    form(
      { onsubmit: () => take(Number(wanted.days.trim() || Number.NaN)) },
      view.referee?.has_doctor &&
        tick("The Doctor comes", wanted.doctor, (doctor) => change({ doctor })),
      down.map(({ name }) => untended(name)),
      h(
        "div.row",
        labelled("Days", days, { class: "short" }),
        submit("Rest for days"),
        button("A short rest", () => take(0)),
      ),
    ),
  );
}
