// One dialog at a time. It is drawn anew with each view, like the rest of the page.

import { message, redraw, send, tell } from "../app.js";
import { button } from "../controls.js";
import { h } from "../dom.js";

let open = null;

export const dialogIsOpen = () => open !== null;

/** `content(view)` draws it. */
export function openDialog(title, content) {
  open = { title, content };
  tell(null);
}

export function closeDialog() {
  document.querySelector("dialog")?.close(); // this gives the focus back
  open = null;
  redraw();
}

/** What is done from a dialog closes it, so that its effect is seen. */
export async function sendAndClose(command) {
  if (await send(command)) closeDialog();
}

export function dialog(view) {
  if (!open) return null;
  const shown = open;
  const onclose = () => open === shown && closeDialog();
  return h(
    "dialog",
    { key: open.title, "aria-labelledby": "dialog-title", onclose },
    h(
      "div.dialog-top",
      h(
        "div.row.spread",
        h("h2", { id: "dialog-title" }, open.title),
        button("Close", closeDialog),
      ),
      message(),
    ),
    open.content(view),
  );
}

export function showDialog() {
  const element = document.querySelector("dialog");
  if (element && !element.open) element.showModal();
}
