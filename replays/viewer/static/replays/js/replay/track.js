/** The timeline: lanes of marks above a slider, with the clock and the current event's caption. */

import { byId, el } from "../../../games/js/dom.js";
import { formatNumber, gettext } from "../../../games/js/language.js";
import { clockText, Drawing, linkText, pointIn, scrubbable, seatDot } from "./parts.js";
import { lastUpTo } from "./tape.js";

const LANE_OF = { set: 0, mixed: 0, grab: 1, disconnected: 2, stand_in: 2, call: 3, dispute: 3 };
const LANES = 4;
const REACH_PX = 14;

export class Track {
  /** @type {{x: number, end: number, y: number, kind: string, moment: object}[]} */ #marks = [];
  #captioned = null;
  lanes = byId("lanes");
  slider = byId("slider");
  tip = el("span", { class: "track-tip", hidden: true });

  /** @param {import("./playhead.js").Playhead} playhead */
  constructor(playhead) {
    this.playhead = playhead;
    scrubbable(this.lanes, playhead, (event) => this.#markAt(event)?.moment.seq);
    this.lanes.addEventListener("pointermove", (event) => this.#explain(this.#markAt(event)));
    this.lanes.addEventListener("pointerleave", () => this.#explain());
    this.slider.addEventListener("input", () => {
      playhead.scrub(playhead.tape.msAt(this.slider.valueAsNumber));
    });
  }

  /** @param {import("./tape.js").Tape} tape */
  load(tape) {
    const place = (seq) => tape.share(tape.momentAt(seq).tape_ms);
    const mark = (kind, moment, last = moment.seq) => {
      const y = (LANE_OF[kind] + 0.5) / LANES;
      return { kind, moment, y, x: place(moment.seq), end: place(last) };
    };
    const { moments, absences, calls } = tape.timeline;
    const called = new Set(calls.map((call) => call.seq));
    this.#marks = [
      ...absences
        .filter(({ first, last }) => first <= tape.lastSeq && last >= tape.firstSeq)
        .map(({ kind, first, last }) => mark(kind, moments[lastUpTo(moments, "seq", first)], last)),
      ...tape.highlights
        .filter(({ topic, seq }) => (topic === "call" ? called.has(seq) : topic in LANE_OF))
        .map((moment) => mark(moment.topic, moment)),
    ];
    const drawing = new Drawing();
    for (const { kind, moment, x, y, end } of this.#marks) {
      const tick = kind === "grab";
      const data = tick ? `M${x} ${y - 0.07}v0.14` : `M${x} ${y}H${end + 1e-6}`;
      drawing.add(`mark-${kind}`, moment.seat ?? "none", data);
    }
    this.lanes.replaceChildren(drawing.element(), el("span", { class: "cursor" }), this.tip);
  }

  update() {
    const { tape, seq, ms, moment, playing } = this.playhead;
    const running = tape.viewAt(seq)?.phase === "playing";
    const clock = clockText(moment.clock_ms + (running ? ms - moment.tape_ms : 0));
    this.slider.value = tape.share(ms);
    this.lanes.style.setProperty("--cursor", tape.share(ms));
    this.slider.style.setProperty("--cursor", tape.share(ms));
    byId("clock").textContent = clock;
    const count = gettext("Event %(number)s of %(last)s", {
      number: formatNumber(seq),
      last: formatNumber(tape.timeline.last_seq),
    });
    byId("count").textContent = count;
    if (!playing) this.slider.setAttribute("aria-valuetext", `${clock}. ${count}`);

    const caption = byId("caption");
    caption.setAttribute("aria-live", playing ? "off" : "polite");
    if (moment === this.#captioned) return;
    this.#captioned = moment;
    const link = el("span", { class: "muted small" }, linkText(moment));
    caption.replaceChildren(seatDot(moment.seat), el("span", {}, moment.text, " ", link));
  }

  /** @param {PointerEvent} event */
  #markAt(event) {
    const { x, y } = pointIn(this.lanes, event);
    const { clientWidth, clientHeight } = this.lanes;
    let [nearest, least] = [undefined, REACH_PX];
    for (const mark of this.#marks) {
      const across = Math.max(mark.x - x, x - mark.end, 0) * clientWidth;
      const distance = Math.hypot(across, (mark.y - y) * clientHeight);
      if (distance <= least) [nearest, least] = [mark, distance];
    }
    return nearest;
  }

  #explain(mark) {
    this.tip.hidden = !mark;
    if (!mark) return;
    this.tip.textContent = `${clockText(mark.moment.clock_ms)} ${mark.moment.text}`;
    this.tip.style.setProperty("--at", mark.x);
  }
}
