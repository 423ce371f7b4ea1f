// The referee's dialog for letting players in, their seats, and what they may see.

import { everyoneIn } from "../fight/view.js";
import { post, redraw, send, tell } from "../lib/app.js";
import { button, folded, part, tick } from "../lib/controls.js";
import { askFirst, dialogIsOpen, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { fetched } from "../lib/fetched.js";
import { linkToCopy } from "./copying.js";

/**
 * @import { FighterView, Invitation, PhoneLinks, SeatLink, View } from "api"
 * @import { Fetched } from "../lib/fetched.js"
 */

// The computer may join another network while the code is on the screen.
const LOOK_EVERY = 4000;

let looks = 0;
let looking = 0;
/** @type {(SeatLink & { name: string }) | null} */
let given = null;

export function openPlayers() {
  given = null;
  openDialog("Players", (view) => [joining(), seats(view), secrecy(view)], { lasting: true });
  lookAgain();
}

function lookAgain() {
  clearTimeout(looking);
  looks++;
  redraw();
  if (dialogIsOpen()) looking = setTimeout(lookAgain, LOOK_EVERY);
}

function askToChange() {
  const anew = async () => {
    const done = await post("referee/invitation/new");
    if (!done) return;
    openPlayers();
    tell(done.notices.join("\n"));
  };
  const what = "The old code and links will stop working. Seated players keep their seats.";
  const more = "The shared screen, and anyone who waits to join, will need the new code.";
  askFirst("Change the code?", [what, more], { "Keep it": openPlayers, "Change it": anew });
}

function joining() {
  /** @type {Fetched<Invitation>} */
  const { value, error } = fetched("referee/invitation", looks);
  if (!value) return h("p.trouble", error);
  const { code, here, lan, phones } = value;
  const [first, ...others] = phones;
  const alone = "Only this computer can reach the table now. Phones need to be on the same Wi-Fi.";
  return h(
    "section",
    first ? invitation(first, code) : h("p", lan ? "This computer has left the network." : alone),
    others.length > 0 &&
      folded(
        "If that does not open, try another address",
        others.map((each) => invitation(each, code)),
      ),
    h(
      "div.row",
      lan !== null &&
        button(
          lan ? "Shut phones out" : "Let phones in",
          () => post("referee/phones", { json: { let_in: !lan } }).then(lookAgain),
          { class: !(lan || first) && "primary" },
        ),
      first && button("Change the code", askToChange),
      newTab(here.screen, "Open the shared screen"),
      newTab(here.players, "Open a player's page"),
    ),
  );
}

/**
 * A browser finds HTTPS by itself only on the usual port.
 * @param {string} address
 */
const toType = (address) => address.replace(/^http:\/\/|^https:\/\/(?!.*:\d+$)/, "");

/** @type {(href: string, words: string) => import("../lib/dom.js").Child} */
const newTab = (href, words) => h("a", { href, target: "_blank", rel: "noreferrer" }, words);

/**
 * @param {PhoneLinks} links
 * @param {string} code
 */
function invitation({ address, players, qr }, code) {
  const id = `link-${address.replace(/\W/g, "-")}`;
  return h(
    "div.joining",
    { key: address },
    h("img", { src: qr, alt: "QR code of the players' link" }),
    h(
      "div",
      h("p.quiet", "Players scan this. Or, on a phone or a TV, open"),
      h("p.address", toType(address)),
      h("p.quiet", "and type the code"),
      h("p.code", code),
      linkToCopy(id, "A link to send to players", players, tell),
    ),
  );
}

/** @param {View} view */
function seats(view) {
  const everyone = everyoneIn(view);
  const seated = view.referee?.seated ?? [];
  return part(
    "Whom do the players play?",
    everyone.length === 0 && h("p.quiet", "Set a scene, and its fighters will be listed here."),
    h(
      "ul.listed.columns",
      everyone.map((fighter) => seat(fighter, seated.includes(fighter.name))),
    ),
    given && seated.includes(given.name) && seatLink(given),
  );
}

/**
 * @param {FighterView} fighter
 * @param {boolean} seated
 */
function seat({ name, player, hidden, part }, seated) {
  const free = () => post("referee/seats/free", { json: { name } });
  const unseen = player && (hidden || part === "arrives");
  return h(
    "li",
    { key: name },
    tick(name, player, (on) => send({ do: "set_values", fighter: name, values: { player: on } })),
    seated
      ? button("Free the seat", free, { "aria-label": `Free the seat of ${name}` })
      : unseen &&
          button("Give the seat", () => give(name), { "aria-label": `Give the seat of ${name}` }),
  );
}

/** @param {string} name */
async function give(name) {
  /** @type {SeatLink | undefined} */
  const link = await post("referee/seats/give", { json: { name } });
  given = link ? { ...link, name } : null;
  redraw();
}

/** @param {SeatLink & { name: string }} seat */
function seatLink({ name, link, qr }) {
  /** @param {Element} element */
  const created = (element) => element.scrollIntoView({ block: "nearest" });
  return h(
    "div.joining",
    { key: link, created },
    h("img", { src: qr, alt: `QR code of the seat of ${name}` }),
    h(
      "div",
      h("p", `${name} is out of sight, and so in no list of seats. Show this to one player only.`),
      linkToCopy("seat-link", `The seat of ${name}`, link, tell),
    ),
  );
}

/** @param {View} view */
function secrecy({ referee }) {
  return part(
    "Who sees what",
    tick("Show players the NPCs' numbers", referee?.npc_numbers, (on) =>
      send({ do: "set_secrecy", npc_numbers: on }),
    ),
    tick("Hide players' sealed targets from me", referee?.blind, (on) =>
      send({ do: "set_secrecy", blind: on }),
    ),
  );
}
