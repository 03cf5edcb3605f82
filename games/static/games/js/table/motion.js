/** Short animations. A real card stays put, where it can be pressed: a copy of it flies. */

import { cardPicture } from "./pieces.js";

const FLIGHT_MS = 170;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * The move itself is painted first, and the copy joins its flight just after.
 * @param {HTMLElement} board @param {string} card @param {Element} from @param {Element} to
 */
export function fly(board, card, from, to) {
  if (calm.matches || document.hidden) return;
  requestAnimationFrame((began) => setTimeout(() => flyCopy(board, card, from, to, began)));
}

/** @param {HTMLElement} board @param {string} card @param {Element} from @param {Element} to @param {number} began */
function flyCopy(board, card, from, to, began) {
  if (!from.isConnected || !to.isConnected) return;
  const origin = board.getBoundingClientRect();
  const copy = cardPicture(card);
  copy.classList.add("is-flying");
  const [start, end] = [from, to].map((element) => {
    const box = element.getBoundingClientRect();
    const x = box.x + box.width / 2 - origin.x;
    const y = box.y + box.height / 2 - origin.y;
    const scale = Math.min(box.width, box.height * 0.8) / 80;
    return `translate(${x - 40}px, ${y - 50}px) scale(${scale})`;
  });
  board.append(copy);
  const flight = copy.animate(
    { transform: [start, end], opacity: [1, 0.9, 0.2] },
    { duration: FLIGHT_MS, easing: "ease-out" },
  );
  flight.startTime = began;
  flight.onfinish = flight.oncancel = () => copy.remove();
}

/** @param {HTMLElement} element */
export function shake(element) {
  if (!calm.matches) element.animate({ translate: ["0", "-6px", "6px", "-3px", "0"] }, 220);
}
