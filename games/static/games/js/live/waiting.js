/** Before the deal at a table that the server seated: who is here, and what is awaited. */

import { byId, el, setText } from "../dom.js";
import { gettext, ngettext } from "../language.js";
import { refill } from "../table/pieces.js";
import { seatsOf } from "../table/view.js";
import { isLive, leaveTable } from "./bar.js";
import { News } from "./news.js";
import { badge, rosterLine } from "./roster.js";

/** @typedef {import("../table/view.js").View} View */

export class WaitingScreen {
  element = byId("waiting");
  focus = byId("waiting-title");
  #timer = 0;
  #news;
  #game;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    this.#news = new News(byId("waiting-news"), game);
    byId("waiting-leave").addEventListener("click", () => this.#news.attempt(leaveTable));
  }

  /** @param {import("./commentary.js").Comment} comment */
  say(comment) {
    this.#news.say(comment);
  }

  draw() {
    const { view, isSeated } = this.#game;
    if (!view) return;
    this.clear();
    this.#news.draw();
    setText(this.focus, view.deadline ? gettext("Finding players…") : gettext("Starting soon…"));
    setText(byId("waiting-status"), this.#status(view));
    byId("waiting-leave").hidden = !isSeated;
    refill(byId("waiting-seats"), [view.seats, view.you], () =>
      seatsOf(view).map(([number]) => line(view, number)),
    );
    const { msLeft } = this.#game;
    if (view.deadline && msLeft) this.#timer = setTimeout(() => this.draw(), (msLeft % 1000) + 1);
  }

  clear() {
    clearTimeout(this.#timer);
  }

  /** @param {View} view */
  #status(view) {
    if (!isLive(this.#game.link)) return "";
    const seconds = view.deadline ? Math.ceil(this.#game.msLeft / 1000) : 0;
    if (!seconds) return gettext("The game starts by itself.");
    return ngettext(
      "Bots fill the free seats in %(count)s second.",
      "Bots fill the free seats in %(count)s seconds.",
      seconds,
    );
  }
}

/** @param {View} view @param {number} number */
function line(view, number) {
  const { connected, left } = view.seats[number];
  const state = connected
    ? badge(gettext("here"), "good")
    : el("span", { class: "muted small" }, gettext("on the way"));
  return rosterLine(view, number, [], [left ? badge(gettext("left"), "warn") : state]);
}
