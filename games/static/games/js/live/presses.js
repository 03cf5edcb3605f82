/**
 * What the player has done and the server has not yet answered.
 *
 * Actions go out at once, except those behind an unanswered take. A take can lose a race, and
 * what the player did next assumed that it had won, so it must still be possible to cancel that.
 */

const MOST_PENDING = 24;

/** @typedef {{type: string, id?: number, card?: string, pile?: number, order?: number[]}} Action */

export class Presses {
  /** @type {Action[]} in order; those that have been sent have an id */
  pending = [];
  #nextId = 1;
  #link;

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** @param {Action[]} actions */
  add(actions) {
    if (this.pending.length + actions.length > MOST_PENDING) return;
    this.pending.push(...actions);
    this.#sendNew();
  }

  /** @param {string} type @param {string} [card] */
  has(type, card) {
    return this.pending.some((action) => action.type === type && action.card === card);
  }

  /**
   * @param {number} id @param {boolean} refused
   * @returns {boolean} false if the action had been cancelled
   */
  settle(id, refused) {
    const index = this.pending.findIndex((action) => action.id === id);
    if (index < 0) return false;
    this.pending = refused ? [] : this.pending.slice(index + 1);
    this.#sendNew();
    return true;
  }

  /** Sends again what a snapshot does not cover. @param {number} lastId */
  resume(lastId) {
    const covered = this.pending.filter((action) => action.id <= lastId);
    // Nothing says whether a take that was answered meanwhile had won.
    this.pending = covered.at(-1)?.type === "take" ? [] : this.pending.slice(covered.length);
    this.#nextId = Math.max(this.#nextId, lastId + 1);
    for (const action of this.pending) if (action.id) this.#link.send(action);
    this.#sendNew();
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
