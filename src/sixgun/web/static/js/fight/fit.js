// Nobody scrolls a TV, and a referee should not have to: a list is drawn smaller until it fits.

const STEP = 0.04;

/**
 * Sets `--fit`, which the element's font size is multiplied by.
 * @param {string} selector
 * @param {number} least
 */
export function shrinkToFit(selector, least) {
  const element = document.querySelector(selector);
  if (!(element instanceof HTMLElement)) return;
  const scrolled = element.scrollTop;
  for (let fit = 1; fit >= least; fit -= STEP) {
    element.style.setProperty("--fit", fit.toFixed(2));
    if (element.scrollHeight <= element.clientHeight) break;
  }
  element.scrollTop = scrolled;
}
