/** Turns what the player pressed into actions. Whether they are allowed is for the server to say. */

import { ownSeat, PILES, range } from "../table/view.js";

export class Moves {
  /** @type {{from?: number} | null} set while the player chooses piles to swap */
  moving = null;
  #game;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
  }

  get #holding() {
    return ownSeat(this.#game.expected).holding;
  }

  /** @param {number} pile */
  pressPile(pile) {
    if (this.moving?.from !== undefined) return this.swap(this.moving.from, pile);
    if (this.moving) return this.#setMoving({ from: pile });
    return this.#holding === pile ? this.putDown() : this.pickUp(pile);
  }

  /** @param {number} pile */
  pickUp(pile) {
    const holding = this.#holding;
    if (holding === undefined) this.#act({ type: "pick_up", pile });
    else if (holding !== pile) this.#act({ type: "put_down" }, { type: "pick_up", pile });
  }

  /** A card from the middle that is dropped on one of a full hand takes its place. */
  takeOnto(/** @type {string} */ card, /** @type {string | undefined} */ covered) {
    const { hand, centre } = this.#game.expected;
    if (hand?.every(Boolean) && centre.includes(card)) this.pressCard("discard", covered);
    this.pressCard("take", card);
  }

  /** @param {"discard" | "take"} type @param {string} [card] */
  pressCard(type, card) {
    if (card && !this.#game.presses.has(type, card)) this.#act({ type, card });
  }

  putDown() {
    if (this.moving) this.#setMoving(null);
    else if (this.#holding !== undefined) this.#act({ type: "put_down" });
  }

  turnUp() {
    this.#act({ type: "turn_up" });
  }

  call() {
    if (!this.#game.presses.has("call")) this.#act({ type: "call" });
  }

  toggleMoving() {
    this.#setMoving(this.moving ? null : { from: this.#holding });
  }

  /** Two piles change places, and the one in hand goes back to the hand. */
  swap(/** @type {number} */ one, /** @type {number} */ other) {
    if (one === other) return this.#setMoving(null);
    const order = range(PILES);
    [order[one], order[other]] = [other, one];
    const rearrange = { type: "rearrange", order };
    const holding = this.#holding;
    if (holding === undefined) return this.#act(rearrange);
    return this.#act({ type: "put_down" }, rearrange, { type: "pick_up", pile: order[holding] });
  }

  /** @param {{from?: number} | null} moving */
  #setMoving(moving) {
    this.moving = moving;
    this.#game.changed();
  }

  /** @param {...import("./presses.js").Action} actions */
  #act(...actions) {
    this.moving = null;
    this.#game.act(...actions);
  }
}
