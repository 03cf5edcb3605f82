/** A seat as a line in a list, before a game and after it. */

import { el } from "../dom.js";
import { helpWords } from "../help.js";
import { gettext } from "../language.js";
import { LEVELS } from "../table/seat.js";
import { nameOf } from "../table/view.js";

/** @param {string} text @param {string} [tone] */
export function badge(text, tone = "plain") {
  return el("span", { class: `badge badge--${tone}` }, text);
}

/**
 * @param {import("../table/view.js").View} view @param {number} number
 * @param {any[]} badges @param {any[]} ending what goes at the end of the line
 */
export function rosterLine(view, number, badges, ending) {
  const { bot, script, help } = view.seats[number];
  const name = nameOf(view, number);
  const [initial] = name.toUpperCase().match(/\p{RI}{2}|./u); // A flag is two characters.
  return el(
    "li",
    { "data-seat": String(number) },
    el("span", { class: "avatar", "data-colour": String(number), "aria-hidden": "true" }, bot ? String(number + 1) : initial),
    el(
      "span",
      { class: "roster-name" },
      el("bdi", null, name),
      number === view.you && badge(gettext("you"), "accent"),
      bot && badge(gettext("%(level)s bot", { level: LEVELS[bot] })),
      script && badge(gettext("script")),
      badges,
    ),
    ending,
    help && el("span", { class: "roster-help" }, helpWords(help).map((words) => badge(words, "accent"))),
  );
}
