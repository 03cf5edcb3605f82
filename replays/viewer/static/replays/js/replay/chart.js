/** Each player's progress, drawn along the tape. */

import { byId, el, setText } from "../../../games/js/dom.js";
import { gettext } from "../../../games/js/language.js";
import { Drawing, scrubbable, seatDot } from "./parts.js";
import { lastUpTo } from "./tape.js";

const GRID_LINES = 3;
/** Lines are drawn this far apart, so that equal scores do not hide each other. */
const APART = 0.006;

export class Chart {
  plot = byId("chart");
  /** @type {{points: number[][], score: HTMLElement}[]} */ #lines = [];

  /** @param {import("./playhead.js").Playhead} playhead */
  constructor(playhead) {
    this.playhead = playhead;
    scrubbable(this.plot, playhead);
  }

  /** @param {import("./tape.js").Tape} tape */
  load(tape) {
    const { measure, least, most, lines } = tape.timeline.progress;
    const across = (seq) => tape.share(tape.momentAt(seq).tape_ms).toFixed(5);
    const drawing = new Drawing();
    for (let line = 0; line <= GRID_LINES; line++) {
      drawing.add("chart-grid", "none", `M0 ${line / GRID_LINES}H1`);
    }
    lines.forEach(({ seat, points }, index) => {
      const offset = (index - (lines.length - 1) / 2) * APART;
      const down = (value) => ((most - value) / (most - least) + offset).toFixed(3);
      const steps = points.map(([seq, value], n) =>
        n ? `H${across(seq)}V${down(value)}` : `M${across(seq)} ${down(value)}`,
      );
      drawing.add("chart-line", seat, `${steps.join("")}H1`);
    });
    const label = (value) => el("span", { class: "chart-label" }, String(value));
    this.plot.replaceChildren(label(most), label(least), drawing.element(), el("span", { class: "cursor" }));

    byId("measure").textContent = gettext("%(measure)s, out of %(most)s", { measure, most });
    this.#lines = lines.map((line) => ({ ...line, score: el("b") }));
    byId("legend").replaceChildren(
      ...this.#lines.map(({ seat, score }) =>
        el("li", {}, seatDot(seat), el("bdi", {}, tape.nameOf(seat)), scriptMark(tape, seat), score),
      ),
    );
  }

  update() {
    const { tape, seq, ms } = this.playhead;
    this.plot.style.setProperty("--cursor", tape.share(ms));
    for (const { points, score } of this.#lines) {
      setText(score, String(points[lastUpTo(points, 0, seq)]?.[1] ?? "–"));
    }
  }
}

function scriptMark({ timeline }, number) {
  const { script } = timeline.seats.find(({ seat }) => seat === number);
  return script && el("span", { class: "badge badge--plain" }, gettext("script"));
}
