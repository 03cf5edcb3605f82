/** Requests to the JSON API, on the session cookie. */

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

/** @param {Response} response @returns {Promise<ApiError>} */
async function errorIn(response) {
  const body = await response.json().catch(() => ({}));
  const message = body.detail ?? Object.values(body).flat().join(" ");
  return new ApiError(
    response.status,
    body.code ?? `http_${response.status}`,
    message || "The server could not do that just now. Please try again.",
  );
}

/**
 * @param {string} method
 * @param {string} url
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>} a successful one
 * @throws {ApiError}
 */
export async function send(method, url, body, signal) {
  const response = await fetch(url, {
    method,
    signal,
    mode: "same-origin",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new ApiError(0, "offline", "We can't reach the server. Check your connection and try again.");
  });
  if (!response.ok) throw await errorIn(response);
  return response;
}

/**
 * As `send`, for answers in JSON.
 * @param {string} method @param {string} url @param {object} [body]
 * @returns {Promise<any>} the answer, or null if it has no content
 */
export async function api(method, url, body) {
  const response = await send(method, url, body);
  return response.status === 204 ? null : response.json();
}
