// The referee's dialog for her campaigns: starting, opening, renaming, deleting and carrying them.

import { get, ifTaken, post, redraw, tell } from "../lib/app.js";
import { button, filePicker, folded, saveAs, submit } from "../lib/controls.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { focusOn, h } from "../lib/dom.js";
import { fetched } from "../lib/fetched.js";
import { formOf } from "../lib/form.js";
import { dotted } from "../lib/words.js";
import { yourLink } from "./link.js";

/**
 * @import { SavedCampaign, View } from "api"
 * @import { Asked, Route } from "../lib/requests.js"
 * @typedef {{ name: string, to: "rename" | "delete" }} Wish
 */

const NAME_BOX = { maxlength: 50, class: "long" };
const SECONDS = { opening: 120, carrying: 3600 };
const OWN_LINKS = "Each campaign has its own seats and code. In another, the players join again.";
const OLD_PICTURES =
  "Pictures that the open campaign no longer uses are kept for Undo. Once they are cleared out, Undo cannot bring them back.";

let changes = 0;
/** @type {Wish | null} */
let wish = null;

export function openCampaigns() {
  changes++;
  wish = null;
  openDialog("Campaigns", content, { lasting: true });
}

/** @param {View} view Another tab may rename the open campaign, or open another. */
function content({ referee }) {
  const { value = [], error } = fetched("referee/campaigns", `${changes}/${referee?.campaign}`);
  /** @param {File} body */
  const restore = (body) =>
    moveTo("referee/campaigns/upload", {
      body,
      query: { name: body.name },
      seconds: SECONDS.carrying,
    });
  const form = formOf("new campaign", {
    start: { name: "" },
    save: (json) => moveTo("referee/campaigns", { json }),
  });
  return [
    error && h("p.trouble", error),
    h("ul.listed.campaigns", value.map(campaign)),
    h("p.quiet", OWN_LINKS),
    form.draw(
      { class: "row part" },
      form.box({ key: "name", label: "A new campaign's name" }, NAME_BOX),
      submit("Start it", { class: "primary" }),
    ),
    filePicker("Open a downloaded campaign", restore),
    folded("Short of room?", [
      h("p", OLD_PICTURES),
      button("Clear out old pictures", () => change("referee/campaigns/clear-pictures", undefined)),
    ]),
    yourLink(),
  ];
}

/** @param {SavedCampaign} saved */
function campaign(saved) {
  const { name, open, size, file } = saved;
  if (wish?.name === name) return wish.to === "rename" ? renaming(name) : deleting(saved);
  /** @type {(words: string, act: () => unknown) => import("../lib/dom.js").Child} */
  const action = (words, act) => button(words, act, { "aria-label": `${words} ${name}` });
  return h(
    "li",
    { key: name },
    h("p", h("b", name), open && h("span.badge.yours", "open"), h("small", about(size, file))),
    !open &&
      action("Open", () =>
        moveTo("referee/campaigns/switch", { json: { name }, seconds: SECONDS.opening }),
      ),
    open && size > 0 && button("Download", () => download(saved)),
    action("Rename", () => ask({ name, to: "rename" })),
    !open && action("Delete", () => ask({ name, to: "delete" })),
  );
}

/**
 * @param {number} size
 * @param {string | null} file
 */
function about(size, file) {
  const kilobytes = Math.ceil(size / 1024);
  const weight = kilobytes < 1000 ? `${kilobytes} KB` : `${(kilobytes / 1024).toFixed(1)} MB`;
  return dotted(size > 0 ? weight : "Empty", file);
}

/** @param {Wish | null} next */
function ask(next) {
  wish = next;
  redraw();
  focusOn(next ? ".campaigns .asking input, .campaigns .asking > button:last-child" : "dialog");
}

/** @param {string} name */
function renaming(name) {
  const form = formOf(`new name for ${name}`, {
    stored: { to: name },
    save: ({ to }) => change("referee/campaigns/rename", { name, to }),
  });
  const created = (/** @type {Element} */ box) => Object(box).select();
  const cancel = () => {
    form.discard();
    ask(null);
  };
  return h(
    "li.asking",
    { key: name },
    form.draw(
      { class: "row long" },
      form.box({ key: "to", label: `A new name for ${name}` }, { ...NAME_BOX, created }),
      submit("Rename it", { class: "primary" }),
      button("Cancel", cancel),
    ),
  );
}

/** @param {SavedCampaign} saved */
function deleting(saved) {
  const { name, size } = saved;
  return h(
    "li.asking",
    { key: name },
    h("p", { role: "alert" }, `Delete ${name} for good? This cannot be undone.`),
    size > 0 && button("Download it first", () => download(saved)),
    button("Delete it", () => change("referee/campaigns/delete", { name }), { class: "grave" }),
    button("Keep it", () => ask(null)), // last, under the finger that pressed Delete
  );
}

/**
 * @template {Route<"POST">} R
 * @param {R} path
 * @param {Asked<"POST", R>["json"]} json
 */
async function change(path, json) {
  if (!(await post(path, { json, seconds: SECONDS.opening }))) return false;
  changes++;
  ask(null);
  return true;
}

/**
 * @template {Route<"POST">} R
 * @param {R} path
 * @param {Asked<"POST", R>} asked
 */
const moveTo = (path, asked) => ifTaken(post(path, asked), closeDialog);

/** @param {SavedCampaign} saved */
async function download({ name, download_as }) {
  tell(`Fetching ${name}…`);
  const file = await get("referee/campaigns/download", {
    query: { name },
    seconds: SECONDS.opening,
  });
  if (!(file instanceof Blob)) return;
  saveAs(download_as, file);
  tell(null);
}
