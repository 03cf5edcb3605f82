/** The organiser's page: the rounds, the people and the options. */

import { api } from "../games/js/api.js";
import { byId, el, setText, showText } from "../games/js/dom.js";
import { helpButton } from "../games/js/help.js";
import { gettext, listOf, ngettext } from "../games/js/language.js";
import { setClock, timeLeft } from "./clock.js";
import { fill, hasScores, marked, showTablesToWatch, standingLine } from "./lists.js";
import { follow, PARTY_URL, roundName } from "./party.js";

/** @typedef {import("./party.js").Party} Party */

const PROBLEM_MS = 8000;
const form = byId("options");

/** @type {Party} */
let party;
let unanswered = 0;
let problemTimer = 0;

/** @param {string} method @param {string} path @param {object} [body] */
async function ask(method, path, body) {
  clearTimeout(problemTimer);
  showText(byId("problem"), "");
  unanswered++;
  let answer = null;
  try {
    answer = await api(method, PARTY_URL + path, body);
  } catch (error) {
    showText(byId("problem"), /** @type {Error} */ (error).message);
    problemTimer = setTimeout(() => showText(byId("problem"), ""), PROBLEM_MS);
  }
  unanswered--;
  take(answer ?? party);
}

/** An organiser who plays goes to their table when a round starts, and is then free to come back.
 * @param {Party} next */
function take(next) {
  if (party && next.seq < party.seq) return;
  if (party && next.playing && next.game !== party.game) location.assign(`/games/${next.game}/`);
  party = next;
  drawControls();
  drawPeople();
  showTablesToWatch(party);
  if (!unanswered) drawOptions();
}

function drawHeadline() {
  const { phase, standings, tables } = party;
  const here = standings.filter((line) => line.present).length;
  const running = tables.filter((table) => !table.finished).length;
  const winners = standings.filter((line) => line.rank === 1).map((line) => line.name);
  const present = ngettext("%(count)s player is here.", "%(count)s players are here.", here);
  const [headline, words] = {
    lobby: [gettext("Share the code"), present],
    playing: [
      `${roundName(party)}${timeLeft() && ` · ${timeLeft()}`}`,
      ngettext("%(count)s table is playing.", "%(count)s tables are playing.", running),
    ],
    paused: [roundName(party), gettext("Every table is paused.")],
    between: [gettext("Round %(round)s is over", { round: party.round }), present],
    ended: [
      gettext("The party is over"),
      hasScores(party) ? gettext("First place: %(names)s", { names: listOf(winners) }) : "",
    ],
  }[phase];
  setText(byId("headline"), headline);
  showText(byId("words"), words);
}

function drawControls() {
  const { phase, round } = party;
  const isOpen = phase === "playing" || phase === "paused";
  const shown = {
    next: phase === "lobby" || phase === "between",
    "own-table": party.playing,
    pause: phase === "playing",
    resume: phase === "paused",
    stop: isOpen,
    results: round > 0 && !isOpen,
    join: !party.you && !party.removed && phase !== "ended",
    end: phase !== "ended",
    invitation: phase !== "ended",
    options: phase !== "ended",
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  byId("own-table").href = `/games/${party.game}/`;
  byId("next").disabled = unanswered > 0 || !party.standings.some((line) => line.present);
  setText(byId("next"), gettext("Start round %(round)s", { round: round + 1 }));
  drawHeadline();
}

/** @param {string} text @param {string} label @param {string} method @param {number} member */
function memberButton(text, label, method, member) {
  const onclick = () => ask(method, `members/${member}/`);
  return el(
    "button",
    { class: "button button--quiet", type: "button", "aria-label": label, onclick },
    text,
  );
}

function drawPeople() {
  const isOver = party.phase === "ended";
  const lines = marked(party, party.standings).map((line) => ({ ...line, isOver }));
  byId("nobody").hidden = lines.length > 0;
  fill(byId("standings"), lines, (line) => {
    const label = gettext("Remove %(name)s", { name: line.name });
    const away =
      !isOver && !line.present && el("span", { class: "badge badge--warn" }, gettext("away"));
    const giveHelp = (/** @type {object} */ help) =>
      ask("PUT", `members/${line.member}/help/`, help);
    const drawn = standingLine(
      isOver ? line : { ...line, most_help: line.help }, // Beside its button, it shows the choice.
      !isOver && helpButton(line.name, line.help, giveHelp),
      memberButton(gettext("Remove"), label, "DELETE", line.member),
    );
    if (away) drawn.querySelector("bdi")?.after(away);
    return drawn;
  });
  fill(byId("removed"), party.removed_members ?? [], ({ member, name }) =>
    el(
      "li",
      null,
      el("bdi", { class: "party-name muted" }, name),
      memberButton(
        gettext("Let back in"),
        gettext("Let back in: %(name)s", { name }),
        "PUT",
        member,
      ),
    ),
  );
}

function drawOptions() {
  for (const [name, value] of Object.entries(party.options)) {
    const field = form.elements[name];
    if (field?.type === "checkbox") field.checked = value;
    else if (field && field.value !== String(value ?? "")) field.value = value ?? "";
  }
}

form.addEventListener("change", (/** @type {any} */ { target: field }) => {
  ask("PATCH", "", {
    [field.name]: field.type === "checkbox" ? field.checked : Number(field.value) || null,
  });
});
byId("next").addEventListener("click", () => {
  byId("next").disabled = true;
  ask("POST", "rounds/", { round: party.round + 1 });
});
for (const id of ["join", "pause", "resume"])
  byId(id).addEventListener("click", () => ask("POST", `${id}/`));
byId("stop").addEventListener("click", () => {
  if (confirm(gettext("End every game now? Places go by cards in place."))) ask("POST", "stop/");
});
byId("end").addEventListener("click", () => {
  if (confirm(gettext("End the party? No more rounds can be played."))) ask("POST", "end/");
});

follow(take, setClock);
setInterval(() => party && drawHeadline(), 250);
