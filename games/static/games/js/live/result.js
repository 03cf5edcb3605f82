/** After the game: who won and how, any ruling, the record, and a rematch. */

import { api } from "../api.js";
import { byId, el, setText, showText } from "../dom.js";
import { refill, verdictPiles } from "../table/pieces.js";
import { nameOf, ownSeat, PILE_SIZE, PILES, seatsOf } from "../table/view.js";
import { GAME_URL, listOf, minutes } from "./page.js";
import { badge, rosterLine } from "./roster.js";

/** @typedef {import("../table/view.js").View} View */

const RETRY_MS = 3000;
const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];
const OUTCOMES = { upheld: "stood", rejected: "was rejected: a pile was mixed", too_late: "came too late" };

export class ResultScreen {
  element = byId("result");
  focus = byId("result-title");
  /** @type {any} what the API says of the finished game */ #summary = null;
  #stale = true;
  #news = "";
  #game;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    game.onEvent(({ kind }) => (this.#stale ||= kind !== "rematch_offered"));
    byId("rematch").addEventListener("click", () => this.#rematch());
  }

  /** @param {import("./commentary.js").Comment} comment */
  say({ text }) {
    this.#news = text;
  }

  draw() {
    const { view, isSeated } = this.#game;
    if (this.#stale) this.#fetchSummary();
    const played = view.result.ending !== "closed";
    this.element.classList.toggle("is-won", isSeated && view.winner === view.you);
    setText(byId("result-title"), headline(view));
    setText(byId("result-words"), story(view));
    showText(byId("result-ruling"), ruling(view));
    const piles = view.seats[view.result.original_winner]?.piles.filter(Boolean) ?? [];
    refill(byId("result-piles"), piles, () => (piles.length ? [verdictPiles({ piles, odd: [] })] : []));

    const keen = seatsOf(view).filter(([number, seat]) => seat.rematch && number !== view.you);
    const names = listOf(keen.map(([, seat]) => seat.name));
    const invitation = keen.length && `${names} ${keen.length > 1 ? "want" : "wants"} a rematch.`;
    showText(byId("result-news"), [this.#news, invitation].filter(Boolean).join(" "));
    byId("rematch").hidden = !isSeated || !played;
    setText(byId("rematch"), keen.length || ownSeat(view)?.rematch ? "Join the rematch" : "Rematch");
    byId("replay").hidden = byId("standings").parentElement.hidden = !played;
    byId("new-table").classList.toggle("button--quiet", played);
    if (played) this.#drawStandings(view);
    if (this.#summary && played) this.#drawRecord(view);
  }

  clear() {
    refill(byId("result-piles"), null, () => []);
  }

  /** @param {View} view */
  #drawStandings(view) {
    const lines = seatsOf(view)
      .sort(([, one], [, other]) => (one.place ?? 0) - (other.place ?? 0))
      .map(([number, seat]) =>
        rosterLine(
          view,
          number,
          [
            number === view.winner ? badge("winner", "good") : seat.place && badge(PLACES[seat.place - 1]),
            seat.left || seat.stand_in ? badge("left", "warn") : seat.helped && badge("stand-in played", "warn"),
          ],
          el("span", { class: "roster-score" }, `${seat.cards_in_place} of ${PILES * PILE_SIZE} cards`),
        ),
      );
    byId("standings").replaceChildren(...lines);
  }

  /** @param {View} view */
  #drawRecord(view) {
    const { calls, final_hash: hash } = this.#summary;
    byId("record").hidden = false;
    setText(byId("final-hash"), hash);
    byId("dispute").hidden = !this.#game.isSeated || !calls.length;
    byId("calls").hidden = !calls.length;
    refill(byId("calls"), [calls, view.seats], () =>
      calls.map(({ seat, outcome, margin_ms: margin }) => {
        const by = outcome === "too_late" && margin !== null ? `, by ${margin} ms` : "";
        return el("li", null, el("bdi", null, nameOf(view, seat)), `’s call ${OUTCOMES[outcome]}${by}.`);
      }),
    );
  }

  async #fetchSummary() {
    this.#stale = false;
    try {
      this.#summary = await api("GET", GAME_URL);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      this.#stale = true;
    }
    this.#game.changed();
  }

  async #rematch() {
    byId("rematch").disabled = true;
    try {
      const { id } = await api("POST", `${GAME_URL}rematch/`);
      location.assign(`/games/${id}/`);
    } catch (error) {
      this.#news = error.message;
      this.draw();
    }
    byId("rematch").disabled = false;
  }
}

/** @param {View} view */
function headline(view) {
  if (view.result.ending === "closed") return "This table has closed";
  if (view.result.ruling === "void") return "This game does not count";
  if (view.winner === undefined) return "Nobody won";
  return view.winner === view.you ? "You win!" : `${nameOf(view, view.winner)} wins!`;
}

/** @param {View} view */
function story(view) {
  const { ending, duration_ms: duration, original_winner: winner } = view.result;
  const name = winner === view.you ? "You" : nameOf(view, winner);
  if (ending === "call") return `${name} called Piles! after ${minutes(duration)}.`;
  if (ending === "abandoned") return "The game was abandoned.";
  if (ending === "closed") return "The game never started.";
  const why = ending === "stalemate" ? "Nobody got any closer, so the game ended." : "Time ran out.";
  if (winner === undefined) return `${why} Nobody was ahead.`;
  return `${why} ${winner === view.you ? "You were" : `${name} was`} ahead.`;
}

/** @param {View} view */
function ruling(view) {
  const { ruling: decision, original_winner: original } = view.result;
  if (!decision) return "";
  const change =
    decision === "void" ? "ruled this game void" : `awarded the win to ${nameOf(view, view.winner)}`;
  const first = original === undefined ? "nobody" : nameOf(view, original);
  return `A moderator ${change}. At the table, ${first} had won.`;
}
