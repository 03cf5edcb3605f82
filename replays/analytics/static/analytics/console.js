/** The SQL console. The query is kept in the address, so that it can be shared and gone back to. */

import { api, send } from "../games/js/api.js";
import { el } from "../games/js/dom.js";
import { resultTable } from "./result.js";

const CUTS = {
  rows: "There are more rows than the limit allows.",
  size: "There is more text than the limit allows, so later rows are left out.",
  cells: "Very long values are cut short.",
};

const [form, sql, example, download, status, error, result] = [
  "query", "sql", "example", "download", "status", "error", "result",
].map((id) => document.getElementById(id));

let busy = false;

/** @param {() => Promise<string>} job gives the words for the status line */
async function attempt(job) {
  if (busy) return;
  busy = true;
  error.hidden = true;
  status.textContent = "Running…";
  history.replaceState(null, "", `#${new URLSearchParams({ sql: sql.value })}`);
  try {
    status.textContent = await job();
  } catch (failure) {
    status.textContent = "";
    error.textContent = failure.message;
    error.hidden = false;
    result.hidden = true;
  } finally {
    busy = false;
  }
}

async function run() {
  const answer = await api("POST", "/api/analytics/query/", { sql: sql.value });
  result.replaceChildren(resultTable(answer));
  result.hidden = false;
  result.scrollTo(0, 0);
  const rows = `${answer.rows.length.toLocaleString("en-GB")} ${answer.rows.length === 1 ? "row" : "rows"}`;
  return `${rows} in ${answer.elapsed_ms} ms. ${CUTS[answer.cut] ?? ""}`;
}

async function save() {
  const response = await send("POST", "/api/analytics/query/csv/", { sql: sql.value });
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  const cut = CUTS[response.headers.get("Result-Cut")];
  return cut ? `Downloaded in part. ${cut} For all of it, use psql or piles export.` : "Downloaded.";
}

/** @param {string} query */
function show(query) {
  sql.value = query;
  form.scrollIntoView({ block: "nearest" });
  form.requestSubmit();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(run);
});
download.addEventListener("click", () => attempt(save));
example.addEventListener("change", () => example.value && show(example.value));
sql.addEventListener("input", () => (example.value = ""));
sql.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
for (const button of document.querySelectorAll("[data-query]")) {
  button.addEventListener("click", () => {
    example.value = "";
    show(button.dataset.query);
  });
}

// A query from a link is shown but not run: whoever follows it reads it first.
sql.value = new URLSearchParams(location.hash.slice(1)).get("sql") ?? sql.value;
