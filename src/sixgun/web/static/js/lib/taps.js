// A double tap is one wish. Its second half would land on whatever the first had put in its place.

const SOON = 400;
const NEAR = 24;
// Safari on a phone does not count the taps of a double tap. Only it has this event.
const COUNTS_NO_TAPS = "ongesturestart" in window;

let last = { time: -SOON, x: 0, y: 0, acted: false };

/** Called when the tap that is being handled changes something, and again if it has failed to. */
export function tapActed(acted = true) {
  last.acted = acted;
}

/** @param {MouseEvent} click */
function ignoreSecondHalf(click) {
  const { timeStamp: time, clientX: x, clientY: y, detail: count } = click;
  const again =
    count > 1 || (COUNTS_NO_TAPS && count === 1 && Math.hypot(x - last.x, y - last.y) < NEAR);
  // What the system calls a double click is one, however slow. Steady clicking after it counts.
  if (again && last.acted && (count === 2 || time - last.time < SOON)) {
    click.preventDefault();
    click.stopImmediatePropagation();
  } else last = { time, x, y, acted: false };
}

addEventListener("click", ignoreSecondHalf, true);
