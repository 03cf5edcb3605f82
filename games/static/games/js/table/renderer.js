/**
 * Draws a view of the table, for a player, a spectator or a replay. It fills the element that it
 * is given, so give that a height. Pages link `cards/cards.css` and `css/table.css`.
 */

import { describeCard } from "../cards.js";
import { el } from "../dom.js";
import { gettext } from "../language.js";
import { fit } from "./layout.js";
import { fly } from "./motion.js";
import { BACK, drawPile, drawPlace, refill, verdictPiles } from "./pieces.js";
import { SeatPanel } from "./seat.js";
import { ownSeat, PILE_SIZE, PILES, range, seatsOf, withGap } from "./view.js";

/** @typedef {import("./view.js").View} View */

export class TableRenderer {
  /** @type {HTMLElement[]} */ slots = [];
  /** @type {HTMLElement[]} */ hand = [];
  /** @type {HTMLElement[]} */ piles = [];
  /** How many slots of the middle lie side by side. */
  columns = 1;
  /** @type {Map<number, SeatPanel>} */ #seats = new Map();
  /** @type {(string | null)[]} */ #lastHand = [];
  /** @type {Map<string, HTMLElement>} */ #places = new Map();
  /** @type {import("./layout.js").Contents | null} */ #contents = null;
  #arrangement = "";
  #hasMarks = false;
  #controls;

