/** What the API says of this game, beyond the view. */

import { api } from "../api.js";
import { GAME_URL } from "./page.js";

const AGAIN_MS = 3000;

export class Summary {
  /** @type {any} null until the first answer */ value = null;
  #stale = true;
  #fetching = false;
  #timer = 0;
  #game;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    game.onReturn(() => this.expire());
    document.addEventListener("visibilitychange", () => document.hidden || game.changed());
  }

  expire() {
    this.#stale = true;
  }

  /** Fetches it if it is out of date, and has the page drawn again. Call it while drawing. */
  async refresh() {
    if (!this.#stale || this.#fetching || (document.hidden && this.value)) return;
    [this.#stale, this.#fetching] = [false, true];
    clearTimeout(this.#timer);
    try {
      this.value = await api("GET", GAME_URL);
      // A rematch is another game, of which this page's socket hears nothing.
      if (this.value.rematch) this.#expireSoon();
    } catch {
      this.#expireSoon();
    }
    this.#fetching = false;
    this.#game.changed();
  }

  #expireSoon() {
    this.#timer = window.setTimeout(() => {
      this.expire();
      this.#game.changed();
    }, AGAIN_MS);
  }
}
