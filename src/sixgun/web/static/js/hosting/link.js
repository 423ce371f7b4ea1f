// The referee's own link: seeing it, and replacing it when someone else has.

import { currentToken, post, tell, useToken } from "../lib/app.js";
import { button, folded } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { newTap, tableOf } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";
import { keyAsFile, linkToCopy } from "./copying.js";
import { rememberedTables, rememberTable } from "./remembered.js";

/** @import { View } from "api" */

let remembered = "";

/** The token that this page was opened with: the link's, this tab's, or its address's table's. */
export function openingToken() {
  const given = location.hash.slice(1);
  if (given) return keepOutOfSight(given);
  const table = new URLSearchParams(location.search).get("table");
  const known = [
    history.state?.token,
    recall("referee"),
    ...rememberedTables().map((t) => t.token),
  ];
  return known.find((token) => token && (!table || tableOf(token) === table)) ?? "";
}

/**
 * The token leaves the address bar, where a shared screen or a photograph would give it away.
 * The table's name stays, so that a bookmark leads back to this table and no other.
 * @param {string} token
 */
function keepOutOfSight(token) {
  const table = tableOf(token) && `?${new URLSearchParams({ table: tableOf(token) })}`;
  const hash = remember("referee", token) ? "" : `#${token}`;
  history.replaceState({ token }, "", location.pathname + table + hash);
  return token;
}

/**
 * The front page lists each table by its open campaign.
 * @param {View} view
 */
export function rememberThisTable({ referee }) {
  const now = `${currentToken()} ${referee?.campaign}`;
  if (now === remembered) return;
  remembered = now;
  if (referee?.campaign) rememberTable(currentToken(), referee.campaign);
  if (tokenWith(recall(newKeyName()) ?? "") === currentToken()) remember(newKeyName(), null);
}

/** It is folded away, since the screen may be shared. */
export const yourLink = () =>
  folded(
    "Your link",
    theLink(),
    h(
      "div.row",
      button("Replace the link", replaceLink),
      h("span.quiet.long", "The old one stops working everywhere. Players keep their seats."),
    ),
  );

function theLink() {
  const table = tableOf(currentToken());
  const ifLost = table
    ? `If you lose it, ask the server's host for a new link to table ${table}.`
    : "Sixgun also prints it each time that it starts.";
  const link = `${location.origin}/referee#${currentToken()}`;
  return [
    h("p", h("b", "This link is your only key."), ` Whoever has it is the referee. ${ifLost}`),
    linkToCopy("own-link", "The referee's link", link, tell),
    table && keyAsFile(link),
  ];
}

/** The page makes the new key and keeps it, so that it is not lost with the table's answer. */
const newKeyName = () => `new key ${tableOf(currentToken())}`;

/** @param {string} key */
const tokenWith = (key) => [tableOf(currentToken()), key].filter(Boolean).join(".");

/** For a page that finds its link dead, having asked for a new one and heard nothing. */
export function linkAskedFor() {
  const key = recall(newKeyName());
  return (
    key && h("p", h("a", { href: `#${tokenWith(key)}` }, "Use the new link that you asked for"))
  );
}

async function replaceLink() {
  const key = recall(newKeyName()) ?? newTap();
  remember(newKeyName(), key);
  if (!(await post("referee/link/new", { json: { key } }))) return;
  const token = tokenWith(key);
  keepOutOfSight(token);
  useToken(token);
  openDialog("Your new link", theLink, { lasting: true });
}
