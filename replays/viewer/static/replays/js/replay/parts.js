/** Small things that several parts of the viewer draw or do alike. */

import { el } from "../../../games/js/dom.js";
import { gettext } from "../../../games/js/language.js";

export { stopwatch as clockText } from "../../../games/js/stopwatch.js";

/** @param {import("./tape.js").Moment} moment @returns {string} empty if nothing was measured */
export function linkText({ rtt_ms, hold_ms }) {
  const parts = [
    rtt_ms && gettext("round trip %(ms)s ms", { ms: rtt_ms }),
    hold_ms && gettext("held %(ms)s ms", { ms: hold_ms }),
  ];
  return parts.filter(Boolean).join(", ");
}

/** @param {number | null} [seat] @returns {HTMLElement} a dot of the seat's colour */
export function seatDot(seat) {
  return el("span", { class: "seat-dot", "data-colour": String(seat ?? "none") });
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Strokes on a square from 0 to 1 that stretches to its box. Those alike share one path. */
export class Drawing {
  /** @type {Map<string, string>} */ #paths = new Map();

  /** @param {string} style a class @param {number | string} colour a seat @param {string} data */
  add(style, colour, data) {
    const key = `${style}/${colour}`;
    this.#paths.set(key, (this.#paths.get(key) ?? "") + data);
  }

  element() {
    const root = svg("svg", { class: "drawing", viewBox: "0 0 1 1", preserveAspectRatio: "none" });
    for (const [key, d] of this.#paths) {
      const [style, colour] = key.split("/");
      root.append(svg("path", { class: style, "data-colour": colour, d }));
    }
    return root;
  }
}

/** @param {Element} element @param {PointerEvent} event @returns {{x: number, y: number}} 0 to 1 */
export function pointIn(element, event) {
  const box = element.getBoundingClientRect();
  return { x: (event.clientX - box.x) / box.width, y: (event.clientY - box.y) / box.height };
}

/**
 * Lets a mouse or a finger drag along an element that stands for the whole tape.
 * @param {HTMLElement} element @param {import("./playhead.js").Playhead} playhead
 * @param {(event: PointerEvent) => number | undefined} [snap] the event that a press is meant for
 */
export function scrubbable(element, playhead, snap) {
  let pressedAt = null;
  const scrub = (event) => playhead.scrub(playhead.tape.msAt(pointIn(element, event).x));
  element.addEventListener("pointerdown", (event) => {
    if (event.button === 0) element.setPointerCapture(event.pointerId);
    pressedAt = event.clientX;
  });
  element.addEventListener("pointermove", (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    if (pressedAt !== null && Math.abs(event.clientX - pressedAt) < 5) return;
    pressedAt = null;
    scrub(event);
  });
  element.addEventListener("pointerup", (event) => {
    if (pressedAt === null || event.button !== 0) return;
    const seq = snap?.(event);
    if (seq === undefined) scrub(event);
    else playhead.visit(seq);
  });
}
