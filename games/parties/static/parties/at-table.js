/** At a party's table: back to the party after the game, and on to the next round's table. */

import { byId } from "../games/js/dom.js";
import { partyLink } from "./party.js";

/** Long enough to see who won. */
const RESULT_MS = 7000;
/** When a round starts, the tables' own sockets go first. */
const CONNECT_AFTER_MS = 5000;

const partyPage = byId("back-to-party").href;
/** Whoever opens a game that is already over has come to look at it, and stays. */
const wasRunning = "running" in byId("back-to-party").dataset;
const result = byId("result");
let isLeaving = false;

/** @param {string} url */
function leaveFor(url) {
  if (!isLeaving) location.replace(url);
  isLeaving = true;
}

/** @type {string | null | undefined} */
let firstGame;
const link = partyLink((party) => {
  if (party.removed && wasRunning) leaveFor(partyPage);
  if (firstGame === undefined) firstGame = party.game;
  // An organiser who plays may still look in on another table.
  const isWanted = party.playing && (!party.organiser || party.game !== firstGame);
  if (isWanted && !location.pathname.includes(`${party.game}`)) leaveFor(`/games/${party.game}/`);
});
const connecting = setTimeout(() => link.connect(), CONNECT_AFTER_MS);

const showing = new MutationObserver(() => {
  if (result.hidden) return;
  showing.disconnect();
  clearTimeout(connecting);
  if (link.state !== "open") link.connect();
  if (wasRunning) setTimeout(() => leaveFor(partyPage), RESULT_MS);
});
showing.observe(result, { attributeFilter: ["hidden"] });
