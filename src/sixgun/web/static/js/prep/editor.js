// A prepared scene: its map and its cast, beside the form of whatever is picked.

import { face } from "../fight/face.js";
import { bySide, looks } from "../fight/view.js";
import { redraw, send, tell } from "../lib/app.js";
import { button, folded } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";
import { dotted, someNames } from "../lib/words.js";
import { map } from "../map/map.js";
import { conditionForm } from "../referee/calls.js";
import { batchOf, filledIn } from "./draft.js";
import { fighterEditor } from "./fighter.js";
import { preparedOdds } from "./odds.js";
import { openPaper } from "./paper.js";
import { addPeople } from "./people.js";
import { addPlaces, placeEditor } from "./places.js";
import { Followed } from "./renaming.js";
import { settings } from "./settings.js";
import { latest, onTheShelf } from "./stage.js";
import { tabs } from "./tabs.js";

/**
 * @import { FighterView, PlaceView, Prepared } from "api"
 * @import { InScene } from "../fight/view.js"
 * @import { Hands } from "../map/map.js"
 * @import { Editable } from "./fighter.js"
 * @import { Stage } from "./stage.js"
 * @typedef {{ tab?: string, people?: Followed<Editable>[], place?: Followed<PlaceView> }} Picked
 */

const [PEOPLE, PLACES, SCENE] = ["Add people", "Add places", "The scene"];
const LOW_DOWN = 0.8;

/** @type {Picked} */
let picked = {};

const pickedNames = () => picked.people?.map(({ name }) => name) ?? [];

/** @param {Picked} now */
function pick(now, show = true) {
  picked = now;
  redraw();
  // On a narrow screen the form is below the cast, where a tap would seem to do nothing.
  const form = document.querySelector(".editor .details");
  if (show && form && form.getBoundingClientRect().top > innerHeight * LOW_DOWN)
    form.scrollIntoView({ block: "start" });
}

/** @type {(names: string[], show?: boolean) => void} */
const pickPeople = (names, show) => pick({ people: names.map((name) => new Followed(name)) }, show);

/**
 * @param {string} name
 * @param {() => unknown} back To the shelf.
 */
export function openEditor(name, back) {
  picked = { tab: PEOPLE };
  openDialog(`Preparing: ${name}`, () => editor(name, back), {
    lasting: true,
    size: "whole",
  });
}

/**
 * @param {string} name
 * @param {() => unknown} toTheShelf
 */
function editor(name, toTheShelf) {
  const back = button("Back to the shelf", toTheShelf);
  const { value: prepared, error, stale } = latest("shelf/scene", { name });
  if (!prepared)
    return h(
      "div.stack",
      h("p", { class: error ? "trouble" : "quiet" }, error ?? "Taking it down…"),
      h("div.row", back),
    );
  const stage = onTheShelf(name, prepared);
  const view = /** @type {InScene} */ (prepared.view);
  const { undo } = prepared;
  const takeBack = () => send({ do: "undo_shelved", name });
  return h(
    "div.editor",
    { class: picked.tab === PEOPLE && "adding" },
    h(
      "div.stack.layout",
      h(
        "div.row.entry",
        bySide(view.fighters).size > 1 ? preparedOdds(name) : h("p"),
        button("Undo", takeBack, {
          disabled: !undo,
          "aria-label": `Undo ${undo ?? ""}`,
          title: undo,
        }),
        button("Print", () => openPaper(name, () => openEditor(name, toTheShelf))),
        back,
      ),
      view.scene.places.length > 0 && h("div.picture", map(view, hands(stage), "prepared")),
      cast(stage),
      prepared.remarks.map((remark) => h("p.assumed", remark)),
      h("p.quiet", "Each change is saved as you make it."),
    ),
    h(
      "div.stack.details",
      tabs("What to change", [PEOPLE, PLACES, SCENE], picked.tab ?? "", (tab) => pick({ tab })),
      details(stage, prepared, stale),
    ),
  );
}

/**
 * @param {Stage} stage
 * @param {Prepared} prepared
 * @param {boolean} stale
 */
function details(stage, prepared, stale) {
  const { tab, place } = picked;
  if (tab === PEOPLE) return addPeople(stage);
  if (tab === PLACES) return addPlaces(stage);
  if (tab === SCENE) return settings(stage, stale);
  if (!place) return people(stage, prepared, stale);
  const addHere = () => {
    batchOf(stage).set("place", place.name);
    pick({ tab: PEOPLE });
  };
  return [
    h("div.row.spread", h("h3", place.name), button("Add people here", addHere)),
    placeEditor(stage, place, () => pick({ tab: PLACES }), stale),
  ];
}

