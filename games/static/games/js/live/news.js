/** A line of news that is shown only for as long as it is true. */

import { showText } from "../dom.js";

/** @typedef {import("./commentary.js").Comment} Comment */

/** By then, why a press failed says nothing of whether the next one would. */
const FAILURE_MS = 10_000;

export class News {
  /** @type {Comment} */ #comment = {};
  /** @type {Comment | null} */ #failure = null;
  #element;
  #game;
  #standing;

  /**
   * @param {HTMLElement} element
   * @param {import("./game.js").Game} game
   * @param {() => string} [standing] what is said whatever else has happened
   */
  constructor(element, game, standing = () => "") {
    this.#element = element;
    this.#game = game;
    this.#standing = standing;
    game.onReturn(() => this.#dropFailure(this.#failure));
  }

  /** @param {Comment} comment */
  say(comment) {
    this.#comment = comment;
    this.draw();
  }

  draw() {
    const { view } = this.#game;
    if (view && this.#comment.holds?.(view) === false) this.#comment = {};
    const sentences = new Set([this.#comment.text, this.#standing(), this.#failure?.text]);
    showText(this.#element, [...sentences].filter(Boolean).join(" "));
  }

  /** Makes a request, and says why if it fails. @param {() => Promise<unknown>} request */
  async attempt(request) {
    this.#failure = null;
    this.say({});
    try {
      await request();
    } catch (error) {
      const failure = { text: /** @type {Error} */ (error).message };
      this.#failure = failure;
      this.draw();
      this.#element.scrollIntoView({ block: "nearest" });
      setTimeout(() => this.#dropFailure(failure), FAILURE_MS);
    }
  }

  /** @param {Comment | null} failure */
  #dropFailure(failure) {
    if (!failure || failure !== this.#failure) return;
    this.#failure = null;
    this.draw();
  }
}
