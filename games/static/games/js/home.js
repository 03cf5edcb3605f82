/** The home page: from a name to a table in one go. */

import { api } from "./api.js";
import { showText } from "./dom.js";
import { watchPublicTables } from "./public-tables.js";
import { optionsIn, showOptions } from "./table-options.js";

const form = document.querySelector("#start");
const problem = document.querySelector("#start-error");
const tables = document.querySelector("#tables");

/** Null once this browser has a player. */
let nameInput = document.querySelector("#name");
let busy = false;
/** Whether the problem on show is that the server could not be reached. */
let unreachable = false;
/** @type {Map<string, string>} tables by what was asked for, in case seating the bot fails */
const made = new Map();

/** @param {boolean} value */
function setBusy(value) {
  busy = value;
  for (const button of form.querySelectorAll("button")) button.disabled = value;
}

async function becomeGuest() {
  try {
    await api("POST", "/api/guests/", { name: nameInput.value });
  } catch (error) {
    nameInput.setAttribute("aria-invalid", error.status === 400);
    nameInput.focus();
    throw error;
  }
  nameInput.removeAttribute("aria-invalid");
  nameInput.readOnly = true;
  nameInput = null;
}

/** @param {string} level a bot to seat, or "" @returns {Promise<string>} the table's address */
async function makeTable(level) {
  const options = optionsIn(form);
  const asked = JSON.stringify([options, level]);
  const id = made.get(asked) ?? (await api("POST", "/api/games/", options)).id;
  made.set(asked, id);
  if (level) await api("POST", `/api/games/${id}/bots/`, { level });
  return `/games/${id}/`;
}

/**
 * Makes a guest if there is no player yet, and then leaves for the address that `prepare` gives.
 * @param {Event} event
 * @param {() => string | Promise<string>} prepare
 */
async function go(event, prepare) {
  event.preventDefault();
  if (busy) return;
  setBusy(true);
  problem.hidden = true;
  try {
    if (nameInput) await becomeGuest();
    location.assign(await prepare());
  } catch (error) {
    unreachable = error.status === 0;
    showText(problem, error.message);
    problem.scrollIntoView({ block: "nearest" });
    setBusy(false);
  }
}

const keepIdleRuleIfPublic = () => showOptions(form, optionsIn(form));

form.addEventListener("submit", (event) => go(event, () => makeTable(event.submitter?.value)));
form.elements.public.addEventListener("change", keepIdleRuleIfPublic);

// Whoever has typed a name here is not asked for it again at a friend's table.
document.querySelector("#join").addEventListener("submit", (event) => {
  const query = new URLSearchParams(new FormData(event.target));
  if (nameInput?.value.trim()) go(event, () => `${event.target.action}?${query}`);
});
tables.addEventListener("click", (event) => {
  const [link, id] = [event.target.closest("a"), event.target.closest("button")?.value];
  if (id) go(event, () => api("POST", `/api/games/${id}/join/`).then(() => `/games/${id}/`));
  else if (link && nameInput?.value.trim()) go(event, () => link.href);
});

// The back button can bring this page back as it was left: busy, and without the new table.
addEventListener("pageshow", (event) => event.persisted && location.reload());

keepIdleRuleIfPublic();
setBusy(false);
watchPublicTables(tables, document.querySelector("#no-tables"), () => (problem.hidden ||= unreachable));
