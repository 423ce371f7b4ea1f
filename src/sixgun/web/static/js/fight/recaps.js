// Last time: the latest scenes' recaps, as every screen shows them.

import { h } from "../lib/dom.js";

/** @import { RecapView } from "api" */

/** @param {RecapView[]} all */
export function recaps(all) {
  const scenes = all.map(({ scene, title, lines }) =>
    h(
      "section",
      { key: scene },
      h("h3", title),
      lines.map((line) => h("p", line)),
    ),
  );
  return h("div.recaps", scenes);
}
