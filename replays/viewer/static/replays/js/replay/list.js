/** A list of moments of any length, of which only the rows in sight are in the page. */

import { el } from "../../../games/js/dom.js";
import { clockText, linkText, seatDot } from "./parts.js";
import { lastUpTo } from "./tape.js";

const ROW_REM = 2.75;
const SPARE_ROWS = 4;

export class MomentList {
  /** @type {import("./tape.js").Moment[]} */ #moments = [];
  /** @type {Map<number, HTMLElement>} */ #rows = new Map();
  #current = -1;
  #sheet = el("div", { class: "moments-sheet" });
  #empty = el("p", { class: "empty" });

  /** @param {HTMLElement} root @param {import("./playhead.js").Playhead} playhead */
  constructor(root, playhead) {
    Object.assign(this, { root, playhead });
    root.setAttribute("role", "listbox");
    root.tabIndex = 0;
    root.style.setProperty("--row", `${ROW_REM}rem`);
    root.append(this.#sheet);
    root.after(this.#empty);
    root.addEventListener("scroll", () => this.#draw());
    root.addEventListener("keydown", (event) => {
      const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      playhead.step(direction, this.#moments);
    });
    new ResizeObserver(() => this.#reveal()).observe(root);
  }

  /** @param {import("./tape.js").Moment[]} moments @param {string} ifEmpty */
  show(moments, ifEmpty) {
    this.#moments = moments;
    this.#rows.clear();
    this.#sheet.replaceChildren();
    this.#sheet.style.setProperty("--rows", moments.length);
    this.#empty.textContent = ifEmpty;
    this.#empty.hidden = moments.length > 0;
    this.root.hidden = !moments.length;
    this.#current = NaN;
    this.update();
  }

  update() {
    const current = lastUpTo(this.#moments, "seq", this.playhead.seq);
    if (current === this.#current) return;
    this.#current = current;
    this.#reveal();
  }

  get #rowHeight() {
    return ROW_REM * parseFloat(getComputedStyle(document.documentElement).fontSize);
  }

  /** Scrolls as little as keeps the current row and its neighbours in sight, or centres a far one. */
  #reveal() {
    const { scrollTop, clientHeight } = this.root;
    const row = this.#rowHeight;
    const top = this.#current * row;
    const near = Math.max(top + 2 * row - clientHeight, Math.min(scrollTop, top - row));
    const far = Math.abs(near - scrollTop) > clientHeight / 2;
    this.root.scrollTop = far ? top + (row - clientHeight) / 2 : near;
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.root;
    const height = this.#rowHeight;
    const first = Math.max(0, Math.floor(scrollTop / height) - SPARE_ROWS);
    const end = Math.min(this.#moments.length, (scrollTop + clientHeight) / height + SPARE_ROWS);
    for (const [index, row] of this.#rows) {
      if (index >= first && index < end) continue;
      row.remove();
      this.#rows.delete(index);
    }
    for (let index = first; index < end; index++) {
      if (!this.#rows.has(index)) {
        const [row, above] = [this.#row(index), this.#rows.get(index - 1)];
        this.#rows.set(index, row);
        if (above) above.after(row);
        else this.#sheet.prepend(row);
      }
      this.#rows.get(index).setAttribute("aria-selected", index === this.#current);
    }
    const active = this.#rows.get(this.#current);
    if (active) this.root.setAttribute("aria-activedescendant", active.id);
    else this.root.removeAttribute("aria-activedescendant");
  }

  /** @param {number} index */
  #row(index) {
    const moment = this.#moments[index];
    const link = linkText(moment);
    return el(
      "div",
      {
        id: `${this.root.id}-${moment.seq}`,
        class: ["moment", moment.topic && `moment--${moment.topic}`],
        role: "option",
        title: link ? `${moment.text} (${link})` : moment.text,
        "aria-posinset": index + 1,
        "aria-setsize": this.#moments.length,
        style: { "--index": index },
        onclick: () => this.playhead.visit(moment.seq),
      },
      el("span", { class: "moment-time" }, clockText(moment.clock_ms)),
      seatDot(moment.seat),
      el("span", { class: "moment-text" }, moment.text, link && el("small", {}, ` ${link}`)),
    );
  }
}
