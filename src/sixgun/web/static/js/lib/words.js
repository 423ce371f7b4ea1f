// Small turns of phrase.

const MOST_LISTED = 4;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string[]} words */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** @param {string[]} names */
export function someNames(names, most = MOST_LISTED) {
  if (names.length <= most) return listed(names);
  return listed([...names.slice(0, most - 1), `${names.length - most + 1} others`]);
}

/**
 * Short facts on one line, less those that do not apply.
 * @param {(string | number | false | null | undefined)[]} parts
 */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/**
 * @param {number} count
 * @param {string} thing
 */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/**
 * What can happen is never shown as 0%, nor what can fail as 100%.
 * @param {number} p
 */
export function percent(p) {
  const whole = Math.round(100 * p);
  if (whole === 0 && p > 1e-9) return "<1%";
  if (whole === 100 && p < 1 - 1e-9) return ">99%";
  return `${whole}%`;
}
