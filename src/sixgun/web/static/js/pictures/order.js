// The First Shot order, with ties bracketed and each sum a tap away.

import { redraw } from "../lib/app.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";

let opened = null;

export function orderStrip(groups, fighters) {
  const out = fighters.filter(({ status }) => status !== "standing").map(({ name }) => name);
  const shown = groups
    .flatMap(({ total, fighters: tied }) => tied.map((each) => ({ ...each, total })))
    .find(({ name }) => name === opened);
  return h(
    "div.order",
    h(
      "ol",
      { "aria-label": "First Shot order" },
      groups.map((each) => group(each, out)),
    ),
    h(
      "p.sum",
      { "aria-live": "polite" },
      shown ? sum(shown) : "First Shot order. Tap a name for the sum.",
    ),
  );
}

function group({ total, fighters: tied }, out) {
  const tag = ({ name }) =>
    button(name, () => toggle(name), {
      key: name,
      class: out.includes(name) && "out",
      "aria-expanded": String(opened === name),
    });
  return h(
    "li",
    { key: total, class: tied.length > 1 && "tie" },
    h("span.total", tied.length > 1 ? `${total} · tie` : total),
    h("span.names", tied.map(tag)),
  );
}

function toggle(name) {
  opened = opened === name ? null : name;
  redraw();
}

function sum({ name, sum: rolled, total }) {
  return rolled
    ? `${name}: ${rolled} = ${total}`
    : `${name}: ${total}. The sum is the referee's secret.`;
}
