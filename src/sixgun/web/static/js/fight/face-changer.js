// Changing a face: a tap on it deals another, and a tap on a part shows that part's next drawing.

import { send } from "../lib/app.js";
import { button, folded } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { facePicker } from "../lib/pictures.js";
import { drawingsOf } from "./art.js";
import { face, partsOf } from "./face.js";

/**
 * @import { Stage } from "../prep/stage.js"
 * @import { Someone } from "./face.js"
 */

/** @type {Map<string, string>} Faces that are on their way, for a quick second tap to build on. */
const sent = new Map();
const PARTS = {
  hat: "Hat",
  felt: "Its colour",
  hair: "Hair",
  locks: "Its shade",
  whiskers: "Whiskers",
  eyes: "Eyes",
  skin: "Skin",
  neck: "Neck",
  coat: "Coat",
  badge: "Star",
  beast: "Animal",
};

/**
 * @param {Someone} someone
 * @param {Stage} [shelf] The prepared scene that he is in, if he is not at the table.
 */
export function faceChanger(someone, shelf) {
  const fighter = someone.name;
  /** @param {string} face */
  const set = async (face) => {
    sent.set(fighter, face);
    if (shelf) await shelf.send({ do: "set_values", fighter, values: { face } });
    else await send({ do: "edit_own", fighter, face });
    if (sent.get(fighter) === face) sent.delete(fighter);
  };
  /** @param {string} part */
  const next = (part) => {
    const face = sent.get(fighter) ?? someone.face;
    const all = drawingsOf(part).filter((id) => id !== "eyes-shut");
    const kept = face.match(/\w+-\w+/g)?.filter((id) => !all.includes(id)) ?? [];
    const id = all[(all.indexOf(partsOf({ ...someone, face })[part]) + 1) % all.length];
    return set([id, ...kept, face.match(/\d+/)?.[0]].join(" "));
  };
  const drawn = !someone.picture;
  const portrait = face({ ...someone, status: "standing", hits: [] });
  const another = { class: "quiet", "aria-label": "Another face", title: "Another face" };
  const parts = Object.entries(PARTS).map(([part, label]) => button(label, () => next(part)));
  return h(
    "div.face-changer",
    drawn ? button(portrait, () => set(`${Math.floor(1e4 * Math.random())}`), another) : portrait,
    folded(
      "Change the face",
      drawn && h("div.row", parts),
      facePicker(someone, shelf?.send ?? send),
    ),
  );
}