/**
 * Of those whom the campaign keeps, a scene gives only the part that they play in it.
 * @param {Stage} stage
 * @param {Prepared} prepared
 * @param {boolean} stale
 */
function people(stage, { view, values, kept }, stale) {
  const forms = latest("forms", stage.query).value;
  const all = (picked.people ?? []).flatMap((followed) => {
    const card = view.fighters.find(({ name }) => name === followed.name);
    return followed.seen(card && { ...card, values: values[card.name] }) ?? [];
  });
  if (all.length === 0 || !forms) return h("p.quiet", "Tap someone, or a place, to change it.");
  const comeAsKept = all.filter(({ name }) => kept.includes(name));
  const fields = forms.sheet.filter(({ key }) =>
    comeAsKept.length > 0 ? [...forms.part, "note"].includes(key) : key !== "name",
  );
  const own = all.length === 1 && comeAsKept.length === 0;
  const takeOut = async () =>
    (await stage.send(
      ...pickedNames().map((fighter) => ({ do: /** @type {const} */ ("retire"), fighter })),
    )) && pick({ tab: PEOPLE });
  const followed = own ? picked.people?.[0] : undefined;
  return [
    h(
      "div.row.spread",
      h("h3", someNames(all.map(({ name }) => name))),
      !comeAsKept.some(({ player }) => player) && button("Take out of the scene", takeOut),
    ),
    comeAsKept.map(({ name, condition }) =>
      h("p.quiet", `${name} comes as the campaign then has them: now ${condition}.`),
    ),
    fighterEditor(stage, all, { fields, where: "shelf", stale, followed }),
    folded("Conditions", conditionForm(all, false, stage.send)),
    own &&
      h(
        "div.row",
        button("Keep as stock", () => keepAsStock(all[0])),
      ),
  ];
}

/** @param {Editable} fighter */
function keepAsStock({ name, side, values }) {
  const kind = name.replace(/ \d+$/, "");
  const sheet = { ...filledIn(values), name: kind, side: side === name ? kind : side };
  return send({ do: "keep_stock", fighters: [sheet] });
}

/**
 * @param {Stage} stage
 * @returns {Hands}
 */
function hands({ send }) {
  return {
    selected: new Set(pickedNames()),
    place: picked.place?.name,
    onfighter: (name) => pickPeople([name]),
    onplace: (name) => pick({ place: new Followed(name) }),
    movePlace: (name, at) => send({ do: "set_place", name, at }),
    putFighter: (fighter, to) =>
      "place" in to
        ? send({ do: "set_values", fighter, values: to })
        : tell("Everyone starts at a place. Drop them on one."),
  };
}

/** @param {Stage} stage */
function cast({ name: scene, view: { fighters } }) {
  const [classes, chosen] = [looks(fighters), pickedNames()];
  /** @type {(names: string[], label: string) => ReturnType<typeof h>} */
  const selector = (names, label) => {
    const checked = names.every((name) => chosen.includes(name));
    const others = chosen.filter((name) => !names.includes(name));
    const onchange = () => pickPeople(checked ? others : [...others, ...names], false);
    return h("input", { type: "checkbox", "aria-label": label, checked, onchange });
  };
  /** @param {string} name */
  const left = (name) =>
    !chosen.includes(name) && formOf(`${scene}: shelf: ${name}`).unsent.length > 0;
  /** @param {FighterView} fighter */
  const chip = (fighter) => {
    const { name, hp, gun, part, arrives, hidden } = fighter;
    const role = part === "arrives" ? `round ${arrives}` : part !== "fights" && part;
    const about = dotted(`${hp} hp`, part !== "bystander" && gun?.name, role, hidden && "hidden");
    const props = { class: classes(fighter)[0], "aria-pressed": String(chosen.includes(name)) };
    return h(
      "div.tick",
      { key: name, "data-mark": left(name) && "not saved" },
      selector([name], `Select ${name}`),
      button(
        [face(fighter), h("b", name), " ", h("small", about)],
        () => pickPeople([name]),
        props,
      ),
    );
  };
  const sides = [...bySide(fighters)].map(([side, members]) => {
    const names = members.map(({ name }) => name);
    return h(
      "div.prepared-side",
      { key: side },
      h("h3", h("label.tick", selector(names, `Select the side ${side}`), side)),
      h("div.chips-of-people", members.map(chip)),
    );
  });
  return sides.length > 0
    ? sides
    : h("p.quiet", "Nobody is in it yet. The party joins by itself, as it stands that night.");
}
