/** The running score of a game and its rematches. */

import { el } from "../dom.js";
import { ngettext } from "../language.js";
import { nameOf, seatsOf } from "../table/view.js";
import { badge } from "./roster.js";

/** @typedef {{games: number, wins: Record<string, number>}} Score */

/** @param {Score | null | undefined} score @param {number} seat */
export function winsBadge(score, seat) {
  const wins = score?.wins[seat];
  return wins ? badge(ngettext("%(count)s win", "%(count)s wins", wins)) : "";
}

/** @param {Score} score @param {import("../table/view.js").View} view */
export function scoreboard({ games, wins }, view) {
  const columns = seatsOf(view).map(([seat]) =>
    el("li", null, el("b", null, `${wins[seat] ?? 0}`), el("bdi", null, nameOf(view, seat))),
  );
  return [
    el("h2", null, ngettext("Score after %(count)s game", "Score after %(count)s games", games)),
    el("ul", { class: "scoreboard" }, ...columns),
  ];
}
