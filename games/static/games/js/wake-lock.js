/** Keeps the screen on. Browsers offer the lock over HTTPS alone, and end it when the page is hidden. */

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
let isWanted = false;
let refused = false;

/** @param {boolean} wanted */
export function keepScreenOn(wanted) {
  isWanted = wanted;
  if (!("wakeLock" in navigator)) return;
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock.request("screen").catch(() => {
      refused = true;
      return null;
    });
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

document.addEventListener("visibilitychange", () => keepScreenOn(isWanted));
// Safari may grant the lock only during a press.
addEventListener("pointerup", () => {
  if (!refused) return;
  [lock, refused] = [null, false];
  keepScreenOn(isWanted);
});
