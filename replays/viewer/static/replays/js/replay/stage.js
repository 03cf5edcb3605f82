/** The table at the playhead. */

import { el } from "../../../games/js/dom.js";
import { gettext } from "../../../games/js/language.js";
import { TableRenderer } from "../../../games/js/table/renderer.js";

const LOOK_AHEAD = 90;
const LOOK_BEHIND = 10;
const RETRY_MS = 1500;
const FASTEST_WITH_MOTION = 2;
const PHASES = {
  lobby: gettext("Before the deal"),
  countdown: gettext("Countdown"),
  verifying: gettext("Checking a call"),
  paused: gettext("Paused"),
};

export class Stage {
  /** @type {string | null} */ followed = null;
  #drawn = {};
  #fetching = false;

  /**
   * @param {HTMLElement} root its `data-seq` is the event that is on show
   * @param {import("./playhead.js").Playhead} playhead
   * @param {(error: Error | null) => void} report
   */
  constructor(root, playhead, report) {
    Object.assign(this, { root, playhead, report });
    this.renderer = new TableRenderer(root);
    this.phase = root.appendChild(el("span", { class: "replay-phase badge", hidden: true }));
  }

  update() {
    const { tape, seq } = this.playhead;
    if (tape.viewAt(seq)) this.#draw(tape, seq);
    const wanted = [seq];
    if (this.playhead.playing || this.#drawn.stepped) {
      wanted.push(tape.within(seq + LOOK_AHEAD), tape.within(seq - LOOK_BEHIND));
    }
    const missing = wanted.find((each) => !tape.viewAt(each));
    if (missing !== undefined) this.#fetch(tape, missing);
  }

  /** One request at a time, so that a long drag asks only for what can be shown. */
  async #fetch(tape, seq) {
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      await tape.fetchView(seq);
      this.report(null);
      const overtaken = tape === this.playhead.tape && !tape.viewAt(this.playhead.seq);
      if (overtaken) this.#draw(tape, seq);
    } catch (error) {
      this.report(error);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.#fetching = false;
    this.update();
  }

  /** @param {import("./tape.js").Tape} tape @param {number} seq */
  #draw(tape, seq) {
    const [before, followed] = [this.#drawn, this.followed];
    if (before.tape === tape && before.seq === seq && before.followed === followed) return;
    const stepped = before.tape === tape && Math.abs(seq - before.seq) <= 3;
    this.#drawn = { tape, seq, followed, stepped };

    const { playing, speed } = this.playhead;
    const moving = stepped && !(playing && speed > FASTEST_WITH_MOTION);
    const view = tape.viewAt(seq);
    const call = tape.timeline.calls.findLast((each) => each.seq <= seq && seq <= each.settled);
    const odd = call && (!tape.eyes || seq === call.settled) ? (call.odd ?? []) : [];
    const rejected = call?.outcome === "rejected" && seq === call.settled;
    this.renderer.draw(view, {
      verdict: rejected ? call : undefined,
      marked: followed ? [followed] : odd,
      actor: moving ? tape.momentAt(Math.max(seq, before.seq)).seat : undefined,
    });
    for (const seat of this.root.querySelectorAll(".seat")) seat.dataset.colour = seat.dataset.seat;
    this.phase.textContent = PHASES[view.phase] ?? "";
    this.phase.hidden = !PHASES[view.phase];
    this.root.dataset.seq = seq;
  }
}
