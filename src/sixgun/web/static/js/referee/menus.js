// Where the referee's dialogs and panels plug in. Each is a module of its own, named only here.

import { panel } from "../lib/controls.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { invitePlayers, manageCampaigns, showLog } from "./hosting.js";
import { editHouse } from "./house.js";
import { addPeople, clearDraft } from "./people.js";
import { nextScene, rest, settings } from "./scene.js";
import { openForScene } from "./view.js";

/**
 * @import { View } from "api"
 * @import { Refereeing } from "../fight/view.js"
 * @import { Child } from "../lib/dom.js"
 */

/**
 * The buttons along the top.
 * @type {{ label: string, open: () => unknown, when?: (view: View) => unknown }[]}
 */
export const MENUS = [
  {
    label: "Scene",
    open: () => openForScene("The scene", settings, { size: "narrow" }),
    when: ({ scene }) => scene?.begun && scene.phase !== "ended",
  },
  { label: "Players", open: invitePlayers },
  { label: "House rules", open: editHouse, when: ({ rules }) => rules },
  { label: "Log", open: showLog, when: ({ rules }) => rules },
  { label: "Campaigns", open: manageCampaigns },
];

/**
 * The whole page, while a campaign has no scene.
 * @type {(view: View) => Child}
 */
export const firstScene = nextScene;

/**
 * In the story's place, until the first shot.
 * @param {Refereeing} view
 */
export function beforeTheScene(view) {
  const adding = view.referee.street || view.fighters.length < 2;
  const { about } = view.referee.settings;
  return [
    Boolean(about) && h("p.lead", String(about)),
    adding && panel("Who is in it?", addPeople(view)),
    settings(view),
  ];
}

/**
 * In the map's place, once a scene has ended.
 * @param {Refereeing} view
 */
export const betweenScenes = (view) => [rest(view), nextScene(view)];

/**
 * The button under the cast.
 * @param {string} title
 */
export function openAddPeople(title) {
  clearDraft();
  openDialog(title, (view) => addPeople(view, closeDialog));
}

/** Another scene or campaign is now on the screen. */
export const onNewScene = clearDraft;
