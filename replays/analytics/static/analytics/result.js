/** A query's result as a table, in which games and events link to the replay. */

import { el } from "../games/js/dom.js";

/** @typedef {{name: string, number: boolean, link: "game" | "event" | null}} Column */

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/**
 * An event belongs to the nearest game on its left, or else to the first on its right.
 * @param {Column[]} columns @param {number} place @returns {number} -1 if there is no game
 */
function gameColumnFor(columns, place) {
  const isGame = (column) => column.link === "game";
  const before = columns.slice(0, place + 1).findLastIndex(isGame);
  return before >= 0 ? before : columns.findIndex(isGame);
}

/** @param {Column[]} columns @param {(string | null)[]} row @param {number} place @returns {Node | string} */
function content(columns, row, place) {
  const value = row[place];
  if (value === null) return el("i", { class: "muted" }, "null");
  const { link } = columns[place];
  const game = link && row[gameColumnFor(columns, place)];
  if (!UUID.test(game) || (link === "event" && !/^\d+$/.test(value))) return value;
  return el("a", { href: `/replays/${game}/${link === "event" ? `?seq=${value}` : ""}` }, value);
}

/** @param {{columns: Column[], rows: (string | null)[][]}} result @returns {HTMLElement} */
export function resultTable({ columns, rows }) {
  const kind = (place) => (columns[place].number ? "number" : null);
  const heading = ({ name }, place) => el("th", { scope: "col", class: kind(place) }, name);
  const line = (row) =>
    el("tr", null, row.map((_, place) => el("td", { class: kind(place) }, content(columns, row, place))));
  return el("table", null, el("thead", null, el("tr", null, columns.map(heading))), el("tbody", null, rows.map(line)));
}
