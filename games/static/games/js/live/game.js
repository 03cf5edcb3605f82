/** This browser's copy of the game: the server's view, and the presses that it has yet to answer. */

import { carryOver } from "../carry-over.js";
import { mergePatch } from "../patch.js";
import { commentOnAbsence, seenIn, standInPlayed } from "./absence.js";
import { Link } from "./link.js";
import { Memory } from "./memory.js";
import { Presses } from "./presses.js";
import { keepingNames } from "./seen-names.js";

/** @typedef {import("../table/view.js").View} View */

/** Nobody races for the pile that a rival holds, so it can share a frame with the next move. */
const LOOK_DRAWN_WITHIN_MS = 120;

export class Game {
  /** @type {View | null} */ view = null;
  /** @type {{rtt_ms?: number, hold_ms?: number}} */ ping = {};
  /** @type {number | undefined} the `seq` of the removal that keeps this viewer out */ removal;
  #withSeenNames;
  #clockOffset = 0;
  #putOff = 0;
  #memory = new Memory();
  #seenBeforeReload;
  /** @type {((comment: import("./commentary.js").Comment) => void)[]} */ #returnListeners = [];
  /** @type {((event: any, before: View) => void)[]} */ #eventListeners = [];
  /** @type {(() => void)[]} */ #changeListeners = [];

  /** @param {string} id */
  constructor(id) {
    this.link = new Link(`/ws/games/${id}/`, (messages) => {
      for (const message of messages) this.#receive(message);
      const canWait = messages.length && messages.every((message) => this.#isRivalsLook(message));
      if (canWait) this.#putOff ||= setTimeout(() => this.changed(), LOOK_DRAWN_WITHIN_MS);
      else this.changed();
    });
    this.presses = new Presses(this.link);
    this.#withSeenNames = keepingNames(id, () => this.view);
    this.#seenBeforeReload = carryOver(`seen.${id}`, () => this.view && seenIn(this.view));
    this.#memory.hand = carryOver(`hand.${id}`, () => this.#memory.hand) ?? [];
  }

  /** @param {(event: any, before: View) => void} listener called once the view includes the event */
  onEvent(listener) {
    this.#eventListeners.push(listener);
  }

  /** @param {(comment: import("./commentary.js").Comment) => void} listener told what was missed */
  onReturn(listener) {
    this.#returnListeners.push(listener);
  }

  /** @param {() => void} listener called whenever there may be something new to draw */
  onChange(listener) {
    this.#changeListeners.push(listener);
  }

  changed() {
    clearTimeout(this.#putOff);
    this.#putOff = 0;
    for (const listener of this.#changeListeners) listener();
  }

  /** @param {...import("./presses.js").Action} actions */
  act(...actions) {
    this.presses.add(actions);
    this.changed();
  }

  /** The view as the pending presses should leave it. */
  get expected() {
    return this.#memory.predict(this.view, this.presses.pending);
  }

  get isSeated() {
    return this.view?.you !== undefined;
  }

  get isHost() {
    return this.isSeated && this.view.you === this.view.host;
  }

  /** Until the phase's deadline, by the server's clock. */
  get msLeft() {
    return this.msUntil(this.view.deadline);
  }

  msUntil(time) {
    return Math.max(time - Date.now() - this.#clockOffset, 0);
  }

  #isRivalsLook(/** @type {any} */ { kind, seat }) {
    return (kind === "pile_picked_up" || kind === "pile_put_down") && seat !== this.view.you;
  }

  #receive(/** @type {any} */ message) {
    if (message.type === "snapshot") {
      this.#clockOffset = message.now - Date.now();
      this.removal = message.removal;
      const comment = this.#catchUp(this.#withSeenNames(message.view), message.last_id);
      for (const listener of this.#returnListeners) listener(comment);
    } else if (message.type === "event") {
      this.#follow(message);
    } else if (message.type === "ping") {
      this.ping = message;
    } else if (message.type === "error" && ["spectator", "game_over"].includes(message.code)) {
      this.presses.cancel();
    }
  }

  /** @param {View} view a snapshot's @param {number} lastId @returns a comment on what was missed */
  #catchUp(view, lastId) {
    const before = this.view;
    this.view = view;
    if (!before || view.you !== before.you || view.result) {
      this.#memory.forget();
      this.#memory.see(view);
      this.presses.resume(lastId, true);
      return !before && this.#seenBeforeReload ? commentOnAbsence(this.#seenBeforeReload, view) : {};
    }
    const seen = seenIn(before);
    const answered = this.presses.answered(lastId);
    const asPressed = this.#memory.catchUp(before, view, answered);
    const [standIn, otherWindow] = [standInPlayed(seen, view), this.presses.isBehind(lastId)];
    if (standIn || otherWindow) this.#memory.forget();
    this.#memory.see(view);

    const last = answered.at(-1);
    const unsure = last?.type === "take" && !view.hand?.includes(last.card);
    const lostTake = unsure && Boolean(view.hand);
    const failed = Boolean(last) && (otherWindow || !(asPressed || standIn || lostTake));
    const newOptions = JSON.stringify(view.options) !== JSON.stringify(before.options);
    const changed = !asPressed || standIn || otherWindow || unsure || newOptions;
    const dropped = this.presses.resume(lastId, changed) || failed;
    return commentOnAbsence(seen, view, { lostTake, dropped });
  }

  #follow(/** @type {any} */ event) {
    const before = this.view;
    this.view = mergePatch(before, event.changes);
    if (event.kind === "seat_removed" && event.seat === before.you) this.removal = event.removal;
    if (event.kind === "player_readmitted" && event.removal === this.removal) this.removal = undefined;
    const own = event.id && event.seat === before.you;
    const refused = event.kind === "action_refused";
    const action = own ? this.presses.settle(event.id, refused) : undefined;
    this.#memory.follow(event, before, this.view, action);
    if (own && refused && !action) return;
    for (const listener of this.#eventListeners) listener(event, before);
  }
}
