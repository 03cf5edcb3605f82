/** The big screen: the code, every table's race, the standings and the podium. It has no controls. */

import { byId, el, setText, showText } from "../games/js/dom.js";
import { helpMark } from "../games/js/help.js";
import { gettext, ngettext } from "../games/js/language.js";
import { PILES } from "../games/js/table/view.js";
import { keepScreenOn } from "../games/js/wake-lock.js";
import { setClock, timeLeft } from "./clock.js";
import { fit, wideningFor } from "./fit.js";
import { fill, hasScores } from "./lists.js";
import { follow, roundName } from "./party.js";

/**
 * @typedef {import("./party.js").Party} Party
 * @typedef {import("./party.js").TableRace} TableRace
 * @typedef {import("./party.js").Runner} Runner
 */

const NEWS_MS = 5000;
const ARRIVALS = 32;
const STANDINGS = 24;
const BELOW_PODIUM = 9;
/** Text sizes, as parts of the screen's height. Below the smallest, a table shows only its leader. */
const [SMALLEST, LARGEST] = [1 / 38, 1 / 13];

const board = byId("board");
/** @type {Party} */
let party;
/** @type {import("./party.js").Race | null} */
let race = null;
/** @type {Map<number, string>} */
let names = new Map();
let widening = 0;
let news = { text: "", until: 0 };

/** @param {Runner} seat */
const nameAt = ({ member }) => (member === null ? gettext("Bot") : (names.get(member) ?? "–"));

/** @param {number} count @param {number} width @param {number} height of a short name's cell, in ems */
function fitting(count, width, height) {
  const room = { width: board.clientWidth, height: board.clientHeight };
  return fit(count, { width: width + widening, height }, room);
}

