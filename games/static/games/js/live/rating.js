/** The line on the result screen that says what the game did to your rating. */

import { api } from "../api.js";
import { showText } from "../dom.js";
import { gettext } from "../language.js";
import { GAME_URL } from "./page.js";

/** @typedef {{status: string, change: number, rating: number, provisional: boolean}} Change */

const FIRST_WAIT_MS = 150;
const LONGEST_WAIT_MS = 10_000;

/**
 * Ratings follow a result by a moment, so this waits, and asks until there is one.
 * @param {HTMLElement} line
 * @param {boolean} ruled whether a ruling has just come, which the first answers may not yet allow for
 */
export async function showRatingChange(line, ruled) {
  for (let wait = ruled ? 1500 : FIRST_WAIT_MS; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    /** @type {Change} */
    const answer = await api("GET", `${GAME_URL}rating/`).catch(() => ({ status: "pending" }));
    if (answer.status !== "pending") return showText(line, sentence(answer));
  }
}

/** @param {Change} answer */
function sentence({ status, change, rating, provisional }) {
  if (status === "held")
    return gettext("You played faster than people can. Your points wait for a moderator.");
  if (status === "helped")
    return gettext("A stand-in played for you, so your rating stays the same.");
  if (status !== "rated") return "";
  const values = { rating: String(rating), change: change < 0 ? `−${-change}` : `+${change}` };
  return provisional
    ? gettext("Your provisional rating: %(rating)s (%(change)s). It jumps a lot at first.", values)
    : gettext("Your rating: %(rating)s (%(change)s)", values);
}
