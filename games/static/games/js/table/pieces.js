/** The things that lie on a table: places for single cards, piles, and a caller's six piles. */

import { cardBack, cardFace, recycle } from "../cards.js";
import { el, staleness } from "../dom.js";
import { gettext } from "../language.js";
import { isFaceUp } from "./view.js";

/** What a place holds when its card lies face down. */
export const BACK = "back";

const isStale = staleness();

/**
 * Rebuilds an element's children, but only if what they depend on has changed.
 * @param {Element} element @param {unknown} inputs @param {() => (Node | string)[]} build
 */
export function refill(element, inputs, build) {
  if (!isStale(element, JSON.stringify(inputs ?? null))) return;
  for (const child of [...element.children]) recycle(child);
  element.replaceChildren(...build());
}

/** A card that is only a picture, not one on the table. @param {string} card */
export function cardPicture(card) {
  const picture = cardFace(card);
  delete picture.dataset.card;
  picture.setAttribute("aria-hidden", "true");
  return picture;
}

/** @param {HTMLElement} place @param {string | null} card a card, `BACK` or nothing */
export function drawPlace(place, card) {
  refill(place, card, () => (card ? [card === BACK ? cardBack() : cardFace(card)] : []));
}

/** @param {HTMLElement} pile @param {import("./view.js").Seat} seat @param {number} place */
export function drawPile(pile, seat, place) {
  const cards = seat.piles[place];
  pile.classList.toggle("is-up", isFaceUp(seat, place));
  pile.classList.toggle("is-open", Boolean(cards));
  pile.classList.toggle("is-held", seat.holding === place);
  refill(pile, cards, () => (cards ? cards.map(cardFace) : [cardBack()]));
}

/**
 * @param {string[]} cards @param {string[]} [odd] those that are out of place
 * @returns {HTMLElement} a face-up pile
 */
export function openPile(cards, odd = []) {
  const pile = el("span", { class: "pile is-open is-up" }, ...cards.map(cardFace));
  for (const card of pile.children) {
    if (!odd.includes(card.dataset.card)) continue;
    card.classList.add("is-odd");
    card.setAttribute("aria-label", gettext("%(card)s, out of place", { card: card.getAttribute("aria-label") }));
    pile.classList.add("is-mixed");
  }
  return pile;
}

/** @param {import("./view.js").Verdict} verdict @returns {HTMLElement} */
export function verdictPiles({ piles, odd }) {
  return el("div", { class: "pile-row" }, ...piles.map((cards) => openPile(cards, odd)));
}
