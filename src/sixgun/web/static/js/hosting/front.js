// The front page: join a table by its code, start one, or go back to one's own.

import { sheetsLoaded } from "../fight/art.js";
import { poster } from "../fight/poster.js";
import { button, form, input, labelled, panel, submit } from "../lib/controls.js";
import { focusOn, h, render } from "../lib/dom.js";
import { RequestError, request, tableOf } from "../lib/requests.js";
import { keyAsFile, linkToCopy } from "./copying.js";
import { forgetTable, rememberedTables, rememberTable } from "./remembered.js";

/** @import { Remembered } from "./remembered.js" */

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
/** Who may start a table: "nobody", "anyone" or "with a password". */
const starting = root.dataset.starting;

const state = {
  /** What each part of the page last had to say. */
  said: /** @type {Record<string, string>} */ ({}),
  asking: false,
  newLink: "",
  forgetting: "",
};

/** @param {Partial<typeof state>} changes */
function update(changes) {
  Object.assign(state, changes);
  const parts = state.newLink ? yourKey() : [yourTables(), joining(), startingOne()];
  render(root, h("main.front", h("header", h("h1.unseen", "Sixgun"), poster()), parts));
}

/**
 * Gives the answer, or shows the refusal in the part that asked.
 * @param {"join" | "tables"} path
 * @param {Record<string, unknown>} json
 */
async function post(path, json) {
  if (state.asking) return undefined;
  update({ asking: true, said: {} });
  try {
    return /** @type {Record<string, string>} */ (await request(path, { method: "POST", json }));
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    update({ said: { [path]: error.message } });
    return undefined;
  } finally {
    update({ asking: false });
  }
}

/** @param {string} part */
const trouble = (part) => h("p.trouble", { role: "alert" }, state.said[part]);

/** @param {string} id */
const typedIn = (id) => /** @type {HTMLInputElement?} */ (document.getElementById(id))?.value ?? "";

/** @param {"player" | "screen"} as */
async function join(as) {
  const code = typedIn("code");
  if (!code.trim()) {
    update({ said: { join: "Type the code first. The referee has it, under Players." } });
    return focusOn("#code");
  }
  const joined = await post("join", { code, as });
  if (joined?.link) location.assign(joined.link);
}

function joining() {
  const typing = { autocapitalize: "characters", autocorrect: "off", spellcheck: "false" };
  return panel(
    "Join a table",
    form(
      { onsubmit: () => join("player") },
      labelled("The table's code", input({ id: "code", class: "code", maxlength: 20, ...typing })),
      trouble("join"),
      h(
        "div.row.even",
        submit("Take a seat", { class: "primary" }),
        button("Be the shared screen", () => join("screen")),
      ),
    ),
  );
}

async function startTable() {
  const newLink = (await post("tables", { password: typedIn("password") }))?.referee_link;
  if (!newLink) return;
  rememberTable(new URL(newLink).hash.slice(1), "My campaign");
  update({ newLink });
  focusOn(".front a.button");
}

function startingOne() {
  if (starting === "nobody") {
    const where = "Referee: your link is in the window where you started Sixgun.";
    return rememberedTables().length === 0 && h("p.quiet.aside", where);
  }
  const password = input({ id: "password", type: "password", autocomplete: "current-password" });
  return panel(
    "Referee a table",
    form(
      { onsubmit: startTable },
      starting !== "anyone" && labelled("The host's password", password),
      trouble("tables"),
      submit("Start a table"),
    ),
  );
}

function yourKey() {
  return panel(
    "Your table is ready",
    h("p", h("b", "This link is your only key."), " There are no accounts here."),
    h("p", "Keep it somewhere safe, and show it to nobody: whoever has it is the referee."),
    linkToCopy("link", "Your link", state.newLink, (copy) => update({ said: { copy } })),
    h("p.quiet", { role: "status" }, state.said.copy ?? "This browser will remember it for now."),
    keyAsFile(state.newLink),
    h("a.button.primary", { href: state.newLink }, "Open my table"),
  );
}

function yourTables() {
  const tables = rememberedTables();
  return tables.length > 0 && panel("Your tables", h("ul.listed", tables.map(yourTable)));
}

/** @param {Remembered} table */
function yourTable({ token, campaign }) {
  const name = tableOf(token);
  const forget = () => {
    forgetTable(token);
    update({ forgetting: "" });
  };
  if (state.forgetting === token) {
    return h(
      "li.asking",
      { key: token },
      h("p", { role: "alert" }, `Forget ${campaign} here? Only its link will open it again.`),
      button("Forget it", forget, { class: "grave" }),
      button("Keep it", () => update({ forgetting: "" })),
    );
  }
  return h(
    "li",
    { key: token },
    h("p", h("a", { href: `/referee#${token}` }, campaign), name && h("small", `Table ${name}`)),
    button("Forget", () => update({ forgetting: token }), {
      class: "quiet",
      "aria-label": `Forget ${campaign}`,
    }),
  );
}

update({});
sheetsLoaded.then(() => update({}));
