// Uploaded pictures: sending one, and fetching one with the token, which an <img> cannot send.

import { app, post, redraw, tell } from "./app.js";
import { button, filePicker } from "./controls.js";
import { h } from "./dom.js";
import { fetched, forgetFetched } from "./fetched.js";

/** @import { Uploaded } from "api" */

const MOST_MEGABYTES = 20;
const KINDS = "image/png,image/jpeg,image/webp"; // given these, an iPhone converts its photos

/** @type {WeakMap<object, string>} */
const urls = new WeakMap();

/**
 * An address to draw the picture from, or nothing until it has come. The page is then redrawn.
 * @param {string | null | undefined} picture
 */
export function pictureUrl(picture) {
  const blob = picture && fetched("picture", "", { picture }, 60).value;
  if (!(blob instanceof Blob)) return undefined;
  if (!urls.has(blob)) urls.set(blob, URL.createObjectURL(blob));
  return urls.get(blob);
}

/**
 * A file that is too large is refused here, since a browser hears no answer while it is sending.
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} send
 */
function picker(label, send) {
  /** @param {File} file */
  const onfile = async (file) => {
    if (file.size > MOST_MEGABYTES * 2 ** 20)
      return tell(`That picture is too large: the most is ${MOST_MEGABYTES} MB.`, "error");
    await send(file);
    forgetFetched("picture/"); // it may be one that was cleared out, and remembered as missing
    redraw();
  };
  return filePicker(label, onfile, KINDS);
}

/**
 * @param {string} label
 * @param {(uploaded: Uploaded) => unknown} onuploaded
 * @param {"ground" | "face"} use
 */
export const groundPicker = (label, onuploaded, use = "ground") =>
  picker(label, async (body) => {
    const uploaded = await post("referee/picture", { body, query: { use } });
    if (uploaded) await onuploaded(uploaded);
  });

/**
 * The buttons that give a fighter a picture and take it away, for the referee or his player.
 * @param {{ name: string, picture?: string }} fighter
 * @param {(command: { do: "set_picture", fighter: string, picture: string | null }) => unknown} [send]
 *   How the referee's command is sent. A player's phone needs none.
 */
export function facePicker({ name, picture }, send) {
  const label = picture ? "Another picture" : "Use a picture";
  const query = { fighter: name };
  /** @param {string | null} to */
  const set = (to) => send?.({ do: "set_picture", fighter: name, picture: to });
  const refereeing = app.view?.role === "referee";
  const remove = () => (refereeing ? set(null) : post("seat/picture/remove", { query }));
  return h(
    "div.row",
    refereeing
      ? groundPicker(label, (uploaded) => set(uploaded.picture), "face")
      : picker(label, (body) => post("seat/picture", { body, query })),
    picture && button("Remove the picture", remove, { class: "quiet" }),
  );
}
