/** Small things that every part of the table's page needs. */

import { byId } from "../dom.js";
import { stopwatch } from "../stopwatch.js";

/**
 * @type {{game: string, isRematch: boolean, minPlayers: number, maxPlayers: number, timeLimitMs: number,
 *   verificationMs: number, sentences: Record<string, string>}}
 */
export const config = JSON.parse(byId("table-config").textContent);

export const GAME_URL = `/api/games/${config.game}/`;

/** @param {number} ms @returns {string} such as "4:07" */
export function minutes(ms) {
  return stopwatch(ms).slice(0, -2);
}

/**
 * The socket's sentences are English for everyone, so the page words the code.
 * @param {{code: string, reason?: string, message?: string}} refusal or an error
 */
export function sentenceFor({ code, reason, message }) {
  return config.sentences[reason ?? code] ?? message;
}

/** A yes or no that this browser remembers, unless its owner has blocked storage. */
export class Preference {
  #key;
  #value = false;

  /** @param {string} name */
  constructor(name) {
    this.#key = `piles.${name}`;
    try {
      this.#value = localStorage.getItem(this.#key) === "true";
    } catch {}
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    this.#value = value;
    try {
      localStorage.setItem(this.#key, String(value));
    } catch {}
  }
}
