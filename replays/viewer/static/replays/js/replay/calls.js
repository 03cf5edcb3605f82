/** Each call of "Piles!", with its piles, its verdict and any dispute over it. */

import { byId, el } from "../../../games/js/dom.js";
import { gettext } from "../../../games/js/language.js";
import { verdictPiles } from "../../../games/js/table/pieces.js";
import { clockText, linkText, seatDot } from "./parts.js";

const OUTCOMES = {
  upheld: [gettext("Stood"), "badge--good"],
  rejected: [gettext("Rejected"), "badge--bad"],
  too_late: [gettext("Too late"), "badge--warn"],
};
const AT_ONCE = 20;

export class CallsPanel {
  root = byId("calls");

  /**
   * @param {import("./playhead.js").Playhead} playhead
   * @param {string} [disputes] where a seated player disputes a call
   */
  constructor(playhead, disputes) {
    Object.assign(this, { playhead, disputes });
  }

  /** @param {import("./tape.js").Tape} tape */
  load(tape) {
    const { calls } = tape.timeline;
    byId("tab-calls").textContent = calls.length ? gettext("Calls (%(count)s)", { count: calls.length }) : gettext("Calls");
    this.root.replaceChildren();
    const rank = (call) => (call.outcome === "upheld" ? Number.MAX_SAFE_INTEGER : call.seq);
    if (calls.length) this.#add(tape, [...calls].sort((a, b) => rank(b) - rank(a)));
    else this.root.append(el("p", { class: "empty" }, gettext("Nobody called “Piles!”")));
  }

  /** The call that stood comes first, then the latest, and the rest on request. */
  #add(tape, calls) {
    this.root.append(...calls.slice(0, AT_ONCE).map((call) => this.#article(tape, call)));
    if (calls.length <= AT_ONCE) return;
    const more = el("button", { class: "button", type: "button" }, gettext("Earlier calls"));
    more.addEventListener("click", () => {
      more.remove();
      this.#add(tape, calls.slice(AT_ONCE));
    });
    this.root.append(more);
  }

  #article(tape, call) {
    const [outcome, tone] = OUTCOMES[call.outcome];
    const wrongly = call.outcome === "upheld" && call.odd?.length > 0;
    const dispute = { class: "button", href: `${this.disputes}?call=${call.seq}` };
    return el(
      "article",
      { class: "call" },
      el(
        "h2",
        {},
        seatDot(call.seat),
        el("bdi", {}, tape.nameOf(call.seat)),
        el("span", { class: ["badge", tone] }, outcome),
        wrongly && el("span", { class: "badge badge--bad" }, gettext("Mixed piles")),
      ),
      call.piles && verdictPiles({ piles: call.piles, odd: call.odd ?? [] }),
      el("ol", {}, call.events.map((seq) => el("li", {}, this.#line(tape.momentAt(seq))))),
      this.disputes && el("a", dispute, gettext("Dispute this call")),
    );
  }

  /** @param {import("./tape.js").Moment} moment */
  #line(moment) {
    return el(
      "button",
      { class: "call-line", type: "button", onclick: () => this.playhead.visit(moment.seq) },
      el("span", { class: "moment-time" }, clockText(moment.clock_ms)),
      el("span", {}, moment.text, " ", el("small", {}, linkText(moment))),
    );
  }
}
