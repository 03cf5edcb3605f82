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
const FANNED_BELOW = 22;
const NARROWEST_SPLIT_SEAT = 84;
/** Seats may overrun their height by this much, from rounding. */
const SLACK = 1;
/** A replay shows every card at this size, or a little under where that saves a column. */
const LEGIBLE_CARD = 18;
const BARELY_LEGIBLE_CARD = 16;
const REPLAY_CENTRE_CARD = 24;

/** A seat's piles lie in one row, each two cards by two, or in three rows, each four cards by one. */
const SQUARE = { name: "square", across: PILES, cards: 2, edge: 4 };
const FLAT = { name: "flat", across: 2, cards: PILE_SIZE, edge: 5 };

/**
 * @typedef {{slots: number, rivals: number, seated: boolean, controls: boolean}} Contents
 *   a table with no controls is a replay
 * @param {number} boxWidth @param {number} boxHeight @param {Contents} contents
 * @returns {{shape: string, seats: string, leastHeight: number, lengths: Record<string, number>,
 *   counts: Record<string, number>}} the box must grow if it is lower than `leastHeight`
 */
export function fit(boxWidth, boxHeight, contents) {
  const { seated, controls } = contents;
  // A replay's least height must not depend on its height, or growing would change it again.
  const extent = controls ? Math.min(boxWidth, boxHeight) : boxWidth * 0.75;
  const gap = Math.round(Math.min(Math.max(extent / 64, 4), controls ? 14 : 8));
  const width = boxWidth - 2 * gap;
  const least = controls ? { seats: 0, rest: 0 } : leastForReplay(width, gap, contents);
  const leastHeight = Math.ceil(least.seats + least.rest + 2 * gap);
  const height = Math.max(boxHeight, leastHeight) - 2 * gap;
  const sideways = seated && height < 440 && width > Math.max(1.4 * height, 440);

  let forSeats = height * 0.6;
  if (seated) forSeats = Math.max(height * 0.19, sideways || !controls ? 0 : 96);
  else if (!controls) forSeats = height - Math.min(height * 0.22, 140);
  forSeats = Math.max(Math.min(forSeats, height - least.rest), least.seats);

  const arrange = (shape, room = forSeats) => {
    const across = shape === "split" ? share(width, 2, gap) : width;
    const seats = fitSeats(across, room, gap, contents);
    return { shape, seats, cards: fitCards(width, height, seats.height + gap, gap, shape, contents) };
  };
  const choices = [arrange(sideways ? "sideways" : width >= 760 ? "wide" : "upright")];
  if (sideways && controls) {
    // Sideways, the seats lie along the top. Split, they lie over the middle, in one row or two.
    const oneRow = arrange("split");
    choices.push(oneRow.seats.wide >= NARROWEST_SPLIT_SEAT ? oneRow : arrange("split", 2 * TARGET + gap));
  }
  const smallest = ({ cards }) => Math.min(cards.centre, cards.hand);
  const { shape, seats, cards } = choices.reduce((best, each) => (smallest(each) > smallest(best) ? each : best));
  return {
    shape,
    seats: seats.pile < FANNED_BELOW ? "small" : seats.form.name,
    leastHeight,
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

/** The heights that keep every card legible: of the seats, and of all that lies below them. */
function leastForReplay(/** @type {number} */ width, /** @type {number} */ gap, /** @type {Contents} */ contents) {
  const options = seatOptions(width, Infinity, gap, contents, LEGIBLE_CARD);
  const legible = options.filter(({ card }) => card >= BARELY_LEGIBLE_CARD);
  const seats = Math.min(...(legible.length ? legible : options).map(({ height }) => height));
  const centre = fitCentre(width - 2 * gap, REPLAY_CENTRE_CARD, gap, contents).height;
  const own = fitOwn(width, REPLAY_CENTRE_CARD, gap, false, contents).height;
  return { seats, rest: gap + centre + own + SLACK };
}

/** @param {number} width @param {number} height @param {number} gap @param {Contents} contents */
function fitSeats(width, height, gap, contents) {
  const options = seatOptions(width, height, gap, contents, contents.seated ? 34 : 54);
  const fitting = options.filter((option) => option.height <= Math.max(height, TARGET) + SLACK);
  // Where none fits, the lowest will have to do.
  const lowest = options.reduce((best, each) => (each.height < best.height ? each : best));
  if (!fitting.length) return lowest;
  return fitting.reduce((best, each) => (each.card >= best.card ? each : best));
}

/**
 * The seats in each number of columns, and in each form.
 * @param {number} width @param {number} height @param {number} gap @param {Contents} contents
 * @param {number} largestCard
 */
function seatOptions(width, height, gap, { rivals, controls }, largestCard) {
  const option = (form, columns) => {
    const rows = Math.max(Math.ceil(rivals / columns), 1);
    const across = share(width, columns, gap);
    const between = across < 170 ? 1 : across < 330 ? 3 : 5;
    const heading = 24 + 2 * between;
    const margins = (form.across + 1) * between + 4;
    const pileRows = PILES / form.across;
    const tallness = form === FLAT ? TALL / PILE_SIZE : TALL;
    const spacing = (pileRows - 1) * 3;
    const room = Math.max(share(height, rows, gap), TARGET) - heading - spacing;
    const most = largestCard * form.cards + form.edge;
    const fitted = Math.min((across - margins) / form.across, room / pileRows / tallness, most);
    const pile = Math.max(Math.floor(fitted), 6);
    const card = (pile - form.edge) / form.cards;
    const tall = Math.ceil(Math.max(pileRows * pile * tallness + spacing + heading, TARGET));
    const wide = Math.min(across, Math.max(form.across * pile + margins, 132));
    return { form, columns, pile, card, between, wide, tall, height: rows * (tall + gap) - gap };
  };
  const forms = controls ? [SQUARE] : [FLAT, SQUARE];
  return forms.flatMap((form) => range(Math.max(rivals, 1)).map((index) => option(form, index + 1)));
}

/**
 * @param {number} width @param {number} height @param {number} seats the height that they take
 * @param {number} gap @param {string} shape @param {Contents} contents
 */
function fitCards(width, height, seats, gap, shape, contents) {
  const halves = shape === "sideways" || shape === "split";
  const across = halves ? share(width, 2, gap) : width;
  const middle = (size) => fitCentre(across - 2 * gap, size, gap, contents);
  const own = (size) => fitOwn(across, size, gap, shape === "wide", contents);
  const [forMiddle, forOwn] = [height - seats, shape === "split" ? height : height - seats];

  const centre = largest((size) => middle(size).height + (halves ? 0 : own(size).height) <= forMiddle);
  const { hand, pile } = own(halves ? largest((size) => own(size).height <= forOwn) : centre);
  return { centre, hand, pile, columns: middle(centre).columns };
}

/** The middle, with cards of this size. In a game, no row is longer than a row of keys. */
function fitCentre(width, size, gap, { slots, controls }) {
  const most = Math.min(Math.floor((width + gap) / (size + gap)), controls ? LONGEST_ROW : slots);
  const rows = Math.max(Math.ceil(slots / Math.max(most, 1)), 1);
  const height = most < 1 && slots ? Infinity : rows * (size * TALL + gap) + gap;
  return { columns: Math.max(Math.ceil(slots / rows), 1), height };
}

/** The notice, hand, piles and buttons that go with middle cards of this size. */
function fitOwn(width, size, gap, wide, { seated, controls }) {
  const beside = controls && wide ? 2 * (BUTTON_WIDTH + gap) : 0;
  const notice = controls ? NOTICE + gap : 0;
  const buttons = controls && !beside ? TARGET + gap : 0;
  const hand = Math.floor(Math.min(size * 1.15, share(width - beside, PILE_SIZE, gap), LARGEST_CARD));
  const wanted = Math.max(size * 0.8, controls ? TARGET + 6 : 2 * LEGIBLE_CARD + SQUARE.edge);
  const pile = Math.floor(Math.min(wanted, share(width - beside, PILES, gap)));
  return { hand, pile, height: notice + (seated ? (hand + pile) * TALL + 4 * gap + buttons : 0) };
}

/** @param {(size: number) => boolean} fits @returns {number} the largest size of card that does */
function largest(fits) {
  let size = LARGEST_CARD;
  while (size > SMALLEST_CARD && !fits(size)) size -= 1;
  return size;
}

/** One part of a length that is cut into equal parts with gaps between them. */
function share(/** @type {number} */ length, /** @type {number} */ parts, /** @type {number} */ gap) {
  return (length - (parts - 1) * gap) / parts;
}
