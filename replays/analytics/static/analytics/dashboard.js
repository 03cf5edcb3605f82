/** Draws the look-alikes' cards beside their bars. */

import { cardFace } from "../games/js/cards.js";

for (const pair of document.querySelectorAll("[data-garments]")) {
  pair.append(...pair.dataset.garments.split(" ").map((garment) => cardFace(`${garment}:blue`)));
}
