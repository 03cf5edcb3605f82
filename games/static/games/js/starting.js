/** The ways to a countdown that pass through no lobby. */

import { api } from "./api.js";
import { seatsOf } from "./table/view.js";

const START = "#start";

/** @returns {Promise<string>} the address of the table that the server chose */
export async function quickPlay() {
  const { id } = await api("POST", "/api/quick-play/");
  return `/games/${id}/`;
}

/** The address at which a table of bots starts by itself. @param {string} id */
export const startingAtOnce = (id) => `/games/${id}/${START}`;

/** Whether this page was opened at such an address, which it then tidies. */
export function wasAskedToStart() {
  if (location.hash !== START) return false;
  history.replaceState(null, "", location.pathname);
  return true;
}

/** @param {import("./table/view.js").View} view */
export function facesOnlyBots(view) {
  const others = seatsOf(view).filter(([number]) => number !== view.you);
  return view.you !== undefined && others.length > 0 && others.every(([, seat]) => seat.bot);
}