  /**
   * @param {HTMLElement} root
   * @param {{controls?: HTMLElement[]}} [options] with controls, a player's places are buttons
   */
  constructor(root, { controls } = {}) {
    this.#controls = controls;
    const group = (name, label) => el("div", { class: name, role: "group", "aria-label": label });
    this.seatList = el("ul", { class: "board-seats", "aria-label": gettext("Players") });
    this.centre = group("board-centre", gettext("The middle"));
    this.handRow = group("board-hand", gettext("Pile in hand"));
    this.pileRow = group("board-piles", gettext("Own piles"));
    this.verdict = el("div", { class: "board-verdict" });
    this.board = el("div", { class: "board" }, this.seatList, this.centre, this.handRow);
    this.board.append(this.pileRow, ...(controls ?? []), this.verdict);
    root.classList.add("board-root");
    root.append(this.board);
    new ResizeObserver(() => this.#fit()).observe(root);
  }

  /**
   * @param {View} view
   * @param {object} [extras]
   * @param {import("./view.js").Verdict & {title?: string}} [extras.verdict] shown over the seats
   * @param {Iterable<string>} [extras.marked] cards to pick out
   * @param {number} [extras.actor] the seat that has just moved: its cards fly to and from it
   */
  draw(view, { verdict, marked, actor } = {}) {
    this.#arrange(view);
    for (const [number, panel] of this.#seats) panel.draw(view.seats[number], view);
    this.slots.forEach((slot, index) => {
      const hidden = view.phase === "paused" || view.phase === "countdown";
      const dealt = index < view.slots - seatsOf(view).length;
      drawPlace(slot, view.centre[index] ?? (hidden && dealt ? BACK : null));
    });
    const own = ownSeat(view);
    if (own) this.#drawOwn(withOwnPiles(own, view.own_piles), view.hand);
    refill(this.verdict, verdict, () => (verdict ? verdictContents(verdict) : []));
    this.#mark(new Set(marked ?? []));
    this.#follow(actor === view.you ? undefined : this.#seats.get(actor)?.element);
  }

  /** Takes every card off the table. */
  clear() {
    this.#arrangement = "";
    this.#places.clear();
    for (const part of [this.seatList, this.centre, this.handRow, this.pileRow]) {
      part.replaceChildren();
    }
    refill(this.verdict, null, () => []);
  }

  /** @param {View} view */
  #arrange(view) {
    const seated = Boolean(ownSeat(view));
    const rivals = seatsOf(view).filter(([number]) => number !== view.you);
    const arrangement = JSON.stringify([view.slots, view.you, Object.keys(view.seats)]);
    if (arrangement === this.#arrangement) return;
    this.clear();
    this.#arrangement = arrangement;

    const live = Boolean(this.#controls) && seated;
    const places = (count, name) =>
      range(count).map(() =>
        live ? el("button", { class: name, type: "button" }) : el("span", { class: name }),
      );
    this.#seats = new Map(rivals.map(([number]) => [number, new SeatPanel(number)]));
    this.slots = places(view.slots, "place");
    this.hand = places(seated ? PILE_SIZE : 0, "place");
    this.piles = places(seated ? PILES : 0, "pile");
    this.seatList.append(...[...this.#seats.values()].map((panel) => panel.element));
    this.centre.append(...this.slots);
    this.handRow.append(...this.hand);
    this.pileRow.append(...this.piles);
    this.board.classList.toggle("is-seated", seated);
    const controls = Boolean(this.#controls);
    this.#contents = { slots: view.slots, rivals: rivals.length, seated, controls };
    this.#fit();
  }

  #fit() {
    const { clientWidth, clientHeight, style, dataset } = this.board;
    if (!this.#contents || !clientWidth) return;
    const { shape, seats, leastHeight, lengths, counts } = fit(clientWidth, clientHeight, this.#contents);
    this.columns = counts["centre-columns"];
    dataset.shape = shape;
    dataset.seats = seats;
    this.board.parentElement.style.setProperty("--least-height", `${leastHeight}px`);
    for (const [name, px] of Object.entries(lengths)) style.setProperty(`--${name}`, `${px}px`);
    for (const [name, count] of Object.entries(counts)) style.setProperty(`--${name}`, count);
  }

  /** @param {import("./view.js").Seat} seat @param {string[]} [hand] */
  #drawOwn(seat, hand) {
    this.piles.forEach((pile, place) => drawPile(pile, seat, place));
    if (hand) this.#lastHand = withGap(hand, this.#lastHand);
    const unseen = seat.holding === undefined ? null : BACK;
    this.hand.forEach((place, index) => drawPlace(place, hand ? this.#lastHand[index] : unseen));
  }

  /** @param {Set<string>} marked */
  #mark(marked) {
    if (!marked.size && !this.#hasMarks) return;
    this.#hasMarks = marked.size > 0;
    for (const card of this.board.querySelectorAll(marked.size ? "[data-card]:not(.is-odd)" : ".is-marked")) {
      card.classList.toggle("is-marked", marked.has(card.dataset.card));
    }
  }

  /** Flies the cards that have entered or left the middle. @param {Element} [rival] */
  #follow(rival) {
    const before = this.#places;
    this.#places = new Map();
    for (const place of [...this.slots, ...this.hand]) {
      const card = cardIn(place);
      if (card) this.#places.set(card, place);
    }
    if (!before.size) return;
    for (const card of new Set([...before.keys(), ...this.#places.keys()])) {
      const [from, to] = [before.get(card) ?? rival, this.#places.get(card) ?? rival];
      const crossed = this.slots.includes(from) !== this.slots.includes(to);
      if (from && to && crossed) fly(this.board, card, from, to);
    }
  }
}

/**
 * The pile in hand is left out, since its cards are drawn in the hand.
 * @param {import("./view.js").Seat} seat @param {string[][]} [piles]
 */
function withOwnPiles(seat, piles) {
  if (!piles) return seat;
  const lying = piles.map((cards, place) => (place === seat.holding ? null : cards));
  return { ...seat, piles: lying, face_up: seat.piles.map(Boolean) };
}

/** @param {Element} place @returns {string | undefined} the face-up card that lies there */
export function cardIn(place) {
  return place.firstElementChild?.dataset.card;
}

/** @param {import("./view.js").Verdict & {title?: string}} verdict */
function verdictContents(verdict) {
  const finding = verdict.odd.length
    ? gettext("Out of place: %(cards)s", { cards: verdict.odd.map(describeCard).join(", ") })
    : gettext("Six matching piles");
  const tone = verdict.odd.length ? "is-false" : "is-true";
  return [el("p", { class: tone }, verdict.title ?? finding), verdictPiles(verdict)];
}
