/** Something that is shown for a while. */
export class Fleeting {
  /** @type {any} */ value = null;
  #timer = 0;
  #onEnd;

  /** @param {() => void} onEnd */
  constructor(onEnd) {
    this.#onEnd = onEnd;
  }

  /** @param {unknown} value @param {number} ms */
  show(value, ms) {
    this.value = value;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.value = null;
      this.#onEnd();
    }, ms);
  }

  hide() {
    this.value = null;
  }
}
