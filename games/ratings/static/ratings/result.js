/** The line on the result screen that says what the game did to your rating. */

import { api } from "../games/js/api.js";
import { byId, showText } from "../games/js/dom.js";
import { gettext } from "../games/js/language.js";

/** @typedef {{status: string, change: number, rating: number, provisional: boolean}} Change */

const FIRST_WAIT_MS = 150;
const LONGEST_WAIT_MS = 10_000;

/**
 * Ratings follow the end by a moment, so this asks until there is one.
 * @param {string} gameUrl the game's address in the API
 */
export async function showRatingChange(gameUrl) {
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    /** @type {Change} */
    const answer = await api("GET", `${gameUrl}rating/`).catch(() => ({ status: "pending" }));
    if (answer.status !== "pending") return showText(byId("result-rating"), sentence(answer));
  }
}

/** @param {Change} answer */
function sentence({ status, change, rating, provisional }) {
  if (status === "held") return gettext("That was faster than people can play. Your points wait for a moderator.");
  if (status === "helped") return gettext("A stand-in played for you, so your rating stays the same.");
  if (status !== "rated") return "";
  const values = { rating, change: change < 0 ? `−${-change}` : `+${change}` };
  return provisional
    ? gettext("Your provisional rating: %(rating)s (%(change)s)", values)
    : gettext("Your rating: %(rating)s (%(change)s)", values);
}
