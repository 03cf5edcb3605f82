/**
 * The largest cards that fit a box. Sizes follow from the number of seats and slots alone, so
 * nothing shifts during a game. Lengths are in pixels, and a card's size is its width.
 */

import { PILE_SIZE, PILES, range } from "./view.js";

const TALL = 1.25;
const TARGET = 44;
const NOTICE = 34;
const LARGEST_CARD = 176;
const SMALLEST_CARD = 20;
const LONGEST_ROW = 8;
const BUTTON_WIDTH = 150;

/**
 * @typedef {{slots: number, rivals: number, seated: boolean, open: boolean, controls: boolean}} Contents
 * @param {number} boxWidth @param {number} boxHeight @param {Contents} contents
 * @returns {{shape: string, lengths: Record<string, number>, counts: Record<string, number>}}
 */
export function fit(boxWidth, boxHeight, contents) {
  const gap = Math.round(Math.min(Math.max(Math.min(boxWidth, boxHeight) / 64, 4), 14));
  const [width, height] = [boxWidth - 2 * gap, boxHeight - 2 * gap];
  const sideways = contents.seated && height < 440 && width > 1.4 * height;
  const shape = sideways ? "sideways" : width >= 760 ? "wide" : "upright";

  let forSeats = contents.open ? Math.max(height * 0.7, height - 140) : height * 0.6;
  if (contents.seated) forSeats = Math.max(height * 0.19, sideways ? 0 : 96);
  const seats = fitSeats(width, forSeats, gap, contents);
  const cards = fitCards(width, height - seats.height - gap, gap, shape, contents);
  return {
    shape,
    lengths: {
      "board-gap": gap,
      "seats-height": seats.height,
      "seat-pile": seats.pile,
      "seat-width": seats.wide,
      "seat-height": seats.tall,
      "seat-gap": seats.between,
      "centre-card": cards.centre,
      "hand-card": cards.hand,
      "own-pile": cards.pile,
    },
    counts: { "seat-columns": seats.columns, "centre-columns": cards.columns },
  };
}

/** @param {number} width @param {number} height @param {number} gap @param {Contents} contents */
function fitSeats(width, height, gap, { rivals, seated }) {
  const options = range(Math.max(rivals, 1)).map((index) => {
    const columns = index + 1;
    const rows = Math.max(Math.ceil(rivals / columns), 1);
    const across = share(width, columns, gap);
    const between = across < 170 ? 1 : across < 330 ? 3 : 5;
    const heading = 24 + 2 * between;
    const pile = Math.floor(
      Math.min(
        (across - 4 - (PILES + 1) * between) / PILES,
        (Math.max(share(height, rows, gap), TARGET) - heading) / TALL,
        seated ? 72 : 112,
      ),
    );
    const tall = Math.ceil(Math.max(pile * TALL + heading, TARGET));
    const wide = Math.min(across, Math.max(PILES * pile + (PILES + 1) * between + 4, 132));
    return { columns, pile: Math.max(pile, 6), between, wide, tall, height: rows * (tall + gap) - gap };
  });
  const fitting = options.filter((option) => option.height <= Math.max(height, TARGET) + 1);
  return fitting.reduce((best, each) => (each.pile >= best.pile ? each : best), options.at(-1));
}

/**
 * @param {number} width @param {number} height @param {number} gap @param {string} shape
 * @param {Contents} contents
 */
function fitCards(width, height, gap, shape, { slots, seated, controls }) {
  const sideways = shape === "sideways";
  const centreWidth = (sideways ? width / 2 : width) - 2 * gap;
  const beside = controls && shape === "wide" ? 2 * (BUTTON_WIDTH + gap) : 0;
  const ownWidth = sideways ? width / 2 - gap : width - beside;
  const notice = controls ? NOTICE + gap : 0;
  const buttons = controls && !beside ? TARGET + gap : 0;

  for (let centre = LARGEST_CARD; ; centre -= 1) {
    const most = Math.min(Math.floor((centreWidth + gap) / (centre + gap)), LONGEST_ROW);
    const rows = Math.max(Math.ceil(slots / Math.max(most, 1)), 1);
    const centreHeight = rows * (centre * TALL + gap) + gap;
    const hand = Math.floor(Math.min(centre * 1.15, share(ownWidth, PILE_SIZE, gap), LARGEST_CARD));
    const wanted = Math.max(centre * 0.8, controls ? TARGET + 6 : 0);
    const pile = Math.floor(Math.min(wanted, share(ownWidth, PILES, gap)));
    const ownHeight = notice + (seated ? (hand + pile) * TALL + 4 * gap + buttons : 0);
    const needed = sideways ? Math.max(centreHeight, ownHeight) : centreHeight + ownHeight;
    if (needed <= height || centre === SMALLEST_CARD) {
      return { centre, hand, pile, columns: Math.max(Math.ceil(slots / rows), 1) };
    }
  }
}

/** One part of a length that is cut into equal parts with gaps between them. */
function share(/** @type {number} */ length, /** @type {number} */ parts, /** @type {number} */ gap) {
  return (length - (parts - 1) * gap) / parts;
}
