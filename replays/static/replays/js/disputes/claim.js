/** Counts a claim's time down, on this device's clock from the moment that it is first seen. */

import { redraw } from "./forms.js";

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

export function watchClaim() {
  if (!document.getElementById("claim")) return;
  tick();
  setInterval(tick, 1000);
}
