/** Before the deal: joining, inviting, the host's choices and getting ready. */

import { api } from "../api.js";
import { byId, el, setText, showText } from "../dom.js";
import { helpButton } from "../help.js";
import { gettext, listOf, ngettext } from "../language.js";
import { sendName } from "../name-box.js";
import { optionsIn, showOptions } from "../table-options.js";
import { refill } from "../table/pieces.js";
import { nameOf, ownSeat, seatsOf } from "../table/view.js";
import { leaveTable } from "./bar.js";
import { News } from "./news.js";
import { config, GAME_URL } from "./page.js";
import { badge, rosterLine } from "./roster.js";
import { winsBadge } from "./score.js";
import { Summary } from "./summary.js";
import { Walkthrough } from "./walkthrough.js";

const REMOVED = gettext("The host removed you from this table. You can still watch.");

export class LobbyScreen {
  element = byId("lobby");
  #walkthrough = new Walkthrough();
  #options = byId("options");
  #saving = 0;
  /** @type {number | undefined} the removal on show */ #removal;
  #news;
  #summary;
  #game;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    this.#news = new News(byId("lobby-news"), game, () => (game.removal ? REMOVED : ""));
    this.#summary = new Summary(game);
    game.onEvent((event, before) => this.#follow(event, before));
    byId("join").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#join();
    });
    byId("ready").addEventListener("click", () => this.#toggleReady());
    byId("lobby-leave").addEventListener("click", () => this.#news.attempt(leaveTable));
    byId("bots").addEventListener("click", ({ target: { dataset: { level } } }) => {
      if (level) this.#news.attempt(() => api("POST", `${GAME_URL}bots/`, { level }));
    });
    this.#options.addEventListener("change", () => this.#saveOptions());
    byId("invite-url")?.addEventListener("focus", ({ target }) => target.select());
    byId("invite-copy")?.addEventListener("click", copyInvitation);
  }

  get focus() {
    return this.#game.isSeated || this.#game.view.among_strangers ? null : byId("join-name");
  }

  /** @param {import("./commentary.js").Comment} comment */
  say(comment) {
    this.#news.say(comment);
  }

  draw() {
    const { view, isSeated, isHost, removal } = this.#game;
    const seats = seatsOf(view);
    const full = seats.length >= config.maxPlayers;
    const justJoined = isSeated && !byId("join").hidden;
    const title = view.host === undefined ? gettext("The table") : gettext("%(name)s’s table", { name: nameOf(view, view.host) });
    setText(byId("lobby-title"), isHost ? gettext("Your table") : title);
    this.#removal = removal;
    this.#news.draw();
    setText(byId("player-count"), gettext("%(number)s of %(most)s", { number: seats.length, most: config.maxPlayers }));
    this.element.classList.toggle("is-hosting", isHost);
    byId("join").hidden = isSeated || full || Boolean(removal);
    byId("join-field")?.toggleAttribute("hidden", Boolean(view.among_strangers));
    byId("lobby-nicknames").hidden = !view.among_strangers;
    byId("bots").hidden = !isHost;
    for (const button of byId("bots").querySelectorAll("button")) button.disabled = full;
    byId("lobby-leave").hidden = !isSeated;
    refill(byId("lobby-seats"), [view.seats, view.you, view.host, this.#summary.value?.score], () =>
      seats.map(([number]) => this.#line(number)),
    );
    refill(byId("lobby-removed"), view.removed, () => (view.removed ?? []).map((each) => this.#removedLine(each)));
    this.#drawReady(seats, full);
    if (config.isRematch) this.#drawAwaited();
    this.#drawOptions();
    this.#walkthrough.draw();
    if (justJoined) byId("ready").focus();
  }

  clear() {
    this.#walkthrough.clear(this.#game.isSeated);
  }

  /** @param {number} number */
  #line(number) {
    const { view, isHost } = this.#game;
    const { name, ready, connected, help } = view.seats[number];
    const remove = () => this.#news.attempt(() => api("DELETE", `${GAME_URL}seats/${number}/`));
    const giveHelp = (chosen) => this.#news.attempt(() => api("PUT", `${GAME_URL}seats/${number}/help/`, chosen));
    const button = { class: "icon-button", type: "button", "aria-label": gettext("Remove %(name)s", { name }) };
    return rosterLine(
      view,
      number,
      [number === view.host && badge(gettext("host")), !connected && badge(gettext("away"), "warn"), winsBadge(this.#summary.value?.score, number)],
      [
        ready ? badge(gettext("ready"), "good") : el("span", { class: "muted small" }, gettext("not ready")),
        isHost && helpButton(name, help, giveHelp),
        isHost && number !== view.you && el("button", { ...button, onclick: remove }, "×"),
      ],
    );
  }

  #removedLine({ removal, name }) {
    const readmit = () => this.#news.attempt(() => api("DELETE", `${GAME_URL}removals/${removal}/`));
    return el(
      "li",
      null,
      el("span", { class: "roster-name muted" }, el("bdi", null, name), badge(gettext("removed"))),
      el("button", { class: "button button--quiet", type: "button", onclick: readmit }, gettext("Let back in")),
    );
  }

  /** @param {[number, import("../table/view.js").Seat][]} seats @param {boolean} full */
  #drawReady(seats, full) {
    const { view, isSeated, isHost } = this.#game;
    const ready = isSeated && this.#isReady();
    const enough = seats.length >= config.minPlayers;
    const awaited = seats.filter(([number, seat]) => !seat.ready && number !== view.you);
    const starts = isHost && enough && !awaited.length;
    const button = byId("ready");
    button.hidden = !isSeated;
    button.disabled = isHost && !enough && !ready;
    button.classList.toggle("button--primary", !ready);
    const start = ngettext("Start with %(count)s player", "Start with %(count)s players", seats.length);
    setText(button, ready ? gettext("Wait, not yet") : starts ? start : gettext("I’m ready"));

    let status = gettext("The cards are dealt when everyone is ready.");
    if (!isSeated) status = full ? gettext("This table is full. You are watching.") : status;
    else if (!enough) status = gettext("Invite a friend or add a bot.");
    else if (awaited.length) status = gettext("Waiting for %(names)s.", { names: listOf(awaited.map(([, seat]) => seat.name)) });
    setText(byId("lobby-status"), status);
  }

  #drawAwaited() {
    this.#summary.refresh();
    const names = this.#summary.value?.rematch_of?.awaited ?? [];
    const sentence = ngettext(
      "%(names)s has yet to join the rematch.",
      "%(names)s have yet to join the rematch.",
      names.length,
      { names: listOf(names) },
    );
    showText(byId("lobby-awaited"), names.length ? sentence : "");
  }

  #isReady() {
    const last = this.#game.presses.pending.at(-1);
    return last ? last.type === "ready" : ownSeat(this.#game.view).ready;
  }

  #toggleReady() {
    this.say({});
    this.#game.act({ type: this.#isReady() ? "unready" : "ready" });
  }

  #drawOptions() {
    const { view, isHost } = this.#game;
    this.#options.querySelector("fieldset").disabled = !isHost;
    byId("options-locked").hidden = isHost;
    if (!this.#saving) showOptions(this.#options, view.options);
  }

  async #saveOptions() {
    this.#saving += 1;
    await this.#news.attempt(() => api("PATCH", GAME_URL, optionsIn(this.#options)));
    this.#saving -= 1;
    this.#drawOptions();
  }

  async #join() {
    const button = byId("join").querySelector("button");
    button.disabled = true;
    await this.#news.attempt(async () => {
      if (byId("join-field")) {
        const name = await sendName(byId("join-name"));
        byId("join-field").remove();
        const account = el("a", { class: "site-account", href: "/profile/" }, el("bdi", null, name));
        if (name) document.querySelector(".site-account").replaceWith(account);
      }
      await api("POST", `${GAME_URL}join/`);
      this.#game.link.connect();
    });
    button.disabled = false;
  }

  /** @param {any} event @param {import("../table/view.js").View} before */
  #follow(event, before) {
    const unready = (view) => ownSeat(view)?.ready === false;
    if (["player_joined", "bot_added"].includes(event.kind)) {
      this.#summary.expire();
    } else if (event.kind === "seat_removed" && event.seat === before.you && !event.removal) {
      this.say({ text: REMOVED, holds: (view) => !ownSeat(view) });
    } else if (event.kind === "player_readmitted" && event.removal === this.#removal) {
      this.say({ text: gettext("The host has let you back in."), holds: (view) => !ownSeat(view) });
    } else if (event.kind === "options_changed" && ownSeat(before)?.ready) {
      this.say({ text: gettext("The options changed, so everyone must get ready again."), holds: unready });
    } else if (event.kind === "help_changed" && ownSeat(before)?.ready) {
      this.say({ text: gettext("Someone’s help changed, so everyone must get ready again."), holds: unready });
    } else if (event.kind === "player_left" && ownSeat(before)?.ready && unready(this.#game.view)) {
      this.say({ text: gettext("The host left, so everyone must get ready again."), holds: unready });
    }
  }
}

function copyInvitation() {
  const [field, button] = [byId("invite-url"), byId("invite-copy")];
  field.select();
  // The one way that also works over plain HTTP, where phones have no clipboard API.
  setText(button, document.execCommand("copy") ? gettext("Copied") : gettext("Copy it by hand"));
  button.focus();
  setTimeout(() => setText(button, gettext("Copy")), 2000);
}
