/** One card's journey through the game. */

import { cardBack, cardFace, describeCard } from "../../../games/js/cards.js";
import { byId, el } from "../../../games/js/dom.js";
import { gettext } from "../../../games/js/language.js";
import { MomentList } from "./list.js";

/** @param {string} card @returns {string} its name without its colour */
const garmentOf = (card) => describeCard(card.split(":")[0]);

export class JourneyPanel {
  select = byId("card");

  /**
   * @param {import("./playhead.js").Playhead} playhead
   * @param {import("./stage.js").Stage} stage
   * @param {string | null} card the one to begin with
   * @param {() => void} changed
   */
  constructor(playhead, stage, card, changed) {
    Object.assign(this, { playhead, stage, changed });
    stage.followed = card;
    this.list = new MomentList(byId("journey"), playhead);
    this.select.addEventListener("change", () => this.#follow(this.select.value || null));
    stage.root.addEventListener("click", (event) => {
      const pressed = event.target.closest("[data-card]")?.dataset.card;
      if (!pressed) return;
      this.#follow(pressed === stage.followed ? null : pressed);
      byId("tab-card").click();
    });
  }

  /** @param {import("./tape.js").Tape} tape */
  load(tape) {
    const groups = new Map();
    for (const card of tape.timeline.cards) {
      const label = garmentOf(card);
      if (!groups.has(label)) groups.set(label, el("optgroup", { label }));
      groups.get(label).append(new Option(describeCard(card), card));
    }
    this.select.replaceChildren(new Option(gettext("Choose a card"), ""), ...groups.values());
    this.#follow(tape.timeline.cards.includes(this.stage.followed) ? this.stage.followed : null);
  }

  update() {
    this.list.update();
  }

  /** @param {string | null} card */
  async #follow(card) {
    const { tape } = this.playhead;
    this.stage.followed = card;
    this.select.value = card ?? "";
    byId("followed").replaceChildren(card ? cardFace(card) : cardBack());
    this.list.show([], card ? gettext("Looking…") : gettext("Choose a card, or press one on the table, to see where it went."));
    this.changed();
    if (!card) return;
    const show = (stops, ifEmpty) => {
      if (card === this.stage.followed && tape === this.playhead.tape) this.list.show(stops, ifEmpty);
    };
    try {
      show(await tape.journeyOf(card), gettext("This card was never in sight."));
    } catch (error) {
      show([], error.message);
    }
  }
}
