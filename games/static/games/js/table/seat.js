/** Somebody else's seat: their name, how they are doing and their six piles. */

import { el, staleness } from "../dom.js";
import { helpMark } from "../help.js";
import { gettext, ngettext } from "../language.js";
import { drawPile, refill } from "./pieces.js";
import { nameOf, PILES, pilesUp, range } from "./view.js";

export const LEVELS = {
  beginner: gettext("beginner"),
  easy: gettext("easy"),
  medium: gettext("medium"),
  hard: gettext("hard"),
  expert: gettext("expert"),
};

const isStale = staleness();

export class SeatPanel {
  /** @param {number} number */
  constructor(number) {
    this.number = number;
    this.heading = el("div", { class: "seat-heading" });
    this.piles = range(PILES).map(() => el("span", { class: "pile" }));
    const row = el("div", { class: "pile-row" }, ...this.piles);
    this.element = el(
      "li",
      { class: "seat", "data-seat": String(number) },
      el("div", { class: "seat-body" }, this.heading, row),
    );
  }

  /** @param {import("./view.js").Seat} seat @param {import("./view.js").View} view */
  draw(seat, view) {
    const { number } = this;
    const leading = number === (view.call?.seat ?? view.winner);
    // A patch leaves the seats that it does not touch as the same objects.
    if (!isStale(this, seat, view.phase, leading)) return;
    const up = pilesUp(seat);
    const note = view.phase === "finished" ? null : noteOn(seat);
    // The number that tells namesakes apart must not be cut off with a long name.
    const [, name, suffix] = nameOf(view, number).match(/^(.*?)( \(\d\))?$/su);
    refill(this.heading, [seat.name, seat.script, seat.help, note, up], () => [
      el("bdi", { class: "seat-name" }, name),
      suffix ? el("b", { class: "seat-number" }, suffix) : "",
      helpMark(seat.help),
      el("span", { class: "seat-note" }, note ?? LEVELS[seat.bot] ?? (seat.script ? gettext("script") : "")),
      el(
        "span",
        { class: "seat-count", role: "img", "aria-label": ngettext("%(count)s pile up", "%(count)s piles up", up) },
        String(up),
      ),
    ]);
    this.piles.forEach((pile, place) => drawPile(pile, seat, place));
    const { classList } = this.element;
    classList.toggle("is-away", note !== null);
    classList.toggle("is-close", up >= PILES - 1);
    classList.toggle("is-leading", leading);
  }
}

/** @param {import("./view.js").Seat} seat */
function noteOn(seat) {
  if (seat.stand_in) return gettext("stand-in");
  if (seat.left) return gettext("left");
  return seat.connected ? null : gettext("away");
}
