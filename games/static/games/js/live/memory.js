/**
 * The player's own piles as this page last saw them, and the table as pending presses should leave
 * it. Both are only for drawing: the server's answer replaces them, right or wrong.
 */

import { ownSeat, PILES, withGap } from "../table/view.js";

/**
 * @typedef {import("../table/view.js").View} View
 * @typedef {import("./presses.js").Action} Action
 * @typedef {(string | null)[]} Places cards where they lie, with null for a gap
 *
 * @typedef {object} Layout
 * @property {number | undefined} holding
 * @property {(Places | undefined)[]} piles those that are known, face up or not
 * @property {(string[] | null)[]} faceUp
 * @property {Places} centre
 * @property {number} emptied the slot of the middle that was emptied last
 */

export class Memory {
  /** @type {(Places | undefined)[]} */ #piles = Array(PILES).fill(undefined);
  #emptied = -1;
  /** @type {Places} the hand as it last lay, which places the gap in a hand of three */
  hand = [];

  forget() {
    this.#piles.fill(undefined);
  }

  /** Notes the piles that a view shows, or forgets them if a stand-in has them. @param {View} view */
  see(view) {
    const seat = ownSeat(view);
    if (!seat) return this.forget();
    if (view.hand) this.hand = withGap(view.hand, this.hand);
    seat.piles.forEach((cards, place) => {
      const held = seat.holding === place;
      if (seat.stand_in && held) this.#piles[place] = undefined;
      else if (!seat.stand_in && held && view.hand) this.#piles[place] = this.hand;
      else if (!seat.stand_in && cards) this.#piles[place] = cards;
      else if (view.own_piles && !held) this.#piles[place] = view.own_piles[place];
    });
  }

  /**
   * @param {{kind: string, seat: number | null}} event
   * @param {View} before @param {View} view
   * @param {Action} [action] the press that the event answers
   */
  follow(event, before, view, action) {
    if (event.kind === "card_taken") {
      this.#emptied = before.centre.findIndex((card, slot) => card && !view.centre[slot]);
    } else if (event.kind === "piles_rearranged" && event.seat === view.you) {
      if (action?.order) this.#piles = action.order.map((from) => this.#piles[from]);
      else this.forget();
    }
    this.see(view);
  }

  /**
   * The view to draw while presses are pending. A card that is being taken stays in the middle,
   * since a rival may get it, and a pile that is not remembered has no faces.
   * @param {View} view @param {Action[]} pending
   * @returns {Omit<View, "hand"> & {hand?: Places}}
   */
  predict(view, pending) {
    const seat = ownSeat(view);
    if (!seat || view.phase !== "playing") return view;
    const layout = this.#layoutOf(view);
    pending.every((action) => play(layout, action, view.slots));
    const { holding, centre, faceUp } = layout;
    const takes = pending.filter(({ type }) => type === "take").map(({ card }) => card);
    const isUnwon = (/** @type {string | null} */ card) => card !== null && takes.includes(card);
    const piles = faceUp.map((cards) => (cards?.some(isUnwon) ? null : cards));
    const hand = handOf(layout)?.map((card) => (isUnwon(card) ? null : card));
    const isWon = (/** @type {string | null} */ card) => card !== null && !isUnwon(card);
    const own = view.own_piles?.map(
      (cards, place) => /** @type {string[]} */ (layout.piles[place]?.filter(isWon) ?? cards),
    );
    return {
      ...view,
      ...(own && { own_piles: own }),
      centre,
      hand,
      seats: { ...view.seats, [`${view.you}`]: { ...seat, holding, piles } },
    };
  }

  /**
   * Starts from a new snapshot. What was remembered is kept only if the seat is as this page's own
   * presses would have left it.
   * @param {View} before the last view before the gap @param {View} view
   * @param {Action[]} answered presses whose answers were lost in the gap
   * @returns {boolean} whether the presses had that effect, as far as the view shows
   */
  catchUp(before, view, answered) {
    const layout = this.#layoutOf(before);
    const played = answered.every((action) => play(layout, action, view.slots));
    const hand = handOf(layout);
    const sameCards = !hand || !view.hand || hand.filter(Boolean).join() === view.hand.join();
    const agrees = played && layout.holding === ownSeat(view)?.holding && sameCards;
    // A view does not show whether hidden piles have really changed.
    const hidden = view.phase !== "playing" && answered.length > 0;
    this.#piles = layout.piles;
    this.hand = hand ?? [];
    if (!agrees || hidden || answered.some((action) => action.order)) this.forget();
    return agrees;
  }

  /** @param {View} view @returns {Layout} */
  #layoutOf(view) {
    const { holding, piles: faceUp = [] } = ownSeat(view) ?? {};
    const piles = [...this.#piles];
    if (holding !== undefined && view.hand) piles[holding] = this.hand;
    return {
      holding,
      piles,
      faceUp: [...faceUp],
      centre: [...view.centre],
      emptied: this.#emptied,
    };
  }
}

/** @param {Layout} layout */
function handOf({ holding, piles }) {
  return holding === undefined ? undefined : piles[holding];
}

/**
 * Moves the cards as a press asks.
 * @param {Layout} layout @param {Action} action @param {number} slots
 * @returns {boolean} false if it cannot be drawn, and is left for the server to answer
 */
function play(layout, { type, card = "", pile, order }, slots) {
  const { holding, piles, faceUp, centre } = layout;
  const hand = handOf(layout);
  const hasGap = hand?.includes(null);
  if (type === "pick_up" && pile !== undefined) {
    if (holding !== undefined) return false;
    layout.holding = pile;
    piles[pile] = faceUp[pile] ?? piles[pile];
    faceUp[pile] = null;
  } else if (type === "put_down" || type === "turn_up") {
    if (holding === undefined || hasGap) return false;
    layout.holding = undefined;
    if (type === "turn_up") faceUp[holding] = hand?.filter((each) => each !== null) ?? null;
  } else if (type === "discard") {
    if (holding === undefined || hasGap || !hand?.includes(card)) return false;
    piles[holding] = hand.map((each) => (each === card ? null : each));
    const slot = likelySlot(layout, slots);
    if (slot !== undefined) centre[slot] = card;
  } else if (type === "take") {
    if (holding === undefined || !hand || !hasGap) return false;
    piles[holding] = hand.map((each) => each ?? card);
  } else if (order) {
    layout.piles = order.map((from) => piles[from]);
    layout.faceUp = order.map((from) => faceUp[from]);
  }
  return true;
}

/**
 * Where a discard waits until the server places it: clear of a slot that fingers may be racing for.
 * @param {Layout} layout @param {number} slots
 */
function likelySlot({ centre, emptied }, slots) {
  const free = [...Array(slots).keys()].filter((slot) => !centre[slot]);
  return free.find((slot) => slot !== emptied) ?? free.at(0);
}
