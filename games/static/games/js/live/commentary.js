/** What the page says about each event: in the notice line, to a screen reader, and in sound. */

import { describeCard } from "../cards.js";
import { byId, el } from "../dom.js";
import { nameOf, ownSeat, PILE_SIZE, PILES, pilesUp } from "../table/view.js";
import { listOf } from "./page.js";

const SPOKEN_MS = 4000;
const STALEMATE = "Stuck? Match more cards, or the game ends.";
let forget = 0;

/** @param {string} words for screen readers alone */
export function speak(words) {
  const region = byId("spoken");
  region.append(el("span", null, `${words} `));
  if (region.children.length > 3) region.firstChild.remove();
  clearTimeout(forget);
  forget = setTimeout(() => region.replaceChildren(), SPOKEN_MS);
}

/**
 * @typedef {import("../table/view.js").View} View
 *
 * @typedef {object} Comment
 * @property {string} [text]
 * @property {"bad" | "news"} [tone]
 * @property {boolean} [lasting] whether the text outlasts the player's next move
 * @property {boolean} [missed] whether it tells of an absence, and so stays for longer
 * @property {(view: View) => boolean} [holds] whether the text is still true
 * @property {string} [spoken] in place of the text
 * @property {string} [sound]
 *
 * @param {any} event @param {View} view @param {View} before @returns {Comment}
 */
export function commentOn(event, view, before) {
  const own = event.seat === before.you;
  const name = nameOf(view, event.seat);
  switch (event.kind) {
    case "action_refused":
      return { text: refusal(event, view), tone: "bad", sound: "refused", lasting: "rival" in event };
    case "player_joined":
    case "bot_added":
      return { spoken: `${name} joined.`, sound: "joined" };
    case "play_started":
      return { text: "Go!", tone: "news", sound: "go" };
    case "pile_picked_up":
      return own && event.id ? { spoken: `${cards(view.hand)}.`, sound: "pile" } : {};
    case "card_discarded":
    case "card_taken":
      return exchange(event, view, before);
    case "pile_turned_up":
      return turnedUp(view, event.seat);
    case "piles_rearranged":
      return own ? { spoken: "Piles moved.", sound: "pile" } : {};
    case "piles_called":
      return { spoken: `${own ? "You" : name} called Piles!`, sound: "alert" };
    case "call_rejected":
      return rejection(event, own, name);
    case "call_upheld":
      return own ? { sound: "won" } : {};
    case "idle_warned":
      return own ? { spoken: hint(view).text, sound: "alert" } : {};
    case "stalemate_warned":
      return { spoken: hint(view).text, sound: "alert" };
    case "stand_in_started":
      if (own) return { spoken: hint(view).text };
      return { text: `A stand-in is playing for ${name}.`, tone: "news" };
    case "player_returned":
      // The others were never told of a mere warning, so they are not told of its end.
      if (own || !before.seats[event.seat].stand_in) return {};
      return { text: `${name} is playing again.`, tone: "news" };
    case "host_changed":
      if (!own) return {};
      return { text: "You are now the host.", tone: "news", holds: (now) => now.host === now.you };
    case "game_paused":
      return { spoken: `${name} paused the game.` };
    default:
      return {};
  }
}

/**
 * What the notice line says when nothing has just happened.
 * @param {View} view @param {{from?: number} | null} [moving] @returns {Comment}
 */
export function hint(view, moving) {
  const seat = ownSeat(view);
  const stalemate = view.stalemate && view.phase === "playing" && { text: STALEMATE, tone: "bad" };
  if (!seat) return stalemate || { text: "You are watching this game." };
  if (view.phase === "countdown") return { text: "Make six piles of four matching cards." };
  if (view.phase !== "playing") return { text: "" };
  if (seat.stand_in) return { text: "A stand-in has your cards. Make a move to take over.", tone: "bad" };
  if (seat.idle) return { text: "Still there? Make a move, or a stand-in takes over.", tone: "bad" };
  if (moving) {
    return { text: moving.from === undefined ? "Move which pile?" : "Swap it with which pile?", tone: "news" };
  }
  if (pilesUp(seat) === PILES) return { text: "All six are up. Call “Piles!”" };
  if (stalemate) return stalemate;
  if (seat.holding === undefined) return { text: "Pick up one of your piles." };
  if (view.hand?.filter(Boolean).length < PILE_SIZE) return { text: "Now take a card from the middle." };
  return { text: "Give a card away, or turn up a set." };
}

/** @param {string[]} [list] */
function cards(list = []) {
  return listOf(list.map(describeCard));
}

/** @param {any} event @param {View} view */
function refusal({ code, message, rival, margin_ms: margin }, view) {
  if (rival === undefined) return message;
  const name = nameOf(view, rival);
  const by = margin ? `${margin} ms` : "less than 1 ms";
  return code === "too_late" ? `${name} called first, by ${by}.` : `${name} was quicker by ${by}.`;
}

/** @param {any} event @param {View} view @param {View} before @returns {Comment} */
function exchange(event, view, before) {
  const taken = event.kind === "card_taken";
  const [fuller, emptier] = taken ? [before, view] : [view, before];
  const card = cards(fuller.centre.filter((each) => each && !emptier.centre.includes(each)));
  if (event.seat === view.you && event.id) {
    return { spoken: `${taken ? "Took" : "Gave"} ${card}.`, sound: taken ? "take" : "discard" };
  }
  if (taken) return {};
  // At a bigger table, a voice could not keep up: the player asks for the list instead.
  return { spoken: Object.keys(view.seats).length <= 3 ? `New: ${card}.` : "", sound: "rival" };
}

/** @param {View} view @param {number} seat @returns {Comment} */
function turnedUp(view, seat) {
  const up = pilesUp(view.seats[seat]);
  if (seat === view.you) return { spoken: `You have ${up} up.`, sound: "up" };
  const words = `${nameOf(view, seat)} has ${up} of ${PILES} piles up.`;
  return up === PILES - 1 ? { text: words, tone: "news" } : { spoken: words };
}

/** @param {any} event @param {boolean} own @param {string} name @returns {Comment} */
function rejection({ verdict }, own, name) {
  if (!verdict) return {};
  const text = own ? "Not yet! Mend your mixed piles." : `${name} called too soon. Play on!`;
  const spoken = `${text} Out of place: ${cards(verdict.odd)}.`;
  return { text, spoken, tone: own ? "bad" : "news", sound: "refused" };
}
