// Nobody scrolls a TV, and a referee should not have to: a list is drawn smaller until it fits.

const STEP = 0.04;

/** @type {WeakMap<Element, string>} */
const fittedAt = new WeakMap();

/**
 * Sets `--fit`, which the element's font size is multiplied by.
 * @param {string} selector
 * @param {number} least
 */
export function shrinkToFit(selector, least) {
  const element = document.querySelector(selector);
  // Each try lays the whole list out again, so none is made while nothing has changed size.
  if (!(element instanceof HTMLElement) || fittedAt.get(element) === sizes(element)) return;
  const scrolled = element.scrollTop;
  for (let fit = 1; fit >= least; fit -= STEP) {
    element.style.setProperty("--fit", fit.toFixed(2));
    if (element.scrollHeight <= element.clientHeight) break;
  }
  element.scrollTop = scrolled;
  fittedAt.set(element, sizes(element));
}

/** @param {Element} element */
function sizes(element) {
  const heights = [...element.children].map((child) => child.clientHeight);
  return [element.clientWidth, element.clientHeight, ...heights].join();
}
