/** What a player missed while their link was down or their page reloaded. */

import { gettext } from "../language.js";
import { nameOf, ownSeat, seatsOf } from "../table/view.js";

/**
 * @typedef {import("../table/view.js").View} View
 *
 * @typedef {object} Seen what to compare after an absence; it holds no cards, so it may be stored
 * @property {Record<number, number>} falseCalls by seat
 * @property {boolean} standIn
 * @property {boolean} helped
 */

/** @param {View} view @returns {Seen} */
export function seenIn(view) {
  const { stand_in: standIn = false, helped = false } = ownSeat(view) ?? {};
  const counts = seatsOf(view).map(([number, seat]) => [number, seat.false_calls ?? 0]);
  return { falseCalls: Object.fromEntries(counts), standIn, helped };
}

/** @param {Seen} seen @param {View} view */
export function standInPlayed(seen, view) {
  const now = seenIn(view);
  return seen.standIn || now.standIn || now.helped !== seen.helped;
}

/**
 * @param {Seen} seen @param {View} view
 * @param {object} [presses]
 * @param {boolean} [presses.lostTake] a take was answered in the gap, and had not won
 * @param {boolean} [presses.dropped] some were too old to mean what they had meant
 * @returns {import("./commentary.js").Comment} with no text if there is nothing to tell
 */
export function commentOnAbsence(seen, view, { lostTake, dropped } = {}) {
  if (view.result) return {};
  const rejected = seatsOf(view)
    .filter(([number, seat]) => (seat.false_calls ?? 0) > (seen.falseCalls[number] ?? 0))
    .map(([number]) => number);
  const sentences = [];
  if (standInPlayed(seen, view)) sentences.push(gettext("A stand-in played while you were away."));
  else if (lostTake) sentences.push(gettext("You did not get that card."));
  if (rejected.some((number) => number === view.you)) {
    sentences.push(gettext("Your call was rejected. Mend your mixed piles."));
  }
  if (dropped) sentences.push(gettext("Your last presses did not count."));
  if (sentences.length)
    return { text: sentences.join(" "), tone: "bad", sound: "refused", missed: true };
  if (!rejected.length) return {};
  const text = gettext("%(name)s called too soon while you were away.", {
    name: nameOf(view, rejected[0]),
  });
  return { text, tone: "news", missed: true };
}
