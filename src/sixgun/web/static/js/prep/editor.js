// A prepared scene: its map and its cast, beside the form of whatever is picked.

import { bySide, looks } from "../fight/view.js";
import { redraw, tell } from "../lib/app.js";
import { button } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { dotted } from "../lib/words.js";
import { map } from "../map/map.js";
import { draft } from "./draft.js";
import { fighterForm } from "./fighter.js";
import { forGood } from "./for-good.js";
import { preparedOdds } from "./odds.js";
import { openPaper } from "./paper.js";
import { addPeople } from "./people.js";
import { addPlaces, placeForm } from "./places.js";
import { openPrepare } from "./prepare.js";
import { called } from "./renaming.js";
import { settings } from "./settings.js";
import { holdsUnsaved, latest, onTheShelf } from "./stage.js";
import { tabs } from "./tabs.js";

/**
 * @import { FighterView, Prepared } from "api"
 * @import { InScene } from "../fight/view.js"
 * @import { Hands } from "../map/map.js"
 * @import { Stage } from "./stage.js"
 */

const [PEOPLE, PLACES, SCENE] = ["Add people", "Add places", "The scene"];
const LOW_DOWN = 0.8;

const picked = { tab: PEOPLE, fighter: "", place: "" };

/** @param {Partial<typeof picked>} one */
function pick(one) {
  Object.assign(picked, { tab: "", fighter: "", place: "" }, one);
  redraw();
  // On a narrow screen the form is below the cast, where a tap would seem to do nothing.
  const form = document.querySelector(".editor .details");
  if (form && form.getBoundingClientRect().top > innerHeight * LOW_DOWN)
    form.scrollIntoView({ block: "start" });
}

/** @param {string} name */
export function openEditor(name) {
  Object.assign(picked, { tab: PEOPLE, fighter: "", place: "" });
  openDialog(`Preparing: ${name}`, () => editor(name), {
    lasting: true,
    size: "whole",
    unsaved: holdsUnsaved,
  });
}

/** @param {string} name */
function editor(name) {
  const { value, error } = latest("shelf/scene", { name });
  const prepared = /** @type {Prepared | undefined} */ (value);
  const back = button("Back to the shelf", () => openPrepare());
  if (!prepared)
    return h(
      "div.stack",
      h("p", { class: error ? "trouble" : "quiet" }, error ?? "Taking it down…"),
      h("div.row", back),
    );
  const stage = onTheShelf(name, prepared.view);
  const view = /** @type {InScene} */ (prepared.view);
  return h(
    "div.editor",
    h(
      "div.stack.layout",
      h(
        "div.row.entry",
        bySide(view.fighters).size > 1 ? preparedOdds(name) : h("p"),
        button("Print", () => openPaper(name)),
        back,
      ),
      view.scene.places.length > 0 && h("div.picture", map(view, hands(stage), "prepared")),
      cast(view.fighters),
      prepared.remarks.map((remark) => h("p.assumed", remark)),
      h("p.quiet", "Each change is saved as you make it."),
    ),
    h(
      "div.stack.details",
      tabs("What to change", [PEOPLE, PLACES, SCENE], picked.tab, (tab) => pick({ tab })),
      details(stage, prepared),
    ),
  );
}

/**
 * @param {Stage} stage
 * @param {Prepared} prepared
 */
function details(stage, { view, kept }) {
  const fighter = called(view.fighters, picked.fighter);
  const place = called(view.scene?.places ?? [], picked.place);
  if (fighter) {
    const [name, { player }] = [picked.fighter, fighter];
    const comesAsKept = kept.includes(name);
    const takeOut = () => {
      pick({ tab: PEOPLE });
      return stage.send({ do: "retire", fighter: name });
    };
    return [
      h(
        "div.row.spread",
        h("h3", name),
        !(comesAsKept && player) &&
          forGood("Take out of the scene", `Yes, take ${name} out`, takeOut),
      ),
      fighterForm(stage, name, {
        comesAsKept,
        onrenamed: (from, to) => picked.fighter === from && pick({ fighter: to }),
      }),
    ];
  }
  if (place) {
    const addHere = () => {
      draft.part.place = place.name;
      pick({ tab: PEOPLE });
    };
    return [
      h("div.row.spread", h("h3", place.name), button("Add people here", addHere)),
      placeForm(
        stage,
        place,
        picked.place,
        (from, to) => picked.place === from && pick({ place: to }),
      ),
    ];
  }
  if (picked.tab === PLACES) return addPlaces(stage);
  if (picked.tab === SCENE) return settings(stage);
  return picked.tab === PEOPLE
    ? addPeople(stage)
    : h("p.quiet", "Tap someone, or a place, to change it.");
}

/**
 * @param {Stage} stage
 * @returns {Hands}
 */
function hands({ send }) {
  return {
    selected: new Set([picked.fighter]),
    place: picked.place,
    onfighter: (fighter) => pick({ fighter }),
    onplace: (place) => pick({ place }),
    movePlace: (name, at) => send({ do: "set_place", name, at }),
    putFighter: (fighter, to) =>
      "place" in to
        ? send({ do: "set_values", fighter, values: to })
        : tell("Everyone starts at a place. Drop them on one."),
  };
}

/** @param {FighterView[]} fighters */
function cast(fighters) {
  const classes = looks(fighters);
  /** @param {FighterView} fighter */
  const chip = (fighter) => {
    const { name, hp, gun, part, arrives, hidden } = fighter;
    const role = part === "arrives" ? `round ${arrives}` : part !== "fights" && part;
    const about = dotted(`${hp} hp`, part !== "bystander" && gun?.name, role, hidden && "hidden");
    const props = {
      key: name,
      class: classes(fighter)[0],
      "aria-pressed": String(picked.fighter === name),
    };
    return button([h("b", name), " ", h("small", about)], () => pick({ fighter: name }), props);
  };
  const sides = [...bySide(fighters)].map(([side, members]) =>
    h(
      "div.prepared-side",
      { key: side },
      h("h3", side),
      h("div.chips-of-people", members.map(chip)),
    ),
  );
  return sides.length > 0
    ? sides
    : h("p.quiet", "Nobody is in it yet. The party joins by itself, as it stands that night.");
}
