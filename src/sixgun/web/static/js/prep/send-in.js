// Sending a prepared scene's people into the open one, as reinforcements.

import { submit } from "../lib/controls.js";
import { sendAndClose } from "../lib/dialog.js";
import { formOf } from "../lib/form.js";

/** @import { GameView, OnTheShelf } from "api" */

/**
 * @param {GameView} view
 * @param {OnTheShelf} prepared
 */
export function sendIn({ scene }, { name, npcs }) {
  if (!scene || scene.phase === "ended" || npcs === 0) return null;
  const words = scene.places.map((each) => each.name);
  const form = formOf(`sending ${name} into scene ${scene.number}`, {
    start: { place: words[0] ?? null },
    save: ({ place }) => sendAndClose({ do: "add_shelved", name, place }),
  });
  return form.draw(
    { class: "row" },
    words.length > 1 &&
      form.box({ key: "place", label: "As reinforcements, at", kind: "word", words }),
    submit("Send in", { "aria-label": `Send in: ${name}` }),
  );
}
