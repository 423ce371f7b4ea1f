// The campaign's story as Markdown, to copy or download.

import { copyFrom } from "../hosting/copying.js";
import { pageState, tell } from "../lib/app.js";
import { button, labelled, saveAs, tick } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { fetched } from "../lib/fetched.js";

const SECONDS = 180;
// A box that held a year's play would freeze the page. The download has it all.
const MOST_SHOWN = 300_000;

/** @param {Element} box It opens at tonight's play. */
const created = (box) => box.scrollTo(0, box.scrollHeight);

export function openLog() {
  const players = pageState(false);
  openDialog("The log", ({ referee }) => {
    const asked = { players: players.now };
    const { value = "", error, stale } = fetched("log", referee?.step, asked, SECONDS);
    const cut = value.length > MOST_SHOWN;
    const shown = cut ? value.slice(value.indexOf("\n\n", value.length - MOST_SHOWN) + 2) : value;
    const placeholder = stale ? "Writing it out…" : "Nothing has happened yet.";
    const copy = async () => tell(await copyFrom("textarea.log"));
    return [
      tick("Only what the players may see", players.now, players.set),
      error && h("p.trouble", error),
      labelled(
        cut ? "As Markdown: the latest part. Download it for the whole." : "As Markdown",
        h("textarea.log", {
          readonly: true,
          rows: 14,
          value: shown,
          placeholder,
          key: `${!value}`,
          created,
        }),
      ),
      h(
        "div.row",
        button("Copy", copy, { class: "primary", disabled: !value }),
        button("Download", () => saveAs(`${referee?.campaign}.md`, value), { disabled: !value }),
      ),
    ];
  });
}
