// Requests to the table. Each has a time limit, so none can leave a page waiting for ever.

/**
 * The routes, and what each takes and gives, are those of the table's own OpenAPI.
 * @import { paths } from "api"
 * @typedef {"GET" | "POST" | "DELETE"} Method
 */
/**
 * @template {Method} M
 * @typedef {string & keyof {
 *   [P in keyof paths as P extends `/api/${infer R}`
 *     ? (paths[P][Lowercase<M>] extends object ? R : never) : never]: 0
 * }} Route Below /api/.
 */
/**
 * @template {Method} M
 * @template R
 * @typedef {paths[`/api/${R & string}` & keyof paths][Lowercase<M>]} Operation
 */
/**
 * @template {Method} M
 * @template R
 * @typedef {Omit<Request, "method" | "json" | "query"> & {
 *   method?: M,
 *   json?: Operation<M, R> extends { requestBody?: { content: { "application/json": infer J } } }
 *     ? J : never,
 *   query?: Operation<M, R> extends { parameters: { query?: infer Q } } ? Q : never,
 * }} Asked
 */
/**
 * @template {Method} M
 * @template R
 * @typedef {Operation<M, R> extends { responses: { 200: { content: infer C } } }
 *   ? C[keyof C] : unknown} Answer
 */

/**
 * @typedef {object} Request
 * @property {string} [method]
 * @property {unknown} [json]
 * @property {BodyInit} [body] A file, or text.
 * @property {unknown} [query]
 * @property {string} [token]
 * @property {string} [campaign] The table refuses it if another has been opened since.
 * @property {number} [seconds] How long to wait for the answer, if it is known to be slow.
 */

const BUSY = 429;
const UNREACHABLE = "The table cannot be reached. Is Sixgun still running?";
const BETWEEN_TRIES = 400;
const SECONDS = { usual: 10, upload: 300, eachTry: [3, 6, 30] };

/** A request that failed, in words for the user. With no answer, its `status` is 0. */
export class RequestError extends Error {
  constructor(message = UNREACHABLE, status = 0) {
    super(message);
    this.status = status;
    this.mayPass = status === 0 || status === BUSY;
  }
}

/** Names a command, so that the table counts it once however often it arrives. */
export const newTap = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Gives the answer as JSON, text or a blob, and throws the table's own words if it refuses.
 * A request that has a `tap` is safe to send again, and so is given less time and more tries.
 * @param {string} path Below /api/.
 * @param {Request} asked
 * @returns {Promise<any>} `ask` knows its type.
 */
export async function request(path, asked) {
  const usual = asked.body instanceof Blob ? SECONDS.upload : SECONDS.usual;
  const tries = Object(asked.json).tap ? SECONDS.eachTry : [asked.seconds ?? usual];
  for (const [nth, seconds] of tries.entries()) {
    if (nth > 0) await new Promise((resolve) => setTimeout(resolve, BETWEEN_TRIES));
    try {
      return await attempt(path, asked, seconds);
    } catch (error) {
      if (!(error instanceof RequestError && error.status === 0)) throw error;
    }
  }
  throw new RequestError();
}

/**
 * @param {string} path
 * @param {Request} asked
 * @param {number} seconds
 */
async function attempt(path, asked, seconds) {
  const { method = "GET", json, body, query, token, campaign } = asked;
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (campaign) headers.set("Sixgun-Campaign", campaign);
  if (json) headers.set("Content-Type", "application/json");
  const search = new URLSearchParams(Object(query));
  const url = `/api/${path}${String(search) && `?${search}`}`;
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), 1000 * seconds);
  const sent = { method, headers, body: json ? JSON.stringify(json) : body, signal: limit.signal };
  try {
    const response = await fetch(url, sent);
    const type = response.headers.get("content-type") ?? "";
    const kind = type.includes("json") ? "json" : type.startsWith("text") ? "text" : "blob";
    if (kind === "blob") clearTimeout(timer); // a download takes as long as it takes
    const answer = await response[kind]();
    if (response.ok) return answer;
    // An error with no `detail` comes from a proxy, not from the table.
    throw answer.detail ? new RequestError(answer.detail, response.status) : new RequestError();
  } catch (error) {
    throw error instanceof RequestError ? error : new RequestError();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * On a club's server a token begins with its table's name. Under `sixgun serve` there is none.
 * @param {string} token
 */
export const tableOf = (token) => token.slice(0, Math.max(0, token.indexOf(".")));
