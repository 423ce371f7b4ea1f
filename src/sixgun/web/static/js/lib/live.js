// Keeps a page's view current: by a socket that mends itself, or by asking where no socket opens.

import { applyChanges } from "./changes.js";
import { RequestError, request } from "./requests.js";

/**
 * @import { View } from "api"
 * @typedef {object} Listener
 * @property {(view: View, fresh: boolean) => void} onview `fresh` unless the page is catching up.
 * @property {(state: "lost" | "refused", why?: string) => void} ontrouble
 */

const TOKEN_REFUSED = 4401;
const UNAUTHORISED = 401;
const SILENCE = 4000; // a socket that has said nothing for this long is pinged, and then dropped
const AFTER_A_CHANGE = 700; // the same, when a push is due
const POLL_EVERY = 1500;
const LONGEST_PAUSE = 3000;

export class Live {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {unknown} */
  #pushed = null;
  #pushing = false;
  #caughtUp = false;
  #failures = 0;
  #polled = "";
  #polls = 0;
  #timers = { socket: 0, poll: 0 };
  #listener;

  /**
   * @param {string} token
   * @param {Listener} listener
   */
  constructor(token, listener) {
    this.token = token;
    this.#listener = listener;
    this.#connect();
    // A phone that was locked may hold a socket that is dead without knowing it.
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect());
    addEventListener("online", () => this.#connect());
  }

  /** @param {string} token */
  use(token) {
    this.token = token;
    this.#stopPolling();
    this.#connect();
  }

  /**
   * After a change, a page need not wait for its next turn to ask, or to doubt a silent socket.
   * @param {boolean} heard Whether a view has come since the change was sent.
   */
  refresh(heard) {
    if (this.#timers.poll) this.#poll();
    else if (this.#pushing && !heard) this.#doubt(AFTER_A_CHANGE, 2 * AFTER_A_CHANGE);
  }

  /**
   * @param {number} beforePing
   * @param {number} forPong
   */
  #doubt(beforePing, forPong) {
    this.#after(beforePing, () => {
      this.#socket?.send("ping");
      this.#after(forPong, () => this.#drop());
    });
  }

  #connect() {
    this.#hangUp();
    if (!this.#timers.poll) this.#caughtUp = false;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/live?changes=1`);
    this.#socket = socket;
    socket.onopen = () => socket.send(this.token);
    socket.onmessage = ({ data }) => this.#hear(data);
    socket.onclose = ({ code }) => this.#drop(code);
    this.#after(SILENCE, () => this.#drop());
  }

  /** @param {string} message */
  #hear(message) {
    this.#failures = 0;
    this.#pushing = true;
    this.#stopPolling();
    this.#doubt(SILENCE, SILENCE);
    if (message === "pong") return;
    this.#pushed = applyChanges(this.#pushed, JSON.parse(message));
    this.#show(/** @type {View} */ (this.#pushed));
  }

  /** @param {number} [code] */
  #drop(code) {
    const wasPushing = this.#pushing;
    this.#hangUp();
    // A refused link is tried again too: it works when its campaign is opened again.
    this.#after(Math.min(LONGEST_PAUSE, 250 * 2 ** this.#failures++), () => this.#connect());
    if (code === TOKEN_REFUSED) {
      this.#stopPolling();
      this.#listener.ontrouble("refused");
    } else if (wasPushing) this.#listener.ontrouble("lost");
    else if (!this.#timers.poll) this.#poll();
  }

  /** Chromium queues new sockets behind one that is still connecting, so that is closed too. */
  #hangUp() {
    this.#pushing = false;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket.close();
    this.#socket = null;
  }

  async #poll() {
    clearTimeout(this.#timers.poll);
    this.#timers.poll = -1;
    const mine = ++this.#polls;
    const asked = { token: this.token, query: { recent: 1 }, seconds: SILENCE / 1000 };
    const answer = await request("view", asked).catch((error) => error);
    if (mine !== this.#polls) return;
    this.#timers.poll = setTimeout(() => this.#poll(), POLL_EVERY);
    const before = this.#polled;
    this.#polled = answer instanceof RequestError ? "" : JSON.stringify(answer);
    if (answer instanceof RequestError) {
      this.#caughtUp = false;
      const state = answer.status === UNAUTHORISED ? "refused" : "lost";
      this.#listener.ontrouble(state, answer.status ? answer.message : undefined);
    } else if (this.#polled !== before) this.#show(/** @type {View} */ (answer));
  }

  #stopPolling() {
    clearTimeout(this.#timers.poll);
    this.#timers.poll = 0;
    this.#polls++;
    this.#polled = "";
  }

  /** @param {View} view */
  #show(view) {
    const fresh = this.#caughtUp;
    this.#caughtUp = true;
    this.#listener.onview(view, fresh);
  }

  /**
   * @param {number} delay
   * @param {() => void} act
   */
  #after(delay, act) {
    clearTimeout(this.#timers.socket);
    this.#timers.socket = setTimeout(act, delay);
  }
}
