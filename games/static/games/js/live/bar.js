/** Around the table: the connection, the ping, the clock, pausing and the menu. */

import { api } from "../api.js";
import { byId, setText, staleness } from "../dom.js";
import { gettext } from "../language.js";
import { News } from "./news.js";
import { config, GAME_URL, minutes } from "./page.js";
import { setUpReports } from "./report.js";

const LAST_MINUTES_MS = 120_000;
const END_OF_ROUND_MS = 30_000;
const SLOW_MS = 200;

const isStale = staleness();

/** @param {import("./game.js").Game} game */
export function setUpBar(game) {
  const table = byId("table");
  const leaving = new News(byId("leaving-error"), game);
  byId("pause").addEventListener("click", () => {
    if (!game.presses.has("pause")) game.act({ type: "pause" });
    table.focus();
  });
  byId("mute").addEventListener("click", ({ detail }) => detail && table.focus());
  byId("open-menu").addEventListener("click", () => {
    table.focus(); // A dialog hands the focus back, and Space must then mean "Turn up" again.
    byId("menu").showModal();
  });
  byId("leave").addEventListener("click", () => {
    byId("menu").close();
    if (game.isSeated) byId("leaving").showModal();
    else location.assign("/");
  });
  byId("leave-for-sure").addEventListener("click", () => leaving.attempt(leaveTable));
  setUpReports(game);

  setInterval(() => drawClock(game), 250);
  game.onChange(() => {
    const { view, isHost, link, ping } = game;
    // A move changes none of these.
    if (!isStale(game, view?.phase, view?.options, view?.deadline, isHost, link.state, link.waiting, link.excuse, ping)) return;
    byId("pause").hidden = !(isHost && view.phase === "playing" && !view.options.public);
    drawConnection(game);
    drawClock(game);
  });
}

/** Whether the server is known to be running its clocks. @param {import("./link.js").Link} link */
export function isLive(link) {
  return link.state === "open" && !link.waiting;
}

export async function leaveTable() {
  await api("POST", `${GAME_URL}leave/`);
  location.assign("/");
}

/** @param {import("./game.js").Game} game */
function drawConnection({ link, ping: { rtt_ms: rtt, hold_ms: hold } }) {
  const reason = link.excuse ? config.sentences.too_many_sockets : gettext("Connection lost.");
  const trouble = link.waiting
    ? gettext("The table is waiting for the server…")
    : link.state === "lost" && gettext("%(reason)s Reconnecting…", { reason });
  setText(byId("connection"), (link.state !== "ended" && trouble) || "");
  for (const element of document.querySelectorAll("[data-ping]")) {
    const known = link.state === "open" && rtt !== undefined;
    setText(element, known ? gettext("Ping %(ms)s ms", { ms: rtt }) : "");
    element.classList.toggle("is-slow", rtt >= SLOW_MS);
    element.title = hold ? gettext("Your grabs wait %(ms)s ms, so that slower links have a fair chance.", { ms: hold }) : "";
  }
}

/** It stands still in an outage, as the server's does. @param {import("./game.js").Game} game */
function drawClock(game) {
  const { view, link } = game;
  const stopped = view?.stopped_clock;
  if (!stopped && (view?.phase !== "playing" || (!isLive(link) && byId("clock").textContent))) return;
  const msLeft = stopped?.left_ms ?? Math.min(game.msLeft, game.msUntil(view.stalemate ?? Infinity));
  const played = stopped?.played_ms ?? config.timeLimitMs - game.msLeft;
  const inParty = view.origin === "party";
  const late = msLeft < (inParty ? END_OF_ROUND_MS : LAST_MINUTES_MS);
  setText(byId("clock"), late || inParty ? gettext("%(time)s left", { time: minutes(msLeft) }) : minutes(played));
  byId("clock").classList.toggle("is-late", late);
}
