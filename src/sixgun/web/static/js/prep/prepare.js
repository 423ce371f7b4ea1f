// The Prepare dialog: the shelf, the stock and the roster. Players see none of it.

import { pageState } from "../lib/app.js";
import { button } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { openEditor } from "./editor.js";
import { openPaper } from "./paper.js";
import { roster } from "./roster.js";
import { shelf } from "./shelf.js";
import { stock } from "./stock.js";
import { tabs } from "./tabs.js";

/**
 * @import { GameView } from "api"
 * @import { Child } from "../lib/dom.js"
 */

/** @param {string} name */
const edit = (name) => openEditor(name, () => openPrepare());

/** @type {Record<string, (view: GameView, game?: string) => Child>} */
const TABS = { Shelf: (view, game) => shelf(view, edit, game), Stock: stock, Roster: roster };

/**
 * @param {string} [first]
 * @param {string} [game] The one to prepare for, while the campaign has none.
 */
export function openPrepare(first = "Shelf", game = undefined) {
  const tab = pageState(first);
  /** @param {GameView} view */
  const content = (view) => [
    view.rules &&
      h(
        "div.row.spread",
        tabs("What to prepare", Object.keys(TABS), tab.now, tab.set),
        button("Print", () => openPaper()),
      ),
    h("div.stack", { key: tab.now }, TABS[view.rules ? tab.now : "Shelf"](view, game)),
  ];
  openDialog("Prepare", content, { lasting: true });
}
