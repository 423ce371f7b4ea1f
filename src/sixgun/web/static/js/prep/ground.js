// The referee's own picture as the ground: sending it, and setting its scale.

import { ifTaken, pageState, tell } from "../lib/app.js";
import { button, submit } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";
import { groundPicker, pictureUrl } from "../lib/pictures.js";
import { apart } from "../map/camera.js";

/**
 * @import { Uploaded } from "api"
 * @import { Ground } from "../map/terrain.js"
 * @import { Stage } from "./stage.js"
 */

const USUAL_WIDTH = 60;
const WARNING = "Players see all of the picture, so leave your secrets off it.";
const HOW = "Tap two points that you know the distance between, or just give its whole width.";

/** Where the picture was tapped, in widths of it from its top left corner. */
const tapped = pageState(/** @type {number[][]} */ ([]));

/** @param {Stage} stage */
export function groundForm(stage) {
  const { ground, places = [] } = stage.view.scene ?? {};
  /** @param {Uploaded} uploaded */
  const lay = ({ picture, pixels: [across, down] }) => {
    tapped.set([]);
    const size = [1, down / across].map((part) => part * (ground?.size[0] ?? USUAL_WIDTH));
    const at = ground?.at ?? size.map((yards, n) => (places[0]?.at[n] ?? 0) - yards / 2);
    return stage.send({ do: "set_ground", ground: { picture, at, size } });
  };
  return h(
    "div.part",
    ground && scaling(stage, ground),
    h(
      "div.row",
      groundPicker(ground ? "Another picture" : "Use your own map, or a photo of a sketch", lay),
      ground && button("Remove the picture", () => stage.send({ do: "set_ground", ground: null })),
    ),
    h("p.caution", WARNING),
  );
}

/**
 * @param {Stage} stage
 * @param {Ground} ground
 */
function scaling({ view, send, name: scene }, { picture, at, size }) {
  const [places, taps] = [view.scene?.places ?? [], tapped.now];
  /** @param {{ yards: string, pinned: boolean }} typed */
  const save = async ({ yards, pinned }) => {
    const factor = Number(yards) / (size[0] * (taps.length === 2 ? apart(taps[0], taps[1]) : 1));
    if (!(factor > 0 && factor < Infinity))
      return tell("Type the yards as a number, and tap two different points.", "error");
    /** @param {number[]} point */
    const grown = (point) =>
      point.map((yard, n) => yard * factor + (at[n] + size[n] / 2) * (1 - factor));
    const moves = (pinned ? places : []).map(({ name, at: point }) => ({
      do: /** @type {const} */ ("set_place"),
      name,
      at: grown(point).map((yard) => Math.round(10 * yard) / 10),
    }));
    const scaled = { picture, at: grown(at), size: size.map((length) => length * factor) };
    return ifTaken(send({ do: "set_ground", ground: scaled }, ...moves), () => tapped.set([]));
  };
  /** @param {MouseEvent & { target: Element }} click */
  const onclick = ({ offsetX, offsetY, target: { clientWidth } }) =>
    tapped.set([
      ...(taps.length === 1 ? taps : []),
      [offsetX / clientWidth, offsetY / clientWidth],
    ]);
  /** @param {number[]} tap */
  const pin = ([x, y]) => h("i", { style: { left: `${100 * x}%`, "margin-top": `${100 * y}%` } });
  const form = formOf(`${scene}: scale`, { start: { yards: "", pinned: false }, save });
  const label = taps.length === 2 ? "Yards between the two" : "Yards across it";
  return form.draw(
    {},
    h("p.quiet", `The picture is ${Math.round(size[0])} yards across. ${HOW}`),
    h(
      "div.scaling",
      h("img", { src: pictureUrl(picture), alt: "Your map", onclick }),
      taps.map(pin),
    ),
    h(
      "div.row",
      form.box({ key: "yards", label, kind: "number", least: 0 }, { class: "long" }),
      places.length > 0 &&
        form.box({ key: "pinned", label: "Move the places with it", kind: "flag" }),
      submit("Set the scale"),
    ),
  );
}
