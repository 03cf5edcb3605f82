/** What the page says about each event: in the notice line, to a screen reader, and in sound. */

import { describeCard } from "../cards.js";
import { byId, el } from "../dom.js";
import { gettext, listOf, ngettext } from "../language.js";
import { nameOf, ownSeat, PILE_SIZE, PILES, pilesUp } from "../table/view.js";
import { sentenceFor } from "./page.js";

const SPOKEN_MS = 4000;
const STALEMATE = gettext("Stuck? Match more cards, or the game ends.");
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
      return { spoken: gettext("%(name)s joined.", { name }), sound: "joined" };
    case "play_started":
      return { text: gettext("Go!"), tone: "news", sound: "go" };
    case "pile_picked_up":
      return own && event.id ? { spoken: `${cards(view.hand)}.`, sound: "pile" } : {};
    case "card_discarded":
    case "card_taken":
      return exchange(event, view, before);
    case "pile_turned_up":
      return turnedUp(view, event.seat);
    case "piles_rearranged":
      return own ? { spoken: gettext("Piles moved."), sound: "pile" } : {};
    case "piles_called":
      return { spoken: own ? gettext("You called Piles!") : gettext("%(name)s called Piles!", { name }), sound: "alert" };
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
      return { text: gettext("A stand-in is playing for %(name)s.", { name }), tone: "news" };
    case "player_returned":
      // The others were never told of a mere warning, so they are not told of its end.
      if (own || !before.seats[event.seat].stand_in) return {};
      return { text: gettext("%(name)s is playing again.", { name }), tone: "news" };
    case "host_changed":
      if (!own) return {};
      return { text: gettext("You are now the host."), tone: "news", holds: (now) => now.host === now.you };
    case "game_paused":
      return { spoken: gettext("%(name)s paused the game.", { name }) };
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
  if (!seat) return stalemate || { text: gettext("You are watching this game.") };
  if (view.phase === "countdown") return { text: gettext("Make six piles of four matching cards.") };
  if (view.phase !== "playing") return { text: "" };
  if (seat.stand_in) return { text: gettext("A stand-in has your cards. Make a move to take over."), tone: "bad" };
  if (seat.idle) return { text: gettext("Still there? Make a move, or a stand-in takes over."), tone: "bad" };
  if (moving) {
    return { text: moving.from === undefined ? gettext("Move which pile?") : gettext("Swap it with which pile?"), tone: "news" };
  }
  if (pilesUp(seat) === PILES) return { text: gettext("All six are up. Call “Piles!”") };
  if (stalemate) return stalemate;
  if (seat.holding === undefined) return { text: gettext("Pick up one of your piles.") };
  if (view.hand?.filter(Boolean).length < PILE_SIZE) return { text: gettext("Now take a card from the middle.") };
  return { text: gettext("Give a card away, or turn up a set.") };
}

/** @param {string[]} [list] */
function cards(list = []) {
  return listOf(list.map(describeCard));
}

/** @param {any} event @param {View} view */
function refusal({ code, message, rival, margin_ms: margin }, view) {
  if (rival === undefined) return sentenceFor({ code, message });
  const name = nameOf(view, rival);
  const by = margin ? `${margin} ms` : gettext("less than 1 ms");
  return code === "too_late"
    ? gettext("%(name)s called first, by %(by)s.", { name, by })
    : gettext("%(name)s was quicker by %(by)s.", { name, by });
}

/** @param {any} event @param {View} view @param {View} before @returns {Comment} */
function exchange(event, view, before) {
  const taken = event.kind === "card_taken";
  const [fuller, emptier] = taken ? [before, view] : [view, before];
  const card = cards(fuller.centre.filter((each) => each && !emptier.centre.includes(each)));
  if (event.seat === view.you && event.id) {
    const spoken = taken ? gettext("Took %(card)s.", { card }) : gettext("Gave %(card)s.", { card });
    return { spoken, sound: taken ? "take" : "discard" };
  }
  if (taken) return {};
  // At a bigger table, a voice could not keep up: the player asks for the list instead.
  return { spoken: Object.keys(view.seats).length <= 3 ? gettext("New: %(card)s.", { card }) : "", sound: "rival" };
}

/** @param {View} view @param {number} seat @returns {Comment} */
function turnedUp(view, seat) {
  const up = pilesUp(view.seats[seat]);
  if (seat === view.you) return { spoken: ngettext("You have %(count)s up.", "You have %(count)s up.", up), sound: "up" };
  const words = gettext("%(name)s has %(up)s of %(all)s piles up.", { name: nameOf(view, seat), up, all: PILES });
  return up === PILES - 1 ? { text: words, tone: "news" } : { spoken: words };
}

/** @param {any} event @param {boolean} own @param {string} name @returns {Comment} */
function rejection({ verdict }, own, name) {
  if (!verdict) return {};
  const text = own ? gettext("Not yet! Mend your mixed piles.") : gettext("%(name)s called too soon. Play on!", { name });
  const spoken = gettext("%(news)s Out of place: %(cards)s.", { news: text, cards: cards(verdict.odd) });
  return { text, spoken, tone: own ? "bad" : "news", sound: "refused" };
}