/** @param {Iterable<string>} texts @returns {number[]} their widths on the board, in ems */
function widthsOf(texts) {
  const canvas = document.createElement("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.font = `700 100px ${getComputedStyle(board).fontFamily}`;
  return [...texts].map((text) => pen.measureText(text).width / 100);
}

/**
 * @template Item
 * @param {string} kind @param {Item[]} items @param {ReturnType<typeof fit>} layout
 * @param {(item: Item) => HTMLElement} make
 */
function show(kind, items, { columns, rows, size }, make) {
  if (board.dataset.kind !== kind) board.replaceChildren();
  board.dataset.kind = kind;
  board.style.setProperty("--columns", columns);
  board.style.setProperty("--rows", rows);
  board.style.setProperty("font-size", `${Math.min(size, innerHeight * LARGEST)}px`);
  fill(board, items, make);
}

function drawArrivals() {
  const latest = [...party.standings].sort((a, b) => a.member - b.member).slice(-ARRIVALS);
  const people = latest.map(({ member, name }) => ({ member, name }));
  const layout = fitting(Math.max(people.length, 8), 8, 1.9);
  show("arrivals", people, layout, ({ name }) => el("li", null, el("bdi", null, name)));
}

/** @param {import("./party.js").Standing[]} lines */
function drawStandings(lines) {
  show("standings", lines, fitting(lines.length, 13, 1.9), ({ rank, name, points, most_help }) =>
    el(
      "li",
      null,
      el("span", { class: "party-rank" }, rank),
      el("bdi", null, name),
      helpMark(most_help),
      el("strong", null, points),
    ),
  );
}

function drawPodium() {
  fill(byId("podium"), party.standings.slice(0, 3), ({ rank, name, points, most_help }) =>
    el(
      "li",
      { dataset: { rank } },
      helpMark(most_help),
      el("bdi", null, name),
      el(
        "p",
        null,
        el("strong", null, rank),
        ngettext("%(count)s point", "%(count)s points", points),
      ),
    ),
  );
  drawStandings(party.standings.slice(3, 3 + BELOW_PODIUM));
}

/** @param {TableRace[]} tables */
function drawRaces(tables) {
  const seats = Math.max(1, ...tables.map((table) => table.seats.length));
  const whole = fitting(tables.length, 12, 1.4 * seats + 2.3);
  const isCrowded = whole.size < innerHeight * SMALLEST;
  const cards = tables.map(({ number, phase, call, winner, seats }) => {
    const lines = seats.map((seat, at) => ({
      name: nameAt(seat),
      sets: seat.sets,
      help: seat.help,
      isAhead: at === winner || (phase === "verifying" && at === call?.seat),
    }));
    const leader =
      lines.find((line) => line.isAhead) ?? [...lines].sort((a, b) => b.sets - a.sets)[0];
    return { number, phase, lines: isCrowded ? [leader] : lines };
  });
  const layout = isCrowded ? fitting(tables.length, 7.5, 3.1) : whole;
  show(isCrowded ? "leaders" : "races", cards, layout, ({ number, phase, lines }) =>
    el(
      "li",
      { dataset: { phase } },
      el("h2", null, isCrowded ? number : gettext("Table %(number)s", { number })),
      lines.map(({ name, sets, help, isAhead }) =>
        el(
          "p",
          { class: isAhead && "is-ahead" },
          el("bdi", null, name),
          helpMark(help),
          setsOf(sets),
        ),
      ),
    ),
  );
}

/** @param {number} sets */
function setsOf(sets) {
  const label = ngettext("%(count)s set", "%(count)s sets", sets);
  const marks = Array.from({ length: PILES }, (_, at) => el("i", { class: at < sets && "is-set" }));
  return el("span", { class: "screen-sets", role: "img", "aria-label": label }, marks);
}

/** @param {TableRace} table @param {TableRace} before @returns {string} */
function newsAt({ number, seats, call, winner }, before) {
  if (call && (call.seq !== before.call?.seq || call.outcome !== before.call.outcome)) {
    const values = { number, name: nameAt(seats[call.seat]) };
    if (call.outcome === "rejected")
      return gettext("Table %(number)s: %(name)s called too soon!", values);
    if (call.outcome !== "too_late")
      return gettext("Table %(number)s: %(name)s calls “Piles!”", values);
  }
  if (winner === null || before.winner !== null) return "";
  return gettext("Table %(number)s: %(name)s wins!", { number, name: nameAt(seats[winner]) });
}

const isInRound = () => party.phase === "playing" || party.phase === "paused";

function headline() {
  if (party.phase === "lobby")
    return ngettext("%(count)s player", "%(count)s players", party.members);
  if (party.phase === "ended") return gettext("The party is over");
  return isInRound() ? roundName(party) : gettext("After round %(round)s", { round: party.round });
}

/** What changes with the time alone. */
function drawEdges() {
  const left = party.phase === "playing" ? timeLeft() : "";
  showText(byId("clock"), party.phase === "paused" ? gettext("Paused") : left);
  const isFresh = performance.now() < news.until;
  const rule =
    party.round && !isInRound()
      ? gettext("A tie goes to more wins, then to more cards in place.")
      : "";
  byId("foot").classList.toggle("is-news", isFresh);
  setText(byId("foot"), isFresh ? news.text : rule);
}

function draw() {
  const { phase, options } = party;
  const hasPodium = phase === "ended" && hasScores(party);
  setText(byId("headline"), headline());
  byId("door").hidden = phase !== "lobby" || options.locked;
  byId("latecomers").hidden = phase === "lobby" || phase === "ended" || options.locked;
  byId("podium").hidden = !hasPodium;
  drawEdges();
  if (phase === "lobby") drawArrivals();
  else if (isInRound()) drawRaces(race?.round === party.round ? race.tables : []);
  else if (hasPodium) drawPodium();
  else drawStandings(party.standings.slice(0, STANDINGS));
}

follow(
  (next) => {
    party = next;
    names = new Map(party.standings.map(({ member, name }) => [member, name]));
    widening = wideningFor(widthsOf(names.values()));
    draw();
  },
  (next) => {
    const earlier = new Map(
      race?.round === next.round ? race.tables.map((table) => [table.number, table]) : [],
    );
    const text = next.tables
      .map((table) => newsAt(table, earlier.get(table.number) ?? table))
      .find(Boolean);
    if (text) news = { text, until: performance.now() + NEWS_MS };
    race = next;
    setClock(race);
    draw();
  },
);
setInterval(() => party && drawEdges(), 250);
addEventListener("resize", () => party && draw());
keepScreenOn(true);
