import { formatNumber } from "./language.js";

/**
 * For clocks that run in the page. The `stopwatch` template filter gives the same form.
 * @param {number} ms
 * @returns {string} such as "1:07.3"
 */
export function stopwatch(ms) {
  const tenths = Math.floor(Math.max(ms, 0) / 100);
  return `${Math.floor(tenths / 600)}:${formatNumber((tenths % 600) / 10, 1).padStart(4, "0")}`;
}
