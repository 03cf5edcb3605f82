/** Fills each `[data-cards]` with the cards that it lists: ids, or `back` for one face down. */

import { cardBack, cardFace } from "./cards.js";

for (const place of document.querySelectorAll("[data-cards]")) {
  const cards = place.dataset.cards.split(" ");
  place.append(...cards.map((card) => (card === "back" ? cardBack() : cardFace(card))));
}
