/**
 * Fingers and mice. What a press means is settled when it goes down and done when it lifts, so a
 * card that is replaced in between is never mistaken for its replacement.
 */

const SLIP_PX = 16;
const DROP_REACH_PX = 48;
const CLICK_ECHO_MS = 500;

/**
 * @typedef {object} Press
 * @property {() => void} run
 * @property {HTMLElement | null} [dragged] what follows the pointer
 * @property {(nearest: (targets: Element[]) => Element | undefined) => void} [drop] ends a drag
 *
 * @param {HTMLElement} area
 * @param {(button: HTMLElement) => Press | undefined} meaningOf
 */
export function listenToPointers(area, meaningOf) {
  /** @type {Map<number, Press & {button: HTMLElement, box: DOMRect, x: number, y: number, carried?: boolean}>} */
  const down = new Map();
  let liftedAt = -Infinity;

  /** @param {number} pointer */
  function lift(pointer) {
    const { button, dragged } = down.get(pointer);
    down.delete(pointer);
    button.classList.remove("is-pressed", "is-dragged");
    if (dragged) dragged.style.translate = "";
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
    if (!press?.dragged) return;
    const [x, y] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.carried && Math.hypot(x, y) < SLIP_PX) return;
    // Once it has been carried off, bringing it back is a change of mind and not a press.
    press.carried ||= !isNear(press.box, event);
    press.button.classList.add("is-dragged");
    press.dragged.style.translate = `${x}px ${y}px`;
  });

  addEventListener("pointerup", (event) => {
    const press = down.get(event.pointerId);
    if (!press) return;
    liftedAt = event.timeStamp;
    // Two thumbs may lift in either order, but they act in the order in which they went down.
    for (const [pointer, earlier] of down) {
      if (earlier === press) break;
      if (earlier.carried) continue;
      lift(pointer);
      earlier.run();
    }
    lift(event.pointerId);
    if (!press.carried && isNear(press.box, event)) press.run();
    else press.drop?.((targets) => nearest(targets, event));
  });

  addEventListener("pointercancel", ({ pointerId }) => down.has(pointerId) && lift(pointerId));

  // A pressed card takes no focus, so that Space and Enter keep their meanings.
  area.addEventListener("mousedown", (event) => {
    const button = event.target.closest("button");
    if (!button || !meaningOf(button)) return;
    event.preventDefault();
    area.focus({ preventScroll: true });
  });

  // Nor does a finger on a card go on to imitate a mouse, which would hold up the press's frame.
  area.addEventListener("touchstart", (event) => {
    const button = event.target.closest("button");
    if (!event.cancelable || ![...down.values()].some((press) => press.drop && press.button === button)) return;
    event.preventDefault();
    if (document.activeElement !== area) area.focus({ preventScroll: true });
  }, { passive: false });

  // Keyboards and screen readers click without a pointer.
  area.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const isEcho = event.detail > 0 && event.timeStamp - liftedAt < CLICK_ECHO_MS;
    if (button && !isEcho) meaningOf(button)?.run();
  });

  area.addEventListener("contextmenu", (event) => down.size && event.preventDefault());
}

/** @param {Element[]} targets @param {PointerEvent} event @returns the nearest that is within reach */
function nearest(targets, { clientX: x, clientY: y }) {
  const distances = targets.map((target) => {
    const { left, right, top, bottom } = target.getBoundingClientRect();
    return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  });
  return targets[distances.indexOf(Math.min(...distances, DROP_REACH_PX))];
}

/** @param {DOMRect} box @param {PointerEvent} event */
function isNear({ left, right, top, bottom }, { clientX: x, clientY: y }) {
  return x > left - SLIP_PX && x < right + SLIP_PX && y > top - SLIP_PX && y < bottom + SLIP_PX;
}
