/** This browser's copy of the game: the server's view, and the presses that it has yet to answer. */

import { mergePatch } from "../patch.js";
import { Link } from "./link.js";
import { Presses } from "./presses.js";

/** @typedef {import("../table/view.js").View} View */

export class Game {
  /** @type {View | null} */ view = null;
  /** @type {{rtt_ms?: number, hold_ms?: number}} */ ping = {};
  #clockOffset = 0;
  /** @type {((event: any, before: View) => void)[]} */ #eventListeners = [];
  /** @type {(() => void)[]} */ #changeListeners = [];

  /** @param {string} id */
  constructor(id) {
    this.link = new Link(`/ws/games/${id}/`, (messages) => {
      for (const message of messages) this.#receive(message);
      this.changed();
    });
    this.presses = new Presses(this.link);
  }

  /** @param {(event: any, before: View) => void} listener called once the view includes the event */
  onEvent(listener) {
    this.#eventListeners.push(listener);
  }

  /** @param {() => void} listener called whenever there may be something new to draw */
  onChange(listener) {
    this.#changeListeners.push(listener);
  }

  changed() {
    for (const listener of this.#changeListeners) listener();
  }

  /** @param {...import("./presses.js").Action} actions */
  act(...actions) {
    this.presses.add(actions);
    this.changed();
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

  #receive(/** @type {any} */ message) {
    if (message.type === "snapshot") {
      if (message.view.you !== this.view?.you || message.view.result) this.presses.cancel();
      this.view = message.view;
      this.#clockOffset = message.now - Date.now();
      this.presses.resume(message.last_id);
    } else if (message.type === "event") {
      this.#follow(message);
    } else if (message.type === "ping") {
      this.ping = message;
    } else if (message.type === "error" && ["spectator", "game_over"].includes(message.code)) {
      this.presses.cancel();
    }
  }

  #follow(/** @type {any} */ event) {
    const before = this.view;
    this.view = mergePatch(before, event.changes);
    if (event.id && event.seat === before.you) {
      const refused = event.kind === "action_refused";
      if (!this.presses.settle(event.id, refused) && refused) return;
    }
    for (const listener of this.#eventListeners) listener(event, before);
  }
}
