// Names made shorter, for where there is little room.

/** @import { FighterView } from "api" */

/**
 * Whole words are left out, and a word is broken only if it is too long by itself. A number at
 * the end is kept, since it is all that tells Bushwhacker 2 from Bushwhacker 3.
 * @param {string} text
 * @param {number} most
 */
export function cut(text, most) {
  const [first, ...others] = text.split(" ");
  const number = text.match(/ (\d{1,3})$/)?.[1] ?? "";
  const start = [...first].slice(0, most - 1 - number.length).join("");
  const whole = [text, `${first}…${others.pop() ?? ""}`];
  return whole.find((each) => [...each].length <= most) ?? `${start}…${number}`;
}

/** @param {string} name */
export function initials(name) {
  const [first, ...others] = name.replace(/^the /i, "").split(" ");
  const last = others.pop() ?? "";
  return [...first][0] + (/^\d{1,3}$/.test(last) ? last : ([...last][0] ?? ""));
}

/**
 * One word of each name, where that tells him from everyone else: "Ames" for Deputy Ames.
 * @param {FighterView[]} fighters
 * @returns {(fighter: FighterView) => string}
 */
export function shortNames(fighters) {
  const all = fighters.flatMap(({ name }) => name.split(" "));
  return ({ name, player }) => {
    const words = name.split(" ");
    const likely = player && words[0].length > 3 ? words : words.reverse();
    const own = likely.find(
      (word) => /\D/.test(word) && all.indexOf(word) === all.lastIndexOf(word),
    );
    return cut((name.length > 8 && own) || name, 14);
  };
}
