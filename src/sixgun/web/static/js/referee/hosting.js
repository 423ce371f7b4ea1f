// The dialogs that are about the table and not the fight: players, campaigns and the log.

import { get, post, redraw, send, tell } from "../lib/app.js";
import {
  button,
  filePicker,
  form,
  input,
  labelled,
  part,
  saveAs,
  submit,
  tick,
} from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { fetched } from "../lib/fetched.js";

export const invitePlayers = () =>
  openDialog("Players", (view) => [phones(view), seats(view), secrecy(view)]);

function phones({ referee }) {
  const invitation = fetched("referee/invitation", referee.phones).value;
  if (!invitation) return null;
  const letIn = (on) => () => post("referee/phones", { json: { let_in: on } });
  const [first, ...others] = invitation.phones;
  return h(
    "section",
    first
      ? code(first)
      : h("p", "Only this computer can reach the table now. Phones need to be on the same Wi-Fi."),
    others.length > 0 &&
      h("details", h("summary", "If that does not open, try another address"), others.map(code)),
    h(
      "div.row",
      invitation.lan
        ? button("Shut phones out", letIn(false))
        : button("Let phones in", letIn(true), { class: !first && "primary" }),
      link(invitation.here.screen, "Open the shared screen"),
      link(invitation.here.players, "Open a player's page"),
    ),
  );
}

const link = (href, text) => h("a", { href, target: "_blank", rel: "noreferrer" }, text ?? href);

function code({ qr, players, screen }) {
  const lines = ["Players scan this, or open:", link(players), "For a TV:", link(screen)];
  return h(
    "div.invitation",
    h("img", { src: qr, alt: "QR code of the players' link" }),
    h(
      "div",
      lines.map((line) => h("p", line)),
    ),
  );
}

function seats({ fighters, referee }) {
  const everyone = [...fighters, ...(referee.offstage ?? [])];
  const gone = referee.seated.filter((name) => !everyone.some((each) => each.name === name));
  const mark = (fighter) => (player) => send({ do: "set_values", fighter, values: { player } });
  const free = (name) =>
    referee.seated.includes(name) &&
    button("Free the seat", () => post("referee/seats/free", { json: { name } }), {
      "aria-label": `Free the seat of ${name}`,
    });
  return part(
    "Whom do the players play?",
    everyone.length === 0 &&
      h("p.quiet", "Set a scene first, and its fighters will be listed here."),
    h(
      "ul.seats",
      everyone.map(({ name, player }) =>
        h("li", { key: name }, tick(name, player, mark(name)), free(name)),
      ),
      gone.map((name) => h("li", { key: name }, h("span.quiet", `${name} (gone)`), free(name))),
    ),
  );
}

function secrecy({ referee }) {
  return part(
    "Who sees what",
    tick("Show players the NPCs' numbers", referee.npc_numbers, (on) =>
      send({ do: "set_secrecy", npc_numbers: on }),
    ),
    tick("Hide players' sealed targets from me", referee.blind, (on) =>
      send({ do: "set_secrecy", blind: on }),
    ),
  );
}

export function manageCampaigns() {
  const opened = Date.now();
  const restore = (body) => moveTo("/upload", { body, query: { name: body.name } });
  const ownLinks = "Each campaign has its own seats and links. In another, the players scan again.";
  openDialog("Campaigns", () => [
    h("ul.campaigns", fetched("referee/campaigns", opened).value?.map(campaign)),
    h("p.quiet", ownLinks),
    form(
      { class: "row part", onsubmit: ({ name }) => moveTo("", { json: { name } }) },
      labelled("A new campaign's name", input({ name: "name", maxlength: 50 }), { class: "long" }),
      submit("Start it", { class: "primary" }),
    ),
    filePicker("Open a downloaded campaign", restore),
  ]);
}

function campaign({ name, file, open }) {
  const switchTo = () => moveTo("/switch", { json: { name } });
  return h(
    "li",
    { key: name },
    h("p", h("b", name), h("small", file)),
    open
      ? button("Download", () => download(name))
      : button("Open", switchTo, { "aria-label": `Open ${name}` }),
  );
}

async function moveTo(path, request) {
  if (await post(`referee/campaigns${path}`, request)) closeDialog();
}

async function download(name) {
  const file = await get("referee/campaigns/download");
  if (file) saveAs(`${name}.sixgun`, file);
}

export function showLog() {
  const placeholder = "Nothing has happened yet.";
  let players = false;
  const copy = async () => {
    const box = document.querySelector("dialog textarea");
    box.select();
    const copied = await navigator.clipboard?.writeText(box.value).then(
      () => true,
      () => false,
    );
    tell(copied ? "Copied." : "The log is selected: copy it with your keyboard or menu.");
  };
  const choose = (on) => {
    players = on;
    redraw();
  };
  openDialog("The log", ({ referee }) => {
    const text = fetched("log", referee.step, { players }).value ?? "";
    return [
      tick("Only what the players may see", players, choose),
      labelled(
        "As Markdown",
        h("textarea.log", { readonly: true, rows: 14, value: text, placeholder }),
      ),
      h(
        "div.row",
        button("Copy", copy, { class: "primary" }),
        button("Download", () => saveAs(`${referee.campaign}.md`, text)),
      ),
    ];
  });
}
