/** The shape of what the server shows a viewer, and how to read it. */

import { gettext } from "../language.js";

export const PILES = 6;
export const PILE_SIZE = 4;

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {(string[] | null)[]} piles null where the cards are hidden
 * @property {boolean[]} [face_up] only where every card is open
 * @property {number} [holding]
 * @property {string} [bot]
 * @property {boolean} [script]
 * @property {import("../help.js").Help} [help]
 * @property {boolean} [ready]
 * @property {boolean} [connected]
 * @property {boolean} [idle]
 * @property {boolean} [left]
 * @property {boolean} [stand_in]
 * @property {boolean} [helped]
 * @property {boolean} [rematch]
 * @property {number} [false_calls]
 *
 * @typedef {object} View
 * @property {"lobby" | "countdown" | "playing" | "verifying" | "paused" | "finished"} phase
 * @property {Record<string, Seat>} seats
 * @property {(string | null)[]} centre
 * @property {number} slots
 * @property {{variant: boolean, verification: string, public: boolean, idle_rule: boolean,
 *   few_look_alikes: boolean}} options
 * @property {number} [you]
 * @property {number} [host]
 * @property {string} [origin] why the server seated the table
 * @property {string} [source]
 * @property {number} [deadline]
 * @property {number} [paused_by]
 * @property {{played_ms: number, left_ms: number}} [stopped_clock]
 * @property {string[]} [hand]
 * @property {string[][]} [own_piles] for a seat that is allowed to see them
 * @property {{seq: number, seat: number, automatic: boolean, waiting: number[],
 *   votes: {seat: number, challenged?: number}[]}} [call]
 * @property {number} [winner]
 * @property {{ending: string, seq: number, duration_ms: number, original_winner?: number,
 *   ruling?: string, time_called?: boolean}} [result]
 *
 * @typedef {{piles: string[][], odd: string[]}} Verdict
 */

/** @param {View} view @returns {[number, Seat][]} in the order of their numbers */
export function seatsOf(view) {
  return Object.entries(view.seats).map(([number, seat]) => [Number(number), seat]);
}

/** @param {View} view @returns {Seat | undefined} */
export function ownSeat(view) {
  return view.seats[view.you];
}

/** The server calls a nameless seat "Player 3" for everyone. @param {View} view @param {number} number */
export function nameOf(view, number) {
  const nameless = gettext("Player %(number)s", { number: number + 1 });
  return view.seats[number]?.name.replace(/^Player \d(?=$| \(“)/, nameless) ?? nameless;
}

/** @param {Seat} seat @param {number} place */
export function isFaceUp(seat, place) {
  return seat.face_up ? Boolean(seat.face_up[place]) : Boolean(seat.piles[place]);
}

/** @param {Seat} seat */
export function pilesUp(seat) {
  return seat.piles.filter((_, place) => isFaceUp(seat, place)).length;
}

/**
 * Three cards keep the places that they had, with a gap where the fourth was.
 * @param {string[]} hand @param {(string | null)[]} before @returns {(string | null)[]}
 */
export function withGap(hand, before) {
  if (hand.length === PILE_SIZE) return hand;
  const kept = (cards) => cards.filter((card, index) => card && card === before[index]).length;
  return range(PILE_SIZE)
    .map((gap) => [...hand.slice(0, gap), null, ...hand.slice(gap)])
    .reduce((best, cards) => (kept(cards) >= kept(best) ? cards : best));
}

/** @param {number} count @returns {number[]} */
export function range(count) {
  return [...Array(count).keys()];
}
