/** In ems. Every cell holds a short name. One beyond the long is cut, or it would shrink them all. */
const [SHORT_NAME, LONG_NAME] = [6, 11];

/**
 * How much wider than for short names the cells must be.
 * @param {number[]} widths of the names, in ems
 */
export function wideningFor(widths) {
  return Math.min(Math.max(SHORT_NAME, ...widths), LONG_NAME) - SHORT_NAME;
}

/**
 * The number of columns that lets equal cells have the largest text.
 * @param {number} count
 * @param {{width: number, height: number}} cell in ems, with its gap
 * @param {{width: number, height: number}} room in pixels
 * @returns {{columns: number, rows: number, size: number}} `size` is the em, in pixels
 */
export function fit(count, cell, room) {
  let best = { columns: 1, rows: 1, size: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const rows = Math.ceil(count / columns);
    const size = Math.min(room.width / columns / cell.width, room.height / rows / cell.height);
    if (size > best.size) best = { columns, rows, size };
  }
  return best;
}
