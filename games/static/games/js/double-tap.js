/**
 * Ignores the second half of a double tap, on every page.
 *
 * A press that closely follows another is ignored if it is on the same button, or on whatever has
 * taken that button's place. A quick press on a neighbour counts. So does every press on a button
 * that is meant to be pressed again and again: give it, or an ancestor, `data-repeatable`.
 */

import { carryOver } from "./carry-over.js";

const DOUBLE_TAP_MS = 350;
const NEAR_PX = 32;
const BUTTONS = "button, a[href]";

/**
 * @typedef {object} Press
 * @property {Element | null} target null if it was on the page before this one
 * @property {number} at when it ended, on the clock of `event.timeStamp`
 * @property {{x: number, y: number}} [spot] for a finger or a mouse
 * @property {string} [key] for a keyboard
 */

/** @type {Press | undefined} */
let last = tapOnPreviousPage();
let ignoring = false;
/** @type {string | undefined} the key that was pressed last, unless a pointer has been since */
let key;

/** @param {Event} event @returns {Press} */
function pressOf({ target, timeStamp }) {
  const element = /** @type {Element} */ (target);
  return { target: element.closest(BUTTONS) ?? element, at: timeStamp };
}

/** @param {{x: number, y: number}} one @param {{x: number, y: number}} other */
function isNear(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y) < NEAR_PX;
}

/** @param {Press} press */
function isSecondHalf({ target, at, spot, key }) {
  if (!last || at - last.at >= DOUBLE_TAP_MS) return false;
  if (target && target === last.target) {
    return target.matches(BUTTONS) && !target.closest("[data-repeatable]");
  }
  if (key) return key === last.key;
  if (!spot || !last.spot || !isNear(spot, last.spot)) return false;
  const there = document.elementFromPoint(last.spot.x, last.spot.y);
  return (there?.closest(BUTTONS) ?? there) !== last.target;
}

/** @param {Press} press @returns {boolean} whether it counts */
function admit(press) {
  if (isSecondHalf(press)) return false;
  last = press;
  return true;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Listens ahead of the page's own listeners.
 * @template {keyof WindowEventMap} K
 * @param {K} type @param {(event: WindowEventMap[K]) => void} listener
 */
function intercept(type, listener) {
  addEventListener(type, listener, { capture: true });
}

intercept("pointerdown", (event) => {
  key = undefined;
  ignoring = event.button === 0 && !admit({ ...pressOf(event), spot: { x: event.x, y: event.y } });
  if (ignoring) swallow(event);
});

intercept("pointerup", (event) => {
  if (ignoring || !last?.spot) return;
  // A drag is not the first half of anything.
  if (isNear(event, last.spot)) last.at = event.timeStamp;
  else if (event.isPrimary) last = undefined;
});

intercept("mousedown", (event) => ignoring && swallow(event));

intercept("keydown", (event) => {
  if (event.code !== key) last = undefined;
  key = event.code;
});

intercept("click", (event) => {
  const press = { ...pressOf(event), key };
  // Keyboards and screen readers click without a pointer, and so with no count of clicks.
  if (event.detail ? ignoring : press.target?.matches(BUTTONS) && !admit(press)) swallow(event);
});

/** The first half may open another page, in time for the second. @returns {Press | undefined} */
function tapOnPreviousPage() {
  const clockOffset = () => Date.now() - performance.now();
  const save = () => last?.spot && { spot: last.spot, time: last.at + clockOffset() };
  const tap = carryOver("last-tap", save);
  return tap && { target: null, spot: tap.spot, at: tap.time - clockOffset() };
}
