// Text to take elsewhere. A page on plain HTTP has no clipboard, so the text is selected as well.

import { button, input, labelled, saveAs } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { tableOf } from "../lib/requests.js";

/**
 * Gives the words to tell the user.
 * @param {string} selector A box on the page.
 */
export async function copyFrom(selector) {
  const box = /** @type {HTMLInputElement} */ (document.querySelector(selector));
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    return "Copied.";
  } catch {
    return "It is selected: copy it with your keyboard or menu.";
  }
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string} link
 * @param {(words: string) => void} tell
 */
export function linkToCopy(id, label, link, tell) {
  return h(
    "div.row",
    labelled(label, input({ id, readonly: true, value: link }), { class: "long" }),
    button("Copy", async () => tell(await copyFrom(`#${id}`)), { "aria-label": `Copy: ${label}` }),
  );
}

/** @param {string} link A referee's, at a club. */
export function keyAsFile(link) {
  const table = tableOf(new URL(link).hash.slice(1));
  const text = `Open this link to referee table ${table}. Show it to nobody.\n\n${link}\n`;
  return h(
    "div.row",
    button("Save it as a file", () => saveAs(`Sixgun table ${table}.txt`, text)),
    h("span.quiet.long", "iPhones, iPads and Safari forget it after seven days without a visit."),
  );
}
