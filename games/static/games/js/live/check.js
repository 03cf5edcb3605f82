/** Verification by players: the caller's six piles, to confirm or to challenge in time. */

import { cardFace, describeCard } from "../cards.js";
import { byId, el, setText, showText } from "../dom.js";
import { gettext, listOf, ngettext } from "../language.js";
import { openPile } from "../table/pieces.js";
import { nameOf, ownSeat, PILES, pilesUp } from "../table/view.js";
import { isLive } from "./bar.js";
import { speak } from "./commentary.js";
import { PILE_KEYS } from "./keyboard.js";
import { config } from "./page.js";

/** A press that was meant for a card must not become a vote. */
const SETTLING_MS = 600;
/** A verdict this recent has not been read yet when the next check covers it. */
const UNREAD_MS = 6000;

export class CallCheck {
  #element = byId("check");
  #piles = byId("check-piles");
  /** @type {number | null} the call on show */ #seq = null;
  /** @type {{seat: number, odd: string[], at: number} | null} */ #rejected = null;
  #settled = false;
  #timers = [];
  #game;

  /** @param {import("./game.js").Game} game @param {import("./moves.js").Moves} moves */
  constructor(game, moves) {
    this.#game = game;
    game.onEvent(({ kind, seat, verdict }) => {
      if (kind === "call_rejected" && verdict) this.#rejected = { seat, odd: verdict.odd, at: performance.now() };
    });
    byId("confirm").addEventListener("click", () => this.#vote({ type: "confirm" }));
    byId("call-too").addEventListener("click", () => moves.call());
  }

  draw() {
    const { view, presses, isSeated } = this.#game;
    const { call } = view;
    if (!call || call.automatic) return this.clear();
    const isNew = call.seq !== this.#seq;
    if (isNew) this.#open(call);

    const own = call.seat === view.you;
    const voting = presses.has("confirm") || presses.has("challenge");
    const voted = voting || call.votes.some((vote) => vote.seat === view.you);
    const asked = isSeated && !own && !voted;
    const task = gettext("Press a pile that is wrong to challenge it. If they all match, confirm.");
    setText(byId("check-words"), asked ? task : gettext("Waiting for the players to check…"));
    [...this.#piles.children].forEach((button, place) => {
      button.disabled = !asked || !this.#settled;
      button.classList.toggle("is-challenged", call.votes.some((vote) => vote.challenged === place));
    });
    byId("confirm").hidden = !asked;
    byId("confirm").disabled = !this.#settled;
    const called = own || call.waiting.includes(view.you) || presses.has("call");
    byId("call-too").hidden = !isSeated || called || pilesUp(ownSeat(view)) < PILES;
    showText(byId("check-votes"), answers(view));
    if (isNew && asked) speak(task);
  }

  clear() {
    if (this.#seq === null) return;
    const hadFocus = this.#element.contains(document.activeElement);
    this.#seq = null;
    this.#element.hidden = true;
    this.#piles.replaceChildren();
    byId("check-earlier").replaceChildren();
    for (const timer of this.#timers) clearInterval(timer);
    if (hadFocus) byId("table").focus();
  }

  /** @param {NonNullable<import("../table/view.js").View["call"]>} call */
  #open(call) {
    const { view } = this.#game;
    this.clear();
    this.#seq = call.seq;
    this.#settled = false;
    this.#element.hidden = false;
    const theirs = gettext("%(name)s called Piles!", { name: nameOf(view, call.seat) });
    setText(byId("check-title"), call.seat === view.you ? gettext("You called Piles!") : theirs);
    this.#showEarlierVerdict();
    this.#piles.append(
      ...view.seats[call.seat].piles.map((cards, pile) =>
        el("button", {
          type: "button",
          "aria-label": gettext("Challenge pile %(pile)s: %(cards)s", {
            pile: pile + 1,
            cards: cards.map(describeCard).join(", "),
          }),
          "data-key": PILE_KEYS[pile],
          "aria-keyshortcuts": PILE_KEYS[pile],
          onclick: () => this.#vote({ type: "challenge", pile }),
        }, openPile(cards)),
      ),
    );
    const settle = () => {
      this.#settled = true;
      this.draw();
    };
    this.#timers = [setTimeout(settle, SETTLING_MS), setInterval(() => this.#showTime(), 100)];
    this.#showTime();
    byId("menu").close();
    this.#element.focus();
  }

  #showEarlierVerdict() {
    const { view } = this.#game;
    const unread = this.#rejected && performance.now() - this.#rejected.at < UNREAD_MS;
    byId("check-earlier").hidden = !unread;
    this.#element.classList.toggle("has-earlier", Boolean(unread));
    if (!unread) return;
    const { seat, odd } = this.#rejected;
    const words =
      seat === view.you
        ? gettext("You called too soon. Out of place:")
        : gettext("%(name)s called too soon. Out of place:", { name: nameOf(view, seat) });
    byId("check-earlier").append(el("p", null, words), el("div", null, odd.map(cardFace)));
  }

  /** @param {import("./presses.js").Action} action */
  #vote(action) {
    this.#element.focus();
    this.#game.act({ ...action, call: this.#seq });
  }

  #showTime() {
    const { msLeft, link } = this.#game;
    if (!isLive(link)) return;
    byId("check-time").value = msLeft / config.verificationMs;
    setText(byId("check-seconds"), `${Math.ceil(Math.min(msLeft, config.verificationMs) / 1000)} s`);
  }
}

/** @param {import("../table/view.js").View} view */
function answers(view) {
  const { votes, waiting } = view.call;
  // "You" takes another form of the verb in most languages, so it has sentences of its own.
  const told = (seats, yours, theirs) => {
    const others = seats.filter((seat) => seat !== view.you).map((seat) => nameOf(view, seat));
    return [others.length < seats.length && yours, others.length && theirs(others.length, { names: listOf(others) })];
  };
  const confirmed = votes.filter((vote) => vote.challenged === undefined);
  return [
    ...told(confirmed.map((vote) => vote.seat), gettext("You confirmed."), (count, values) =>
      ngettext("%(names)s confirmed.", "%(names)s confirmed.", count, values),
    ),
    ...votes
      .filter((vote) => !confirmed.includes(vote))
      .map(({ seat, challenged }) => {
        const values = { name: nameOf(view, seat), pile: challenged + 1 };
        return seat === view.you
          ? gettext("You challenged pile %(pile)s, but it matches.", values)
          : gettext("%(name)s challenged pile %(pile)s, but it matches.", values);
      }),
    ...told(waiting, gettext("You called too, and will be checked next."), (count, values) =>
      ngettext(
        "%(names)s called too, and will be checked next.",
        "%(names)s called too, and will be checked next.",
        count,
        values,
      ),
    ),
  ]
    .filter(Boolean)
    .join(" ");
}
