/** On the result: how close the game was, in a sentence and as a chart. */

import { api } from "../api.js";
import { gettext, ngettext } from "../language.js";
import { raceChart } from "../race-chart.js";
import { nameOf, seatsOf } from "../table/view.js";
import { config } from "./page.js";

/** @typedef {import("../table/view.js").View} View */

const CLOSE = 3;
const AGAIN_MS = 3000;

/** @param {View} view @returns {string} empty where cards in place did not decide it */
export function closeness(view) {
  const { winner, you } = view;
  if (winner === undefined) return "";
  const cardsOf = (/** @type {number} */ seat) =>
    /** @type {any} */ (view.seats[seat]).cards_in_place;
  const losers = seatsOf(view).flatMap(([seat]) => (seat === winner ? [] : [seat]));
  const own = losers.find((seat) => seat === you);
  const chaser = own ?? losers.sort((one, other) => cardsOf(other) - cardsOf(one))[0];
  const gap = cardsOf(winner) - cardsOf(chaser);
  if (gap <= 0) return gap ? "" : gettext("It could not have been closer!");
  if (own === undefined) {
    const name = nameOf(view, chaser);
    return ngettext(
      "%(name)s was %(count)s card behind.",
      "%(name)s was %(count)s cards behind.",
      gap,
      { name },
    );
  }
  return gap <= CLOSE
    ? ngettext(
        "So close! You were %(count)s card behind.",
        "So close! You were %(count)s cards behind.",
        gap,
      )
    : ngettext("You were %(count)s card behind.", "You were %(count)s cards behind.", gap);
}

/**
 * Fetches the race and draws it. It tries again while the server is away, but not after a refusal.
 * @param {HTMLElement} place @param {View} view
 */
export async function showRace(place, view) {
  try {
    const race = await api("GET", `/api/replays/${config.game}/race/`);
    if (race.lines.length)
      place.replaceChildren(raceChart(race, (seat) => nameOf(view, seat), view.you));
  } catch (error) {
    const { status } = /** @type {{status: number}} */ (error);
    if (status === 0 || status >= 429) setTimeout(() => showRace(place, view), AGAIN_MS);
  }
}
