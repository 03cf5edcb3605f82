/** Following a party over its socket, and what its pages share. */

import { byId, showText } from "../games/js/dom.js";
import { gettext } from "../games/js/language.js";
import { Link } from "../games/js/live/link.js";
import { sendName } from "../games/js/name-box.js";

/**
 * @typedef {import("../games/js/help.js").Help} Help
 * @typedef {{member: number, name: string, rank: number, points: number, wins: number,
 *   present: boolean, help: Help | null, most_help: Help | null}} Standing
 * @typedef {{number: number, game: string, names: string[], finished: boolean}} Table
 * @typedef {{table_size: number, round_minutes: number, rounds: number | null, nicknames: boolean,
 *   locked: boolean, few_look_alikes: boolean}} Options
 * @typedef {{seq: number, phase: "lobby" | "playing" | "paused" | "between" | "ended", round: number,
 *   options: Options, members: number, organiser: boolean, you: Standing | null, removed: boolean,
 *   game: string | null, playing: boolean, standings: Standing[], tables: Table[],
 *   removed_members?: {member: number, name: string}[]}} Party
 * @typedef {{member: number | null, sets: number, help: Help | null,
 *   cards_in_place: number | null}} Runner
 * @typedef {{number: number, phase: string, ends_at: number | null, seats: Runner[],
 *   call: {seq: number, seat: number, outcome: string | null} | null, winner: number | null}} TableRace
 * @typedef {{round: number, tables: TableRace[], now: number}} Race
 */

export const partyId = document.querySelector("[data-party]")?.getAttribute("data-party");
export const PARTY_URL = `/api/parties/${partyId}/`;

/**
 * @param {(party: Party) => void} onParty
 * @param {(race: Race) => void} [onRace] with it, the whole standings are sent too
 * @returns {Link} not yet connected
 */
export function partyLink(onParty, onRace) {
  const link = new Link(`/ws/parties/${partyId}/${onRace ? "all/" : ""}`, (messages) => {
    for (const message of messages) {
      if (message.type === "snapshot") onParty(message.party);
      if (message.type === "race") onRace?.(message);
    }
  });
  return link;
}

/**
 * As `partyLink`, for a party's own pages: it connects, and says when the connection is lost.
 * @param {(party: Party) => void} onParty @param {(race: Race) => void} [onRace]
 */
export function follow(onParty, onRace) {
  const link = partyLink(onParty, onRace);
  link.connect();
  setInterval(() => {
    const lost = link.state === "lost" ? link.excuse || gettext("Reconnecting…") : "";
    showText(byId("connection"), link.finalError?.message ?? lost);
  }, 1000);
  // The back button can bring a page back as it was left, without its socket.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  return link;
}

/** @param {Party} party @returns {string} such as "Round 2 of 3" */
export function roundName({ round, options: { rounds } }) {
  return rounds
    ? gettext("Round %(round)s of %(rounds)s", { round, rounds })
    : gettext("Round %(round)s", { round });
}

/**
 * Sends a form once at a time. A name in it goes first, to a new guest or a nameless player.
 * @param {HTMLFormElement} form @param {() => Promise<void>} send
 */
export function submitAsPlayer(form, send) {
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  button.disabled = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = byId("name");
    button.disabled = true;
    try {
      if (name && !name.readOnly) {
        await sendName(name);
        name.readOnly = true;
      }
      await send();
    } catch (error) {
      showText(byId("problem"), /** @type {Error} */ (error).message);
      button.disabled = false;
      name?.focus();
    }
  });
}
