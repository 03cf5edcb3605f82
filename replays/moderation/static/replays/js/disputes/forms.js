/** Sends each `form[data-api]` to the API as JSON, and then shows the page as it now is. */

import { api } from "../../../games/js/api.js";
import { showText } from "../../../games/js/dom.js";
import { gettext } from "../../../games/js/language.js";

const SIGNED_OUT = gettext("You have been signed out. Sign in again in another tab, then send this again.");

/** Swaps in the server's latest `[data-redrawn]` parts, and leaves what was typed alone.
 * A part with a `data-revision` is swapped only when that has changed, so a choice in it is kept. */
export async function redraw() {
  const response = await fetch(location.href);
  const latest = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-redrawn]")) {
    const fresh = latest.getElementById(part.id);
    if (!fresh) return location.reload();
    if (part.dataset.revision && part.dataset.revision === fresh.dataset.revision) continue;
    Object.assign(part.dataset, fresh.dataset);
    const hadFocus = part.contains(document.activeElement);
    // What has only just arrived is left unticked, because nobody has read it yet.
    const ticked = [...part.querySelectorAll(":checked")].map((box) => box.value);
    for (const box of fresh.querySelectorAll("[type=checkbox]")) box.checked = ticked.includes(box.value);
    part.replaceChildren(...fresh.childNodes);
    if (hadFocus) part.querySelector("button")?.focus();
  }
}

/** @param {HTMLFormElement} form @returns {object} */
function bodyOf(form) {
  const body = Object.fromEntries(new FormData(form));
  for (const { name } of form.querySelectorAll("[data-number]")) body[name] = Number(body[name]);
  if (form.dataset.list) body[form.dataset.list] = new FormData(form).getAll(form.dataset.list);
  if (body.decision === "award") body.winner = Number(form.querySelector("[data-winner]").value);
  return body;
}

/** @param {HTMLFormElement} form @param {string} url */
async function send(form, url) {
  const problem = form.querySelector("[data-error]");
  problem.hidden = true;
  form.ariaBusy = "true";
  try {
    await api("POST", url, bodyOf(form));
    if (form.dataset.api === "redraw") return await redraw();
    form.reset();
    location.reload();
  } catch (error) {
    showText(problem, error.code === "not_authenticated" ? SIGNED_OUT : error.message);
    problem.dataset.error = error.code;
    form.ariaBusy = null;
    if (["claimed", "case_changed"].includes(error.code)) await redraw();
  }
}

export function sendFormsToApi() {
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-winner]")) target.form.elements.decision.value = "award";
  });
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.matches("[data-api]")) return;
    event.preventDefault();
    if (!form.ariaBusy) send(form, event.submitter?.getAttribute("formaction") ?? form.action);
  });
}
