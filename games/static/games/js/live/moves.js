/** Turns what the player pressed into actions. Whether they are allowed is for the server to say. */

import { ownSeat, PILES, range } from "../table/view.js";

const DOUBLE_TAP_MS = 350;

export class Moves {
  /** @type {{from?: number} | null} set while the player chooses piles to swap */
  moving = null;
  #last = { target: null, at: 0 };
  #game;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
  }

  /**
   * The view with the player's piles where pending presses have put them. It shows no new face:
   * a pile that is on its way to the hand has its back to the player.
   * @returns {import("../table/view.js").View}
   */
  get expected() {
    const { view, presses } = this.#game;
    if (!ownSeat(view)) return view;
    let { holding, piles } = ownSeat(view);
    let { hand } = view;
    for (const { type, pile, order } of presses.pending) {
      if (type === "rearrange") piles = order.map((from) => piles[from]);
      if (["pick_up", "put_down", "turn_up"].includes(type)) [holding, hand] = [pile, undefined];
    }
    const seats = { ...view.seats, [view.you]: { ...ownSeat(view), holding, piles } };
    return { ...view, seats, hand };
  }

  get #holding() {
    return ownSeat(this.expected).holding;
  }

  /**
   * Runs a press, unless it is the second half of a double tap.
   * @param {Element} target @param {() => void} press
   */
  once(target, press) {
    const at = performance.now();
    if (target === this.#last.target && at - this.#last.at < DOUBLE_TAP_MS) return;
    this.#last = { target, at };
    press();
  }

  /** @param {number} pile */
  pressPile(pile) {
    if (this.moving?.from !== undefined) return this.swap(this.moving.from, pile);
    if (this.moving) return this.#setMoving({ from: pile });
    const holding = this.#holding;
    if (holding === undefined) return this.#act({ type: "pick_up", pile });
    if (holding === pile) return this.putDown();
    return this.#act({ type: "put_down" }, { type: "pick_up", pile });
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
    const order = range(PILES).with(one, other).with(other, one);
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
