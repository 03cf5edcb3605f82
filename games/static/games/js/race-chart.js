/** A finished game as a small chart. Pages that use it link `race-chart.css` and `seat-colours.css`. */

import { el } from "./dom.js";
import { gettext } from "./language.js";
import { stopwatch } from "./stopwatch.js";
import { PILE_SIZE, PILES } from "./table/view.js";

/** @typedef {{duration_ms: number, lines: {seat: number, cards_in_place: number[]}[]}} Race */

const MOST = PILES * PILE_SIZE;
/** Lines are drawn this far apart, in cards, so that equal scores do not hide each other. */
const APART = 0.14;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Element[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {Race} race
 * @param {(seat: number) => string} nameOf
 * @param {number} [own] the seat whose line is bold
 * @returns {HTMLElement}
 */
export function raceChart({ duration_ms: duration, lines }, nameOf, own) {
  const least = Math.min(MOST - 1, ...lines.flatMap((line) => line.cards_in_place));
  const drawn = lines.map(({ seat, cards_in_place: scores }, index) => {
    const offset = (index - (lines.length - 1) / 2) * APART;
    const points = scores.map(
      (score, at) => `${at / (scores.length - 1)},${MOST - score + offset}`,
    );
    return svg("polyline", {
      points: points.join(" "),
      "data-colour": seat,
      class: seat === own ? "is-own" : "",
    });
  });
  const box = {
    viewBox: `0 0 1 ${MOST - least}`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  };
  const axis = (/** @type {string} */ name, /** @type {string[]} */ labels) =>
    el(
      "div",
      { class: `race-chart__${name}`, "aria-hidden": "true" },
      labels.map((label) => el("span", null, label)),
    );
  const key = lines.map(({ seat, cards_in_place: scores }) =>
    el(
      "li",
      null,
      el("span", { class: "seat-dot", "data-colour": String(seat) }),
      el("bdi", null, nameOf(seat)),
      el("b", null, String(scores.at(-1))),
    ),
  );
  return el(
    "figure",
    { class: "race-chart" },
    axis("cards", [String(MOST), String(least)]),
    svg("svg", box, ...drawn),
    axis("time", [stopwatch(0), stopwatch(duration)]),
    el(
      "figcaption",
      null,
      el("ul", null, key),
      gettext("Cards in place as the game went on. Six sets are 24."),
    ),
  );
}
