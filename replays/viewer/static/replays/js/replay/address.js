/** The page's address, which always leads back to the moment on show. */

import { gettext } from "../../../games/js/language.js";

/** Browsers limit how often a page may change its address. */
const SETTLE_MS = 200;
const THANKS_MS = 1500;

const query = new URLSearchParams(location.search);

/** @param {string} name @returns {number | undefined} */
function number(name) {
  const value = query.get(name)?.trim() ?? "";
  return /^\d+$/.test(value) ? Number(value) : undefined;
}

const embedded = query.get("embed") === "1";

/** What the address asked for when the page opened. */
export const asked = {
  embedded,
  seq: number("seq"),
  card: query.get("card")?.trim().toLowerCase() ?? null,
  range: embedded ? { from: number("from"), to: number("to") } : {},
};

export class Address {
  #timer = 0;

  /**
   * @param {import("./playhead.js").Playhead} playhead @param {import("./stage.js").Stage} stage
   * @param {HTMLButtonElement} button copies the address
   */
  constructor(playhead, stage, button) {
    Object.assign(this, { playhead, stage });
    const label = button.textContent;
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(this.#link());
        button.textContent = gettext("Copied");
        setTimeout(() => (button.textContent = label), THANKS_MS);
      } catch {
        // There is no clipboard over plain HTTP, as on a home network.
        prompt(gettext("Copy this link to the moment:"), this.#link());
      }
    });
  }

  update() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => history.replaceState(null, "", this.#link()), SETTLE_MS);
  }

  #link() {
    const { seq, tape } = this.playhead;
    const parts = Object.entries({ seq, seat: tape.eyes, card: this.stage.followed });
    return new URL(`?${new URLSearchParams(parts.filter(([, value]) => value))}`, location.href).href;
  }
}
