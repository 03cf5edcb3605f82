/** A finished game's snapshot names nobody to a spectator. One who watched it keeps the names. */

import { carryOver } from "../carry-over.js";
import { seatsOf } from "../table/view.js";

/** @typedef {import("../table/view.js").View} View */

/**
 * @param {string} game its id
 * @param {() => View | null} current the view on show
 * @returns {(view: View) => View} gives a snapshot's view the names that this tab has seen
 */
export function keepingNames(game, current) {
  const seen = () => {
    const view = current();
    // Until the deal, a seat may change hands.
    if (!view || view.phase === "lobby" || view.you !== undefined) return undefined;
    return Object.fromEntries(seatsOf(view).map(([number, seat]) => [number, seat.name]));
  };
  const beforeReload = carryOver(`names.${game}`, seen);
  return (view) => {
    const names = view.result && view.you === undefined && (seen() ?? beforeReload);
    if (!names) return view;
    const seats = seatsOf(view).map(([number, seat]) => [number, { ...seat, name: names[number] }]);
    return { ...view, seats: Object.fromEntries(seats) };
  };
}
