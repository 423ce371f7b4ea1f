// Text to take elsewhere. A page on plain HTTP has no clipboard, so the text is selected as well.

import { button, input, labelled } from "../lib/controls.js";
import { h } from "../lib/dom.js";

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
