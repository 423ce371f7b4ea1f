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

const WHOLE = 12;
const RANK = /^(deputy|marshal|sheriff|captain|sergeant) /i;
const TITLE = /^(the|mrs?|miss|dr|doc|old|big|little|kid|widow|sister)\.?$/i;

/**
 * What a table would call each: "Coldiron" for Marshal Coldiron, and a player by her first name.
 * A word stands alone only if it is a name and is nobody else's, so never "Mrs." or "drunk".
 * @param {Pick<FighterView, "name">[]} fighters
 * @returns {(fighter: Pick<FighterView, "name" | "player">) => string}
 */
export function shortNames(fighters) {
  const all = fighters.flatMap(({ name }) => name.split(" "));
  /** @param {string} word */
  const isOwn = (word) => /^\p{Lu}../u.test(word) && all.indexOf(word) === all.lastIndexOf(word);
  return ({ name, player }) => {
    const words = name
      .replace(RANK, "")
      .split(" ")
      .filter((word) => !TITLE.test(word));
    const own = [...(player ? words.slice(0, 1) : []), ...words.slice(-1)].find(isOwn);
    return cut(((name.length > WHOLE || RANK.test(name)) && own) || name, 16);
  };
}
