/** What lies over the middle while nobody can play: the countdown, a pause, or the winning call. */

import { byId, setText } from "../dom.js";
import { gettext } from "../language.js";
import { nameOf } from "../table/view.js";
import { speak } from "./commentary.js";
import { sound } from "./sound.js";

export class Curtain {
  #element = byId("curtain");
  #words = byId("curtain-words");
  #timer = 0;
  #game;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    byId("resume").addEventListener("click", () => {
      if (!game.presses.has("resume")) game.act({ type: "resume" });
      byId("table").focus();
    });
  }

  draw() {
    const { view, isHost } = this.#game;
    if (view.phase === "playing" && this.#element.dataset.phase === "playing") return;
    this.clear();
    this.#element.hidden = !["countdown", "paused", "finished"].includes(view.phase);
    this.#element.dataset.phase = view.phase;
    byId("resume").hidden = !(view.phase === "paused" && isHost);
    if (view.phase === "countdown") this.#count();
    else setText(this.#words, this.#element.hidden ? "" : this.#sentence());
  }

  clear() {
    clearTimeout(this.#timer);
  }

  #count() {
    const { msLeft } = this.#game;
    const number = String(Math.min(Math.max(Math.ceil(msLeft / 1000), 1), 3));
    if (this.#words.textContent !== number) {
      setText(this.#words, number);
      speak(number);
      sound("tick");
    }
    if (msLeft) this.#timer = setTimeout(() => this.#count(), (msLeft % 1000) + 1);
  }

  #sentence() {
    const { view } = this.#game;
    if (view.phase === "paused") {
      if (view.paused_by === undefined) return gettext("Paused by the organiser");
      return view.paused_by === view.you ? gettext("Paused") : gettext("Paused by %(name)s", { name: nameOf(view, view.paused_by) });
    }
    if (view.result.ending !== "call") return gettext("Game over");
    return view.winner === view.you ? gettext("You called Piles!") : gettext("%(name)s called Piles!", { name: nameOf(view, view.winner) });
  }
}
