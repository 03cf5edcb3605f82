/**
 * Fingers and mice. What a press means is settled when it goes down and done when it lifts, so a
 * card that is replaced in between is never mistaken for its replacement.
 */

const SLIP_PX = 16;
const CLICK_ECHO_MS = 500;

/**
 * @typedef {object} Press
 * @property {() => void} run
 * @property {(onto: Element) => void} [drop] for something that can be dragged
 *
 * @param {HTMLElement} area
 * @param {(button: HTMLElement) => Press | undefined} meaningOf
 */
export function listenToPointers(area, meaningOf) {
  /** @type {Map<number, Press & {button: HTMLElement, box: DOMRect, x: number, y: number}>} */
  const down = new Map();
  let liftedAt = -Infinity;

  /** @param {number} pointer */
  function lift(pointer) {
    const { button } = down.get(pointer);
    down.delete(pointer);
    button.classList.remove("is-pressed", "is-dragged");
    button.style.translate = "";
  }

  area.addEventListener("pointerdown", (event) => {
    const button = event.target.closest("button");
    const press = event.button === 0 && button && meaningOf(button);
    if (!press) return;
    if (down.has(event.pointerId)) lift(event.pointerId);
    const box = button.getBoundingClientRect();
    down.set(event.pointerId, { ...press, button, box, x: event.clientX, y: event.clientY });
    button.classList.add("is-pressed");
  });

  addEventListener("pointermove", (event) => {
    const press = down.get(event.pointerId);
    if (!press?.drop || Math.abs(event.clientX - press.x) < SLIP_PX) return;
    press.button.classList.add("is-dragged");
    press.button.style.translate = `${event.clientX - press.x}px -6px`;
  });

  addEventListener("pointerup", (event) => {
    const press = down.get(event.pointerId);
    if (!press) return;
    liftedAt = event.timeStamp;
    // Two thumbs may lift in either order, but they act in the order in which they went down.
    for (const [pointer, earlier] of down) {
      if (earlier === press) break;
      lift(pointer);
      earlier.run();
    }
    lift(event.pointerId);
    if (isNear(press.box, event)) press.run();
    else press.drop?.(document.elementFromPoint(event.clientX, press.y));
  });

  addEventListener("pointercancel", ({ pointerId }) => down.has(pointerId) && lift(pointerId));

  // A pressed card takes no focus, so that Space and Enter keep their meanings.
  area.addEventListener("mousedown", (event) => {
    const button = event.target.closest("button");
    if (!button || !meaningOf(button)) return;
    event.preventDefault();
    area.focus({ preventScroll: true });
  });

  // Keyboards and screen readers click without a pointer.
  area.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const isEcho = event.detail > 0 && event.timeStamp - liftedAt < CLICK_ECHO_MS;
    if (button && !isEcho) meaningOf(button)?.run();
  });

  area.addEventListener("contextmenu", (event) => down.size && event.preventDefault());
}

/** @param {DOMRect} box @param {PointerEvent} event */
function isNear({ left, right, top, bottom }, { clientX: x, clientY: y }) {
  return x > left - SLIP_PX && x < right + SLIP_PX && y > top - SLIP_PX && y < bottom + SLIP_PX;
}
