/**
 * What the player has done and the server has not yet answered.
 *
 * Actions go out at once, except those behind an unanswered take. A take can lose a race, and
 * what the player did next assumed that it had won, so it must still be possible to cancel that.
 */

const MOST_PENDING = 24;
const STALE_MS = 30_000;

/** @typedef {{type: string, id?: number, card?: string, pile?: number, order?: number[]}} Action */

export class Presses {
  /** @type {Action[]} in order; those that have been sent have an id */
  pending = [];
  #nextId = 1;
  /** @type {WeakMap<Action, number>} */ #pressedAt = new WeakMap();
  #link;

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** @param {Action[]} actions */
  add(actions) {
    if (this.pending.length + actions.length > MOST_PENDING) return;
    for (const action of actions) this.#pressedAt.set(action, Date.now());
    this.pending.push(...actions);
    this.#sendNew();
  }

  /** @param {string} type @param {string} [card] */
  has(type, card) {
    return this.pending.some((action) => action.type === type && action.card === card);
  }

  /**
   * @param {number} id @param {boolean} refused
   * @returns {Action | undefined} the action, unless it had been cancelled
   */
  settle(id, refused) {
    const index = this.pending.findIndex((action) => action.id === id);
    if (index < 0) return undefined;
    const action = this.pending[index];
    this.pending = refused ? [] : this.pending.slice(index + 1);
    this.#sendNew();
    return action;
  }

  /** Those that a snapshot covers, whose answers were lost. @param {number} lastId */
  answered(lastId) {
    return this.pending.filter((action) => action.id <= lastId);
  }

  /** Whether the seat has acted under an id that this page never gave. @param {number} lastId */
  isBehind(lastId) {
    return lastId >= this.#nextId;
  }

  /**
   * Sends again what a snapshot does not cover, unless it is stale.
   * @param {number} lastId
   * @param {boolean} [changed] whether the table is no longer the one that the player pressed on
   * @returns {boolean} whether any presses were dropped
   */
  resume(lastId, changed = false) {
    const waiting = this.pending.slice(this.answered(lastId).length);
    const stale = waiting.some((action) => changed || Date.now() - this.#pressedAt.get(action) > STALE_MS);
    this.pending = stale ? [] : waiting;
    this.#nextId = Math.max(this.#nextId, lastId + 1);
    for (const action of this.pending) if (action.id) this.#link.send(action);
    this.#sendNew();
    return stale;
  }

  cancel() {
    this.pending = [];
  }

  #sendNew() {
    if (this.#link.state !== "open") return;
    for (const action of this.pending) {
      if (!action.id) {
        action.id = this.#nextId++;
        this.#link.send(action);
      }
      if (action.type === "take") return;
    }
  }
}
