/** Keys. Each one presses the button that shows it, so it can do nothing that a finger cannot. */

import { labelOf, watchLabels } from "./key-labels.js";

export const HAND_KEYS = [..."ZXCV"];
export const PILE_KEYS = [..."123456"];
const CENTRE_ROWS = ["QWERTYUI", "ASDFGHJK"];

/**
 * The keys lie as the cards do, wherever the middle has no more rows than they have.
 * @param {number} slots @param {number} columns @returns {string[]}
 */
export function centreKeys(slots, columns) {
  const mirrored = slots <= columns * CENTRE_ROWS.length;
  return [...CENTRE_ROWS.map((row) => (mirrored ? row.slice(0, columns) : row)).join("")];
}

/** @param {HTMLElement} element a button, or a `kbd` @param {string} position */
export function giveKey(element, position) {
  element.dataset.key = position;
  if (element.matches("kbd")) element.textContent = labelOf(position);
  else element.setAttribute("aria-keyshortcuts", labelOf(position));
}

/**
 * @param {HTMLElement} area holds the buttons, each with its key's position in `data-key`
 * @param {Record<string, () => void>} others keys that have no button on the table
 */
export function listenToKeys(area, others) {
  document.body.classList.toggle("has-keyboard", matchMedia("(any-hover: hover)").matches);
  watchLabels(() => {
    for (const element of document.querySelectorAll("[data-key]")) giveKey(element, element.dataset.key);
  });
  addEventListener("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (modified || !area.offsetParent || document.querySelector("dialog[open]")) return;
    const key = keyOf(event);
    if (["Space", "Enter"].includes(key) && event.target.closest("button, a")) return;
    const button = [...area.querySelectorAll("button[data-key]")].find(
      (each) => each.dataset.key === key && isInReach(each),
    );
    if (!button && !others[key]) return;
    event.preventDefault();
    if (event.repeat) return;
    document.body.classList.add("has-keyboard");
    area.focus({ preventScroll: true });
    if (button) button.click();
    else others[key]();
  });
}

/** @param {HTMLElement} button */
function isInReach(button) {
  return Boolean(button.offsetParent) && !button.closest("[inert]");
}

/** Keys go by position, so that they lie as the cards do on any layout. Only "?" goes by its sign. */
function keyOf(/** @type {KeyboardEvent} */ { key, code }) {
  if (key === "?") return key;
  return (code ?? "").replace(/^(Key|Digit|Numpad)/, "");
}
