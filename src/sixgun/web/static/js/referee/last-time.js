// Last time: the recaps, to reword, show to the table, copy or print.

import { recaps } from "../fight/recaps.js";
import { copyFrom } from "../hosting/copying.js";
import { send, tell } from "../lib/app.js";
import { button, submit } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";

/** @import { GameView, RecapView } from "api" */

export const openLastTime = () => openDialog("Last time", lastTime, { lasting: true });

/** @param {GameView} view */
function lastTime({ recaps: all, recaps_shown: shown }) {
  const text = all.map(({ title, lines }) => [title, ...lines].join("\n")).join("\n\n");
  const copy = async () => tell(await copyFrom("textarea.to-copy"));
  return [
    h(
      "div.row.paper-tools",
      button(
        shown ? "Put it away" : "Show it to the table",
        () => send({ do: "show_recaps", shown: !shown }),
        { class: "primary" },
      ),
      button("Copy", copy),
      button("Print", () => print()),
      h("textarea.to-copy.unseen", { readonly: true, value: text, "aria-label": "The recaps" }),
    ),
    h("div.stack.paper-tools", [...all].reverse().map(rewording)),
    h("div.papers.only-printed", h("section.paper", h("h3", "Last time"), recaps(all))),
  ];
}

/**
 * One recap in a box. Players may read it at any time.
 * @param {RecapView} recap
 */
export function rewording({ scene, title, lines }) {
  const form = formOf(`recap of scene ${scene}`, {
    stored: { text: lines.join("\n") },
    save: ({ text }) => send({ do: "set_recap", scene, text }),
  });
  const label = `${title}: five lines at most, which players can read`;
  return form.draw(
    { class: "stack" },
    form.box({ key: "text", label, kind: "text", most: 2000 }, { rows: 5 }),
    form.unsaved && h("div.row", submit("Save the recap")),
  );
}
