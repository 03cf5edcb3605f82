/**
 * Carries a value to the next page that this tab loads, unless the browser blocks storage.
 * @template T
 * @param {string} name
 * @param {() => T | undefined} save called as this page goes away
 * @returns {T | undefined} what an earlier page saved
 */
export function carryOver(name, save) {
  const key = `piles.${name}`;
  addEventListener("pagehide", () => {
    const value = save();
    try {
      if (value) sessionStorage.setItem(key, JSON.stringify(value));
    } catch {}
  });
  try {
    const stored = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    return stored ? JSON.parse(stored) : undefined;
  } catch {
    return undefined;
  }
}
