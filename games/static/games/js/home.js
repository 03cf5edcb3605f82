/** The home page: one press to a game. */

import { api } from "./api.js";
import { showText } from "./dom.js";
import { sendName } from "./name-box.js";
import { watchPublicTables } from "./public-tables.js";
import { quickPlay, startingAtOnce } from "./starting.js";

const form = document.querySelector("#start");
const problem = document.querySelector("#start-error");
const tables = document.querySelector("#tables");

/** Null once this browser has a player who need not be asked. */
let nameInput = document.querySelector("#name");
let busy = false;
/** Whether the problem on show is that the server could not be reached. */
let unreachable = false;
/** @type {Map<string, string>} tables by their bot's level, in case seating it fails */
const made = new Map();

/** @param {boolean} value */
function setBusy(value) {
  busy = value;
  for (const button of document.querySelectorAll("#play, #start button, #bots button")) button.disabled = value;
}

async function becomeGuest() {
  const name = nameInput.value.trim();
  try {
    await sendName(nameInput);
  } catch (error) {
    nameInput.setAttribute("aria-invalid", error.status === 400);
    if (error.status === 400) {
      nameInput.after(problem);
      nameInput.focus();
    }
    // Another tab has made a player meanwhile, who will do for someone who has typed no name.
    if (name || error.code !== "already_playing") throw error;
  }
  nameInput.removeAttribute("aria-invalid");
  nameInput.readOnly = true;
  nameInput = null;
}

/** @param {string} level a bot to seat, or "" @returns {Promise<string>} the table's address */
async function makeTable(level) {
  const id = made.get(level) ?? (await api("POST", "/api/games/", {})).id;
  made.set(level, id);
  if (!level) return `/games/${id}/`;
  await api("POST", `/api/games/${id}/bots/`, { level });
  return startingAtOnce(id);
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
  event.target.closest("section").append(problem);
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

document.querySelector("#play").addEventListener("click", (event) => go(event, quickPlay));
form.addEventListener("submit", (event) => go(event, () => makeTable("")));
for (const button of document.querySelectorAll("#bots button")) {
  button.addEventListener("click", (event) => go(event, () => makeTable(button.value)));
}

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

setBusy(false);
watchPublicTables(tables, () => (problem.hidden ||= unreachable));
