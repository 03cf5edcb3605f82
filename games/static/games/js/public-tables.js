/** The home page's list of public tables. */

import { api } from "./api.js";
import { el } from "./dom.js";
import { gettext, ngettext, withNodes } from "./language.js";

const REFRESH_MS = 5000;

/** @param {object} table @param {number} seats @returns {HTMLElement} */
function row(table, seats) {
  const facts = [
    ngettext("%(count)s of %(seats)s seats taken", "%(count)s of %(seats)s seats taken", table.players, { seats }),
    table.variant && gettext("bigger middle"),
    table.verification === "players" && gettext("players check the winner"),
  ];
  const host = table.host_name ?? gettext("Someone");
  return el(
    "li",
    null,
    el(
      "div",
      null,
      el("a", { href: `/games/${table.id}/` }, el("strong", null, withNodes(gettext("%(name)s’s table"), { name: el("bdi", null, host) }))),
      el("span", { class: "help" }, facts.filter(Boolean).join(" · ")),
    ),
    el("button", { class: "button", type: "button", value: table.id, "aria-label": gettext("Join %(name)s’s table", { name: host }) }, gettext("Join")),
  );
}

/**
 * Keeps the list current while the page is in view. Its section shows only while it has a table.
 * @param {HTMLElement} list
 * @param {() => void} onReached called whenever the server has answered
 */
export function watchPublicTables(list, onReached) {
  let shown = null;

  function draw(tables) {
    const target = (control) => control?.href ?? control?.value;
    const focused = target(list.querySelector(":focus"));
    list.replaceChildren(...tables.map((table) => row(table, list.dataset.seats)));
    if (focused) [...list.querySelectorAll("a, button")].find((each) => target(each) === focused)?.focus();
    list.closest("section").hidden = !tables.length;
  }

  async function refresh() {
    try {
      const { results } = await api("GET", "/api/games/");
      if (JSON.stringify(results) !== shown) draw(results);
      shown = JSON.stringify(results);
      onReached();
    } catch {
      // The list stays as it was, and a press on it says what is wrong.
    }
  }

  async function poll() {
    if (!document.hidden) await refresh();
    setTimeout(poll, REFRESH_MS);
  }

  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  poll();
}
