/** Where on the tape the viewer is, and every way of moving along it. */

import { lastUpTo } from "./tape.js";

/** A hidden tab gets no frames, and must not leap ahead when it is shown again. */
const LONGEST_FRAME_MS = 500;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Playhead {
  /** @type {import("./tape.js").Tape} */ tape;
  seq = 0;
  ms = 0;
  speed = 1;
  playing = false;
  #frame = 0;
  #moved;

  /** @param {() => void} moved called after every change */
  constructor(moved) {
    this.#moved = moved;
  }

  get moment() {
    return this.tape.momentAt(this.seq);
  }

  /** @param {number} seq */
  seek(seq) {
    this.seq = this.tape.within(seq);
    this.ms = this.moment.tape_ms;
    this.#moved();
  }

  /** @param {number} ms a time on the tape */
  scrub(ms) {
    const { moments, startMs, endMs } = this.tape;
    this.ms = clamp(ms, startMs, endMs);
    this.seq = moments[lastUpTo(moments, "tape_ms", this.ms)].seq;
    this.#moved();
  }

  /** Stops at an event. @param {number} seq */
  visit(seq) {
    this.playing = false;
    this.seek(seq);
  }

  /**
   * Stops at the next or previous of some events, if there is one.
   * @param {1 | -1} direction @param {{seq: number}[]} [among]
   */
  step(direction, among = this.tape.moments) {
    const index =
      direction > 0
        ? lastUpTo(among, "seq", this.seq) + 1
        : lastUpTo(among, "seq", this.moment.seq - 1);
    this.visit(among[index]?.seq ?? this.seq);
  }

  toggle() {
    this.playing = !this.playing;
    if (this.playing && this.ms >= this.tape.endMs) this.seek(this.tape.firstSeq);
    cancelAnimationFrame(this.#frame);
    this.#runFrom(performance.now());
    this.#moved();
  }

  /** Time stands still while a view is on its way. @param {number} then */
  #runFrom(then) {
    this.#frame = requestAnimationFrame((now) => {
      if (!this.playing) return;
      const passed = this.tape.viewAt(this.seq) ? clamp(now - then, 0, LONGEST_FRAME_MS) : 0;
      const ms = this.ms + passed * this.speed;
      this.playing = ms < this.tape.endMs;
      this.scrub(ms);
      this.#runFrom(now);
    });
  }
}
