// Any dice at any time; and for the referee, a line of her own in the story.

import { button, part, submit } from "../lib/controls.js";
import { openDialog, sendAndClose } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";

const USUAL_DICE = ["d4", "d6", "2d6", "3d6", "d8", "d10", "d12", "d20", "d100"];
const SECRET = { key: "secret", label: "Secret", kind: "flag" };

export const diceBoxButton = () =>
  button("Dice box", () =>
    openDialog("Dice box", ({ referee }) => [dice(Boolean(referee)), referee && line()], {
      size: "narrow",
      lasting: true,
    }),
  );

/** @param {boolean} mayHide */
function dice(mayHide) {
  const form = formOf("dice box", {
    start: { dice: "", label: "", secret: false },
    save: (values) => sendAndClose({ do: "roll", ...values }),
  });
  /** @param {string} these */
  const roll = (these) => {
    form.set("dice", these);
    form.save();
  };
  return form.draw(
    {},
    h(
      "div.row",
      form.box({ key: "label", label: "What for", kind: "text" }, { placeholder: "reaction" }),
      mayHide && form.box(SECRET),
    ),
    h(
      "div.row",
      USUAL_DICE.map((these) => button(these, () => roll(these))),
    ),
    h(
      "div.row",
      form.box({ key: "dice", label: "Other dice", kind: "text" }, { placeholder: "2d6+1" }),
      submit("Roll", { class: "primary" }),
    ),
  );
}

function line() {
  const form = formOf("a line of her own", {
    start: { text: "", secret: false },
    save: (values) => sendAndClose({ do: "say", ...values }),
  });
  return part(
    "A line in the story",
    form.draw(
      { class: "row" },
      form.box({ key: "text", label: "Your words", kind: "text" }, { placeholder: "A dog barks." }),
      form.box({ ...SECRET, label: "For my log only" }),
      submit("Say it"),
    ),
  );
}
