/** Counts a claim's time down, on this device's clock from the moment that it is first seen. */

import { api } from "../../../games/js/api.js";
import { redraw } from "./forms.js";

const POLL_MS = 5000;

/** @type {WeakMap<Element, number>} */
const deadlines = new WeakMap();

function tick() {
  const timer = document.querySelector("[data-ms-left]");
  if (!timer) return;
  if (!deadlines.has(timer)) deadlines.set(timer, Date.now() + Number(timer.dataset.msLeft));
  const seconds = Math.max(0, Math.ceil((deadlines.get(timer) - Date.now()) / 1000));
  timer.textContent = `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  if (seconds) return;
  delete timer.dataset.msLeft;
  redraw();
}

/** Redraws the page when someone else claims, releases or changes the case. @param {string} url */
function followCase(url) {
  let known = null;
  setInterval(async () => {
    if (document.hidden) return;
    try {
      const { revision, claim } = await api("GET", url);
      const latest = JSON.stringify([revision, claim]);
      if (latest !== known) await redraw();
      known = latest;
      if (claim && !claim.expired) return;
      for (const stale of document.querySelectorAll("[data-error=claimed]")) stale.hidden = true;
    } catch {
      // The next poll tries again, and a form that is sent shows its own error.
    }
  }, POLL_MS);
}

export function watchClaim() {
  const claim = document.getElementById("claim");
  if (!claim) return;
  followCase(claim.dataset.case);
  tick();
  setInterval(tick, 1000);
}
