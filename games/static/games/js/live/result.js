/** After the game: who won and how, any ruling, the record, and a rematch. */

import { api } from "../api.js";
import { byId, el, setText, showText } from "../dom.js";
import { gettext } from "../language.js";
import { facesOnlyBots, quickPlay, startingAtOnce } from "../starting.js";
import { refill, verdictPiles } from "../table/pieces.js";
import { nameOf, PILE_SIZE, PILES, seatsOf } from "../table/view.js";
import { News } from "./news.js";
import { GAME_URL, listOf, minutes } from "./page.js";
import { showRatingChange } from "./rating.js";
import { badge, rosterLine } from "./roster.js";
import { Summary } from "./summary.js";

/** @typedef {import("../table/view.js").View} View */

const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];
const OUTCOMES = { upheld: "stood", rejected: "was rejected: a pile was mixed", too_late: "came too late" };

export class ResultScreen {
  element = byId("result");
  focus = byId("result-title");
  #summary;
  #news;
  #rating = el("p", { class: "lede", role: "status", hidden: true });
  /** The result whose rating was last asked for. */ #rated = "";
  #game;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    this.#summary = new Summary(game);
    this.#news = new News(byId("result-news"), game, () => this.#rematchNow().news);
    byId("result-words").after(this.#rating);
    game.onEvent(() => this.#summary.expire());
    byId("rematch").addEventListener("click", () => this.#rematch());
  }

  /** @param {import("./commentary.js").Comment} comment */
  say(comment) {
    this.#news.say(comment);
  }

  draw() {
    const { view, isSeated } = this.#game;
    this.#summary.refresh();
    const played = view.result.ending !== "closed";
    this.element.classList.toggle("is-won", isSeated && view.winner === view.you);
    setText(byId("result-title"), headline(view));
    setText(byId("result-words"), story(view));
    showText(byId("result-ruling"), ruling(view));
    const outcome = `${view.winner} ${view.result.ruling}`;
    if (isSeated && view.origin === "quick_play" && outcome !== this.#rated) {
      showRatingChange(this.#rating, Boolean(this.#rated));
      this.#rated = outcome;
    }
    const piles = view.seats[view.result.original_winner]?.piles.filter(Boolean) ?? [];
    refill(byId("result-piles"), piles, () => (piles.length ? [verdictPiles({ piles, odd: [] })] : []));

    this.#news.draw();
    const { label, goTo } = this.#rematchNow();
    byId("rematch").hidden = !played || !(isSeated || goTo);
    setText(byId("rematch"), label);
    byId("replay").hidden = byId("standings").parentElement.hidden = !played;
    byId("new-table").classList.toggle("button--quiet", played);
    if (played) this.#drawStandings(view);
    if (this.#summary.value && played) this.#drawRecord(view);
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
    const { calls, result_hash: hash } = this.#summary.value;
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

  /** @returns {{label: string, news: string, goTo?: string}} `goTo` is a table to open as it is */
  #rematchNow() {
    const { view, isSeated } = this.#game;
    if (this.#playsAgain) return { label: gettext("Play again"), news: "" };
    const rematch = this.#summary.value?.rematch;
    if (!rematch) return { label: "Rematch", news: "" };
    const goTo = rematch.id;
    if (!isSeated) return { label: "Watch the rematch", news: "", goTo };
    if (rematch.seats.includes(view.you)) return { label: "Back to the rematch", news: "", goTo };
    if (rematch.phase !== "lobby") {
      return { label: "Watch the rematch", news: "The rematch has started without you.", goTo };
    }
    const names = listOf(rematch.seats.map((seat) => nameOf(view, seat)));
    const news = rematch.seats.length > 1 ? `${names} want a rematch.` : `${names} wants a rematch.`;
    return { label: "Join the rematch", news: names && news };
  }

  /** After quick play the server chooses the opponents again, since only such a game is rated. */
  get #playsAgain() {
    return this.#game.isSeated && this.#game.view.origin === "quick_play";
  }

  /** @returns {Promise<string>} its address */
  async #nextTable() {
    if (this.#playsAgain) return quickPlay();
    const id = this.#rematchNow().goTo ?? (await api("POST", `${GAME_URL}rematch/`)).id;
    return facesOnlyBots(this.#game.view) ? startingAtOnce(id) : `/games/${id}/`;
  }

  async #rematch() {
    byId("rematch").disabled = true;
    await this.#news.attempt(async () => location.assign(await this.#nextTable()));
    this.#summary.expire();
    this.draw();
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
