// The party between fights: who is here, their dollars, and their levels.

import { isUnseen } from "../fight/view.js";
import { send } from "../lib/app.js";
import { button, folded, submit, tick } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { formOf } from "../lib/form.js";
import { dotted, listed, someNames } from "../lib/words.js";

/** @import { GameView, Member, PartyView } from "api" */

/** @param {number} dollars */
const money = (dollars) => `$${dollars.toLocaleString("en-US")}`;

/** @type {(members: Member[], here: boolean) => unknown} */
const setHere = (members, here) =>
  send({ do: "set_here", fighters: members.map(({ name }) => name), here });

export const openParty = () => openDialog("The party", theParty, { size: "narrow", lasting: true });

/** @param {GameView} view */
export const hasParty = ({ referee }) => Boolean(referee?.party?.members.length);

/** @param {GameView} view */
export function whoIsHere({ referee }) {
  const members = referee?.party?.members ?? [];
  const taken = members.filter((each) => each.maybe_taken);
  /** @param {Member} member */
  const box = (member) => {
    const about = dotted(member.guest && "not of the party", member.condition);
    const label = [member.name, " ", h("small.quiet", about)];
    const props = { key: member.name, "aria-label": `Here: ${member.name}` };
    return tick(label, member.here, (on) => setHere([member], on), props);
  };
  return [
    taken.length > 0 &&
      h(
        "div.row.entry",
        h("p.caution", `${someNames(taken.map(({ name }) => name))} may be in the enemy's hands.`),
        button("Leave them behind", () => setHere(taken, false)),
      ),
    h("div.who-is-here", members.map(box)),
    members.some(({ here, guest }) => !here && !guest) &&
      h("p.quiet", "Those who are away keep their wounds and seats, until you tick them again."),
  ];
}

/**
 * In the top bar, whenever the fallen can be searched and have something on them.
 * @param {GameView} view
 */
export function searchOffered(view) {
  const some = hasParty(view) && Object.keys(view.referee?.party?.purses ?? {}).length > 0;
  return some && button("Search the fallen", openParty, { class: "offers-waiting" });
}

/** @param {GameView} view */
function theParty(view) {
  const party = view.referee?.party;
  if (!party?.members.length) return h("p.quiet", "There are no player characters yet.");
  const { members, hit_die: hitDie } = party;
  return [
    sharing(party, view),
    h("h3", "Each one"),
    h("p.quiet", "Type +300 or -20 to give or take dollars."),
    h(
      "ul.shelf",
      members.map((each) =>
        h("li.party-member", { key: each.name }, purse(each), level(each, hitDie)),
      ),
    ),
    folded("Who is here?", whoIsHere(view)),
  ];
}

/** @param {Member} member */
function purse({ name, condition, dollars, level: now }) {
  const form = formOf(`dollars of ${name}`, {
    stored: { dollars: String(dollars) },
    eachBox: true,
    save: (_, values) => send({ do: "set_values", fighter: name, values }),
  });
  const props = { class: "short", "aria-label": `Dollars of ${name}`, onfocus: selectAll };
  return form.draw(
    {},
    h(
      "div.row.entry",
      h("p", h("b", name), h("small", dotted(now !== null && `level ${now}`, condition))),
      form.box({ key: "dollars", label: "Dollars" }, props),
    ),
  );
}

/** @param {{ target: HTMLInputElement }} event So that "+300" takes the place of the figure. */
const selectAll = ({ target }) => target.select();

/**
 * @param {Member} member
 * @param {number | null} hitDie
 */
function level({ name, level: now }, hitDie) {
  if (hitDie === null || now === null) return null;
  const form = formOf(`level of ${name}`, {
    start: { roll: "" },
    save: ({ roll }) =>
      send({ do: "gain_level", fighter: name, roll: roll.trim(), level: now + 1 }),
  });
  const props = { class: "short", placeholder: "roll it", "aria-label": `Hit Die of ${name}` };
  return form.draw(
    { class: "row" },
    form.box({ key: "roll", label: `Hit Die, d${hitDie}`, kind: "number", least: 1 }, props),
    submit("Gain a level", { "aria-label": `Gain a level: ${name}` }),
  );
}

/**
 * @param {PartyView} party
 * @param {GameView} view
 */
function sharing({ members, purses }, { scene, fighters }) {
  const [names, fallen] = [members.map(({ name }) => name), Object.keys(purses)];
  /** @type {(chosen: string[], all: string[]) => string[]} A draft may outlast those in it. */
  const still = (chosen, all) => all.filter((name) => chosen.includes(name));
  const here = members.filter((each) => each.here).map(({ name }) => name);
  // Everyone hears the sums, and would miss a purse or a share that was not told.
  const unseen = fighters.filter(isUnseen).map(({ name }) => name);
  const inSight = (/** @type {string[]} */ all) => all.filter((name) => !unseen.includes(name));
  const hidden = still(unseen, [...fallen, ...here]);
  const form = formOf("sharing out", {
    moment: scene?.number, // ticks that were left in an earlier scene are not for this one
    start: { dollars: "", among: inSight(here), searched: inSight(fallen) },
    save: ({ dollars, among, searched }) =>
      send({
        do: "share_dollars",
        fighters: still(among, names),
        dollars: dollars.trim().replace(/^\$|,(?=\d{3}\b)/g, "") || 0,
        taken_from: still(searched, fallen),
      }),
  });
  const found = still(form.values.searched, fallen).map((n) => `${money(purses[n])} from ${n}`);
  return form.draw(
    { class: "stack" },
    fallen.length > 0 && [
      form.box({ key: "searched", label: "Search", of: { kind: "word", words: fallen } }),
      h("p", listed(found)),
    ],
    form.box({ key: "among", label: "Share among", of: { kind: "word", words: names } }),
    hidden.length > 0 &&
      h("p.quiet", `Hidden: ${listed(hidden)}. If ticked, the players' sums will not add up.`),
    h(
      "div.row",
      form.box(
        { key: "dollars", label: found.length > 0 ? "And more dollars" : "Dollars to share" },
        { inputmode: "numeric" },
      ),
      submit("Share it out", { class: "primary", disabled: form.values.among.length === 0 }),
    ),
  );
}
