// Where the referee's dialogs and panels plug in. Each is a module of its own, named only here.

import { openCampaigns } from "../hosting/campaigns.js";
import { openPlayers } from "../hosting/players.js";
import { panel } from "../lib/controls.js";
import { closeDialog, dialogIsOpen, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { openHouse } from "../prep/house.js";
import { nextScene } from "../prep/next-scene.js";
import { hasParty, openParty, whoIsHere } from "../prep/party.js";
import { addPeople } from "../prep/people.js";
import { openPrepare } from "../prep/prepare.js";
import { rest } from "../prep/rest.js";
import { settings } from "../prep/settings.js";
import { inPlay } from "../prep/stage.js";
import { openLastTime, rewording } from "./last-time.js";
import { openLog } from "./log.js";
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
    open: () => openForScene("The scene", (view) => settings(inPlay(view)), { size: "narrow" }),
    when: ({ scene }) => scene?.begun && scene.phase !== "ended",
  },
  { label: "Prepare", open: () => openPrepare() },
  { label: "Party", open: openParty, when: hasParty },
  {
    label: "Last time",
    open: openLastTime,
    when: ({ recaps, scene }) =>
      recaps.length && (!scene?.begun || scene.phase === "ended" || scene.stage === "calm"),
  },
  { label: "Players", open: openPlayers },
  { label: "House rules", open: openHouse, when: ({ rules }) => rules },
  { label: "Log", open: openLog, when: ({ rules }) => rules },
  { label: "Campaigns", open: openCampaigns },
];

/**
 * In the story's place, until the first shot.
 * @param {Refereeing} view
 */
export function beforeTheScene(view) {
  // A dialog may be showing the same pasted text, for another scene.
  const adding = (view.referee.street || view.fighters.length < 2) && !dialogIsOpen();
  const { about } = view.referee.settings;
  return [
    Boolean(about) && h("p.lead", String(about)),
    hasParty(view) && panel("Who is here?", whoIsHere(view)),
    adding && panel("Who is in it?", addPeople(inPlay(view))),
    panel("The scene", settings(inPlay(view))),
  ];
}

/**
 * In the map's place, once a scene has ended.
 * @param {Refereeing} view
 */
export function betweenScenes(view) {
  const recap = view.recaps.find(({ scene }) => scene === view.scene.number);
  return [
    rest(view),
    hasParty(view) && panel("Who rides on?", whoIsHere(view)),
    nextScene(view),
    recap && panel("The recap", rewording(recap)),
  ];
}

/**
 * The button under the cast.
 * @param {string} title
 */
export function openAddPeople(title) {
  openDialog(title, (view) => addPeople(inPlay(view), closeDialog));
}
