/** The table during a game: draws it, shows what is pending, and gives each button its meaning. */

import { describeCard } from "../cards.js";
import { byId, setText, staleness } from "../dom.js";
import { gettext } from "../language.js";
import { shake } from "../table/motion.js";
import { cardIn, TableRenderer } from "../table/renderer.js";
import { nameOf, ownSeat, PILES, pilesUp } from "../table/view.js";
import { CallCheck } from "./check.js";
import { hint, speak } from "./commentary.js";
import { Curtain } from "./curtain.js";
import { Fleeting } from "./fleeting.js";
import { centreKeys, giveKey, HAND_KEYS, listenToKeys, PILE_KEYS } from "./keyboard.js";
import { Moves } from "./moves.js";
import { listenToPointers } from "./pointer.js";

const NOTICE_MS = 2500;
const MISSED_MS = 8000;
const VERDICT_MS = 6000;
const JUST_GONE_MS = 1000;
/** With more, rivals' cards are always in flight, and a slow phone is late for its own presses. */
const MOST_SEATS_ANIMATED = 4;

const isStale = staleness();

export class PlayScreen {
  element = byId("play");
  focus = byId("table");
  #renderer = new TableRenderer(this.focus, {
    controls: ["notice", "actions", "curtain", "check"].map(byId),
  });
  #notice = new Fleeting(() => this.#game.changed());
  #verdict = new Fleeting(() => this.#game.changed());
  /** @type {Map<number, {card: string, at: number}>} what rivals last took from each slot */
  #gone = new Map();
  /** @type {string[]} the player's cards that a verdict showed to be out of place */
  #misplaced = [];
  /** @type {number | undefined} */ #actor;
  #game;
  #moves;
  #parts;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    this.#moves = new Moves(game);
    this.#parts = [new Curtain(game), new CallCheck(game, this.#moves)];
    game.onEvent((event, before) => this.#follow(event, before));
    listenToPointers(this.focus, (button) => this.#meaningOf(button));
    listenToKeys(this.focus, {
      Escape: () => game.isSeated && this.#moves.putDown(),
      L: () => this.#listCards(),
      P: () => [byId("pause"), byId("resume")].find((button) => button.offsetParent)?.click(),
      "?": () => byId("open-menu").click(),
    });
    this.#renderer.seatList.addEventListener("click", ({ target }) => this.#inspect(target));
    this.#renderer.verdict.addEventListener("click", () => this.#verdict.show(null, 0));
    new ResizeObserver(() => this.element.hidden || this.draw()).observe(this.focus);
  }

  /** @param {import("./commentary.js").Comment} comment */
  say(comment) {
    if (comment.tone === "bad") shake(byId("notice"));
    else if (this.#notice.value?.tone === "bad") return;
    this.#notice.show(comment, comment.missed ? MISSED_MS : NOTICE_MS);
  }

  draw() {
    const view = this.#game.expected;
    const marked = this.#misplaced.filter((card) => view.hand?.includes(card));
    const verdict = view.call?.automatic === false ? null : this.#verdict.value; // A check retells it.
    this.#renderer.draw(view, { verdict, marked, actor: this.#actor });
    this.#actor = undefined;
    const { text, tone } = this.#notice.value ?? hint(view, this.#moves.moving);
    const { isSeated } = this.#game;
    const notice = byId("notice");
    if (isStale(notice, text, tone)) {
      setText(notice, text);
      notice.dataset.tone = tone ?? "";
    }
    if (isSeated) this.#drawButtons(ownSeat(view));
    for (const part of this.#parts) part.draw();
    const checking = !byId("check").hidden;
    if (!isStale(this, isSeated, checking)) return;
    byId("actions").hidden = !isSeated;
    const { centre, handRow, pileRow } = this.#renderer;
    for (const part of [centre, handRow, pileRow, byId("actions")]) part.inert = checking;
  }

  clear() {
    this.#renderer.clear();
    for (const part of this.#parts) part.clear();
  }

  /** @param {import("../table/view.js").Seat} seat */
  #drawButtons(seat) {
    const { slots, hand, piles, columns } = this.#renderer;
    const { presses } = this.#game;
    const label = (button, key, words, pending) => {
      if (button.dataset.key !== key) giveKey(button, key);
      button.setAttribute("aria-label", words);
      button.classList.toggle("is-pending", pending);
    };
    const labelCards = (places, keys, wordsFor) =>
      places.forEach((place, index) => {
        const card = cardIn(place);
        const pending = Boolean(card) && (presses.has("take", card) || presses.has("discard", card));
        if (!isStale(place, card, pending, keys[index])) return;
        label(place, keys[index], card ? wordsFor({ card: describeCard(card) }) : gettext("Empty place"), pending);
      });
    labelCards(slots, centreKeys(slots.length, columns), (values) => gettext("Take %(card)s", values));
    labelCards(hand, HAND_KEYS, (values) => gettext("Discard %(card)s", values));

    const { holding: held, piles: faceUp } = ownSeat(this.#game.view);
    piles.forEach((pile, place) => {
      const [cards, known] = [seat.piles[place], this.#game.view.own_piles?.[place]];
      const inHand = seat.holding === place;
      const pending = inHand !== (held === place) || Boolean(cards) !== Boolean(faceUp[place]);
      const chosen = this.#moves.moving?.from === place;
      if (!isStale(pile, cards, known, inHand, pending, chosen)) return;
      const [faces, seen] = [cards, known].map((each) => each?.map(describeCard).join(", "));
      const down = seen ? gettext("face down: %(cards)s", { cards: seen }) : gettext("face down");
      const state = inHand ? gettext("in hand") : faces ? gettext("face up: %(cards)s", { cards: faces }) : down;
      label(pile, PILE_KEYS[place], gettext("Pile %(pile)s, %(state)s", { pile: place + 1, state }), pending);
      pile.classList.toggle("is-chosen", chosen);
    });
    const moving = Boolean(this.#moves.moving);
    if (isStale(byId("move"), moving)) byId("move").setAttribute("aria-pressed", moving);
    byId("turn-up").classList.toggle("button--primary", seat.holding !== undefined);
    byId("call").classList.toggle("button--sun", pilesUp(seat) === PILES);
    byId("call").classList.toggle("is-pending", presses.has("call"));
  }

  /** @param {HTMLElement} button @returns {import("./pointer.js").Press | undefined} */
  #meaningOf(button) {
    const { slots, hand, piles, centre, handRow } = this.#renderer;
    const moves = this.#moves;
    if (slots.includes(button)) {
      const card = cardIn(button) ?? this.#justGone(slots.indexOf(button));
      const drop = (nearest) => {
        const onto = nearest([...hand, ...piles, centre]);
        if (card && onto && onto !== centre) moves.takeOnto(card, hand.includes(onto) ? cardIn(onto) : undefined);
      };
      return { run: () => moves.pressCard("take", card), drop, dragged: button.firstElementChild };
    }
    if (hand.includes(button)) {
      const card = cardIn(button);
      const run = () => moves.pressCard("discard", card);
      const drop = (nearest) => nearest([centre, handRow]) === centre && run();
      return { run, drop, dragged: button.firstElementChild };
    }
    if (piles.includes(button)) {
      const pile = piles.indexOf(button);
      const drop = (nearest) => {
        const onto = nearest([handRow, ...piles]);
        if (onto === handRow) moves.pickUp(pile);
        else if (onto) moves.swap(pile, piles.indexOf(onto));
      };
      return { run: () => moves.pressPile(pile), drop, dragged: button };
    }
    const run = {
      move: () => moves.toggleMoving(),
      "turn-up": () => moves.turnUp(),
      call: () => moves.call(),
    }[button.id];
    return run && { run };
  }

  /** A finger that lands just after a card has gone was racing for it, and is told who won. */
  #justGone(/** @type {number} */ slot) {
    const gone = this.#gone.get(slot);
    return performance.now() - gone?.at < JUST_GONE_MS ? gone.card : undefined;
  }

  /** @param {any} event @param {import("../table/view.js").View} before */
  #follow(event, before) {
    const { view } = this.#game;
    const own = event.seat === view.you;
    const newPhase = view.phase !== before.phase;
    if (newPhase) this.#verdict.hide();
    if (newPhase || (own && event.id && !this.#notice.value?.lasting)) this.#notice.hide();
    this.#misplaced = this.#misplaced.filter((card) => !view.centre.includes(card));
    const animated = Object.keys(view.seats).length <= MOST_SEATS_ANIMATED;
    if (animated && ["card_taken", "card_discarded"].includes(event.kind)) this.#actor = event.seat;
    if (event.kind === "card_taken") {
      const slot = before.centre.findIndex((card, index) => card && !view.centre[index]);
      if (own) this.#gone.delete(slot);
      else this.#gone.set(slot, { card: before.centre[slot], at: performance.now() });
    }
    if (event.verdict) {
      const values = { name: nameOf(view, event.seat) };
      const [yours, theirs] = event.verdict.odd.length
        ? [gettext("Your piles do not all match"), gettext("%(name)s’s piles do not all match", values)]
        : [gettext("Your piles all match"), gettext("%(name)s’s piles all match", values)];
      this.#verdict.show({ ...event.verdict, title: own ? yours : theirs }, VERDICT_MS);
      if (own) this.#misplaced = event.verdict.odd;
    }
  }

  /** Rivals' piles can be tiny on a phone, so a tap shows them larger. @param {Element} target */
  #inspect(target) {
    const number = Number(target.closest(".seat")?.dataset.seat);
    const seat = this.#game.view.seats[number];
    if (!seat || !pilesUp(seat)) return;
    const title = gettext("%(name)s’s face-up piles", { name: nameOf(this.#game.view, number) });
    this.#verdict.show({ piles: seat.piles.filter(Boolean), odd: [], title }, NOTICE_MS);
    this.draw();
  }

  #listCards() {
    const list = (places) =>
      places
        .filter(cardIn)
        .map((place) => `${place.getAttribute("aria-keyshortcuts") ?? ""} ${describeCard(cardIn(place))}`)
        .join(", ") || gettext("nothing");
    const { slots, hand } = this.#renderer;
    speak(gettext("Middle: %(middle)s. Hand: %(hand)s.", { middle: list(slots), hand: list(hand) }));
  }
}
