/** At a party's table: back to the party after the game, and on to the next round's table. */

import { byId } from "../games/js/dom.js";
import { partyLink } from "./party.js";

/** Long enough to see who won. */
const RESULT_MS = 7000;
/** When a round starts, the tables' own sockets go first. */
const CONNECT_AFTER_MS = 5000;

const partyPage = byId("back-to-party").href;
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
  if (party.removed) leaveFor(partyPage);
  if (firstGame === undefined) firstGame = party.game;
  // An organiser who plays may still look in on another table.
  const isWanted = party.playing && (!party.organiser || party.game !== firstGame);
  if (isWanted && !location.pathname.includes(`${party.game}`)) leaveFor(`/games/${party.game}/`);
});
const connecting = setTimeout(() => link.connect(), CONNECT_AFTER_MS);

// Whoever opens a game that was already over has come to look at it, and stays.
let sawPlay = false;
new MutationObserver(() => {
  sawPlay ||= document.body.classList.contains("is-playing");
}).observe(document.body, { attributeFilter: ["class"] });

const showing = new MutationObserver(() => {
  if (result.hidden) return;
  showing.disconnect();
  clearTimeout(connecting);
  if (link.state !== "open") link.connect();
  if (sawPlay) setTimeout(() => leaveFor(partyPage), RESULT_MS);
});
showing.observe(result, { attributeFilter: ["hidden"] });
