/** Buttons that start a game: `data-play` is the route, with any `data-seat` and `data-seq`. */

import { api } from "../games/js/api.js";
import { el } from "../games/js/dom.js";

/**
 * Does a button's work once at a time, and shows beside it why that failed.
 * @param {HTMLButtonElement} button @param {() => Promise<void>} work
 */
export async function attempt(button, work) {
  document.getElementById("play-problem")?.remove();
  button.disabled = true;
  try {
    await work();
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    const notice = el(
      "p",
      { id: "play-problem", class: "notice notice--warning", role: "alert" },
      message,
    );
    button.parentElement?.after(notice);
    notice.scrollIntoView({ block: "nearest" });
  }
  button.disabled = false;
}

/** @param {DOMStringMap} asked */
async function play({ play: route = "", seat, seq }) {
  const body = { seat: seat && Number(seat), seq: seq && Number(seq) };
  if (document.getElementById("needs-guest")) await becomeGuest();
  const { id } = await api("POST", route, body);
  location.assign(`/games/${id}/`);
}

/** Another tab, or an earlier press, may have made one already. */
async function becomeGuest() {
  try {
    await api("POST", "/api/guests/", {});
  } catch (error) {
    if (/** @type {{status?: number}} */ (error).status !== 409) throw error;
  }
}

document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button[data-play]");
  if (button instanceof HTMLButtonElement) attempt(button, () => play(button.dataset));
});
