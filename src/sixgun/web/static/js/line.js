// The line to the table: requests, and a socket that brings each new view and mends itself.

const TOKEN_REFUSED = 4401;
const BUSY = 429;
const PING_EVERY = 10_000;
const UNREACHABLE = "The table cannot be reached. Is Sixgun still running?";

class Trouble extends Error {
  constructor(message, mayPass) {
    super(message);
    this.mayPass = mayPass;
  }
}

export class Line {
  constructor(token, { onview, onstate }) {
    Object.assign(this, { token, onview, onstate, failures: 0 });
    this.connect();
    setInterval(() => this.ping(), PING_EVERY);
    // A phone that was locked may hold a socket that is dead without knowing it.
    document.addEventListener("visibilitychange", () => document.hidden || this.connect());
    addEventListener("online", () => this.connect());
  }

  use(token) {
    this.token = token;
    this.connect();
  }

  connect() {
    clearTimeout(this.retry);
    if (this.socket) hangUp(this.socket);
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/live`);
    let first = true;
    Object.assign(this, { socket, answered: true });
    socket.onopen = () => socket.send(this.token);
    socket.onmessage = ({ data }) => {
      Object.assign(this, { failures: 0, answered: true });
      if (data === "pong") return;
      this.onview(JSON.parse(data), { live: !first });
      first = false;
    };
    socket.onclose = ({ code }) => {
      this.onstate(code === TOKEN_REFUSED ? "refused" : "lost");
      // A refused link is tried again too: it works when its campaign is opened again.
      this.retry = setTimeout(() => this.connect(), Math.min(3000, 250 * 2 ** this.failures++));
    };
  }

  ping() {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    if (!this.answered) {
      this.onstate("lost");
      this.connect();
      return;
    }
    this.answered = false;
    this.socket.send("ping");
  }

  /** Gives the answer as JSON, text or a blob, and throws the table's own words if it refuses. */
  async ask(path, { method = "GET", json, body, query, token = this.token } = {}) {
    const headers = { Authorization: `Bearer ${token}` };
    if (json) headers["Content-Type"] = "application/json";
    const url = `/api/${path}${query ? `?${new URLSearchParams(query)}` : ""}`;
    const response = await fetch(url, {
      method,
      headers,
      body: json ? JSON.stringify(json) : body,
    }).catch(() => Promise.reject(new Trouble(UNREACHABLE, true)));
    const type = response.headers.get("content-type") ?? "";
    const read = type.includes("json") ? "json" : type.startsWith("text") ? "text" : "blob";
    const answer = await response[read]();
    if (response.ok) return answer;
    throw new Trouble(answer.detail ?? UNREACHABLE, response.status === BUSY || !answer.detail);
  }
}

function hangUp(socket) {
  socket.onclose = socket.onmessage = null;
  if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
  else socket.close();
}

/** Names a command, so that the table counts it once however often it arrives. */
export function newTap() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
