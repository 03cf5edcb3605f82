/** The time that is left in a round. */

import { stopwatch } from "../games/js/stopwatch.js";

/** @type {number | null} by `performance.now` */
let endsAt = null;

/** A table's clock stops while a call is checked, so the round ends with its last table.
 * @param {import("./party.js").Race} race */
export function setClock({ tables, now }) {
  const ends = tables.flatMap((table) => table.ends_at ?? []);
  endsAt = ends.length ? performance.now() + Math.max(...ends) - now : null;
}

/** @returns {string} such as "4:07", or "" while no table's clock runs */
export function timeLeft() {
  return endsAt === null ? "" : stopwatch(endsAt - performance.now() + 999).replace(/\D\d$/, "");
}
