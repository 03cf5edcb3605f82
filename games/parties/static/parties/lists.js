/** A party's people and tables as lists. */

import { byId, el } from "../games/js/dom.js";
import { helpMark } from "../games/js/help.js";
import { gettext, listOf } from "../games/js/language.js";

/** @typedef {import("./party.js").Party} Party */

/** @type {WeakMap<Element, string>} what each line was made from */
const sources = new WeakMap();

/**
 * Keeps the lines that are unchanged, so that a press or the focus survives somebody else's arrival.
 * @template Item
 * @param {Element} list @param {Item[]} items @param {(item: Item) => HTMLElement} make
 */
export function fill(list, items, make) {
  const wanted = items.map((item) => JSON.stringify(item));
  const kept = new Map([...list.children].map((line) => [sources.get(line), line]));
  for (const line of [...list.children])
    if (!wanted.includes(sources.get(line) ?? "")) line.remove();
  items.forEach((item, at) => {
    const line = kept.get(wanted[at]) ?? make(item);
    sources.set(line, wanted[at]);
    if (list.children[at] !== line) list.insertBefore(line, list.children[at] ?? null);
  });
}

/**
 * @param {import("./party.js").Standing & {scored: boolean, isYou: boolean}} line
 * @param {...any} ending
 */
export function standingLine({ rank, name, points, most_help, scored, isYou }, ...ending) {
  return el(
    "li",
    { class: isYou && "is-you" },
    scored && el("span", { class: "party-rank" }, rank),
    el("bdi", { class: "party-name" }, name),
    helpMark(most_help),
    scored && el("strong", { class: "number" }, points),
    ending,
  );
}

/** @param {Party} party @param {import("./party.js").Standing[]} lines */
export function marked(party, lines) {
  const scored = hasScores(party);
  return lines.map((line) => ({ ...line, scored, isYou: line.member === party.you?.member }));
}

/** @param {Party} party */
export const hasScores = (party) => party.standings.some((line) => line.points);

/** @param {Party} party */
export function showTablesToWatch(party) {
  const running = party.tables.filter((table) => !table.finished);
  byId("watching").hidden = !running.length;
  fill(byId("tables"), running, ({ number, names, game }) =>
    el(
      "li",
      null,
      el("span", { class: "party-rank" }, number),
      el("bdi", { class: "party-name" }, listOf(names)),
      el("a", { class: "button", href: `/games/${game}/` }, gettext("Watch")),
    ),
  );
}
