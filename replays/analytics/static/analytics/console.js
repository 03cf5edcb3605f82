/** The SQL console. The query is kept in the address, so that it can be shared and gone back to. */

import { send } from "../games/js/api.js";
import { el } from "../games/js/dom.js";
import { Editor } from "./editor.js";
import { resultTable } from "./result.js";

const CUTS = {
  rows: "There are more rows than the limit allows.",
  size: "There is more text than the limit allows, so later rows are left out.",
  cells: "Very long values are cut short.",
};

const [form, sql, example, runButton, stopButton, download, restore, status, error, stale, result] = [
  "query", "sql", "example", "run", "stop", "download", "restore", "status", "error", "stale", "result",
].map((id) => document.getElementById(id));
const tableButtons = [...document.querySelectorAll("[data-query]")];
const editor = new Editor(sql, restore, [
  ...[...example.options].map((option) => option.value),
  ...tableButtons.map((button) => button.dataset.query),
]);

/** @type {AbortController | null} the request under way. The server stops a query whose request is aborted. */
let running = null;
/** The query that the rows on show came from. */
let fetched = "";

/** @param {string} words for the status line */
function stop(words) {
  running?.abort();
  running = null;
  if (document.activeElement === stopButton) runButton.focus();
  stopButton.disabled = true;
  status.textContent = words;
}

function clear() {
  stop("");
  error.hidden = result.hidden = stale.hidden = true;
}

/**
 * Takes the place of any request under way.
 * @param {(query: string, signal: AbortSignal) => Promise<string>} job gives the words for the status line
 */
async function attempt(job) {
  stop("Running…");
  const { signal } = (running = new AbortController());
  stopButton.disabled = false;
  error.hidden = true;
  history.replaceState(null, "", `#${new URLSearchParams({ sql: sql.value })}`);
  try {
    const words = await job(sql.value, signal);
    if (!signal.aborted) stop(words);
  } catch (failure) {
    if (signal.aborted) return;
    clear();
    error.textContent = failure.message;
    error.hidden = false;
  }
}

async function run(query, signal) {
  result.hidden = stale.hidden = true;
  const response = await send("POST", "/api/analytics/query/", { sql: query }, signal);
  const answer = await response.json();
  signal.throwIfAborted();
  result.replaceChildren(resultTable(answer));
  result.hidden = false;
  result.scrollTo(0, 0);
  fetched = query;
  markStale();
  const rows = `${answer.rows.length.toLocaleString("en-GB")} ${answer.rows.length === 1 ? "row" : "rows"}`;
  return `${rows} in ${answer.elapsed_ms} ms. ${CUTS[answer.cut] ?? ""}`;
}

async function save(query, signal) {
  const response = await send("POST", "/api/analytics/query/csv/", { sql: query }, signal);
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  const cut = CUTS[response.headers.get("Result-Cut")];
  return cut ? `Downloaded in part. ${cut} For all of it, use psql or piles export.` : "Downloaded.";
}

function markStale() {
  stale.hidden = result.hidden || sql.value.trim() === fetched.trim();
}

/** The address never holds any query but the one in the box. */
function edited() {
  example.value = "";
  if (location.hash) history.replaceState(null, "", location.pathname);
  markStale();
}

/** @param {string} query */
function show(query) {
  editor.replace(query);
  form.scrollIntoView({ block: "nearest" });
  attempt(run);
}

/** A query from a link is shown but not run: whoever follows it reads it first. */
function openAddress() {
  const query = new URLSearchParams(location.hash.slice(1)).get("sql");
  if (query === null || query === sql.value) return;
  clear();
  example.value = "";
  editor.replace(query);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(run);
});
stopButton.addEventListener("click", () => stop("Stopped."));
download.addEventListener("click", () => attempt(save));
restore.addEventListener("click", () => {
  clear();
  editor.restore();
  edited();
  sql.focus();
});
example.addEventListener("change", () => example.value && show(example.value));
sql.addEventListener("input", edited);
sql.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) attempt(run);
});
for (const button of tableButtons) {
  button.addEventListener("click", () => {
    example.value = "";
    show(button.dataset.query);
  });
}

addEventListener("hashchange", openAddress);
addEventListener("pagehide", () => running && stop("Stopped."));
openAddress();
