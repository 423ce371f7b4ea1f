// Resting between scenes.

import { everyoneIn } from "../fight/view.js";
import { ifTaken, send, tell } from "../lib/app.js";
import { button, panel, submit } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";

/** @import { GameView } from "api" */

/** @param {GameView} view */
export function rest(view) {
  const { step, has_doctor: hasDoctor } = view.referee ?? {};
  const down = everyoneIn(view)
    .filter(({ status, wounds }) => status === "down" && !wounds.includes("tended"))
    .map(({ name }) => name);
  // Such a tick can kill, so it holds only for the next step.
  const neglect = formOf("untended", { moment: step });
  /** @param {number} days */
  const take = async (days) => {
    if (!Number.isInteger(days)) return tell("Days: type a whole number.", "error");
    const untended = down.filter((name) => neglect.values[`of ${name}`]);
    const resting = send({ do: "rest", days, doctor: form.values.doctor, untended });
    return ifTaken(resting, () => neglect.discard());
  };
  /** @type {import("../lib/form.js").Form} */
  const form = formOf("rest", {
    moment: view.scene?.number, // or the Doctor of one short rest would come again next week
    start: { days: "7", doctor: false },
    save: ({ days }) => take(Number(days.trim() || Number.NaN)),
  });
  return panel(
    "Rest",
    form.draw(
      {},
      hasDoctor && form.box({ key: "doctor", label: "The Doctor comes", kind: "flag" }),
      down.map((name) =>
        neglect.box({ key: `of ${name}`, label: `Nobody tended ${name}`, kind: "flag" }),
      ),
      h(
        "div.row",
        form.box({ key: "days", label: "Days", kind: "number", least: 0 }),
        submit("Rest for days"),
        button("A short rest", () => take(0)),
      ),
    ),
  );
}
