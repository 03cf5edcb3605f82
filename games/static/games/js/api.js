/** Requests to the JSON API, on the session cookie. */

import { carryOver } from "./carry-over.js";
import { gettext } from "./language.js";

class ApiError extends Error {
  /**
   * @param {number} status 0 if the server could not be reached
   * @param {string} code
   * @param {string} message a sentence to show
   */
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** Signing in on another tab changes the cookie, so it comes before the page's own token. */
function csrfToken() {
  return (
    document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ??
    document.querySelector('meta[name="csrf-token"]').content
  );
}

/** @type {Map<string, string>} by request: the key of a try that may or may not have taken effect */
const unanswered = new Map();
/** @type {Map<string, string>} by key: the tries that are under way */
const underWay = new Map();

/** These make a table, a party or a guest, which a reloaded page would not find by itself. */
const MAKES_SOMETHING = /^\["POST","\/api\/[\w-]+\/"/;
const RELOAD_MS = 5 * 60_000;

/** Whoever gets no answer is as likely to reload and press again as just to press again. */
function keepKeysOverReload() {
  const earlier = carryOver("unanswered", () => {
    const tries = [...unanswered, ...[...underWay].map(([key, request]) => [request, key])];
    const keys = tries.filter(([request]) => MAKES_SOMETHING.test(request));
    return keys.length ? { keys, page: location.pathname, at: Date.now() } : undefined;
  });
  if (earlier?.page !== location.pathname || Date.now() - earlier.at > RELOAD_MS) return;
  for (const [request, key] of earlier.keys) unanswered.set(request, key);
}

if (globalThis.location) keepKeysOverReload();

/** Not `crypto.randomUUID`, which a page served over plain HTTP lacks. */
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function offline() {
  return new ApiError(0, "offline", gettext("We can't reach the server. Check your connection and try again."));
}

/** @param {Response} response @returns {Promise<ApiError>} */
async function errorIn(response) {
  const body = await response.json().catch(() => ({}));
  const message = body.detail ?? Object.values(body).flat().join(" ");
  return new ApiError(
    response.status,
    body.code ?? `http_${response.status}`,
    message || gettext("The server could not do that just now. Please try again."),
  );
}

/**
 * @param {string} method
 * @param {string} url
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<Response>} a successful one
 * @throws {ApiError}
 */
export async function send(method, url, body, signal, headers) {
  const response = await fetch(url, {
    method,
    signal,
    mode: "same-origin",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken(), ...headers },
    body: JSON.stringify(body),
  }).catch(() => {
    throw offline();
  });
  if (!response.ok) throw await errorIn(response);
  return response;
}

/**
 * As `send`, for answers in JSON. A POST that is tried again after it got no clear answer carries
 * the same `Idempotency-Key`, so that it takes effect once.
 * @param {string} method @param {string} url @param {object} [body]
 * @returns {Promise<any>} the answer, or null if it has no content
 */
export async function api(method, url, body) {
  const request = JSON.stringify([method, url, body]);
  const key = unanswered.get(request) ?? newKey();
  unanswered.delete(request);
  underWay.set(key, request);
  try {
    const response = await send(method, url, body, undefined, method === "POST" && { "Idempotency-Key": key });
    return response.status === 204 ? null : await response.json().catch(() => Promise.reject(offline()));
  } catch (error) {
    if (error.status === 0 || error.status === 429 || error.status >= 500) unanswered.set(request, key);
    throw error;
  } finally {
    underWay.delete(key);
  }
}
