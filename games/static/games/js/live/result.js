/** After the game: who won and how, any ruling, the record, and a rematch. */

import { api } from "../api.js";
import { byId, el, setText, showText } from "../dom.js";
import { gettext, listOf, ngettext, ordinal, withNodes } from "../language.js";
import { facesOnlyBots, quickPlay, startingAtOnce } from "../starting.js";
import { refill, verdictPiles } from "../table/pieces.js";
import { nameOf, PILE_SIZE, PILES, seatsOf } from "../table/view.js";
import { closeness, showRace } from "./closeness.js";
import { News } from "./news.js";
import { GAME_URL, minutes } from "./page.js";
import { showRatingChange } from "./rating.js";
import { badge, rosterLine } from "./roster.js";
import { scoreboard } from "./score.js";
import { Summary } from "./summary.js";

/** @typedef {import("../table/view.js").View} View */

/** Long enough for a spectator to read who won. */
const FOLLOW_MS = 3000;

export class ResultScreen {
  element = byId("result");
  focus = byId("result-title");
  #summary;
  #news;
  #rating = el("p", { class: "lede", role: "status", hidden: true });
  /** The result whose rating was last asked for. */ #rated = "";
  /** Asked for once. */ #race;
  /** Only a spectator who sees it offered follows the rematch, so the Back button still works. */
  #awaitsRematch = false;
  #game;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    this.#summary = new Summary(game);
    this.#news = new News(byId("result-news"), game, () => this.#rematchNow().news);
    byId("result-words").after(this.#rating);
    game.onEvent(({ kind }) => {
      this.#summary.expire();
      if (kind === "rematch_offered") this.#awaitsRematch = true;
    });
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
    showText(byId("result-closeness"), closeness(view));
    showText(byId("result-ruling"), ruling(view, this.#summary.value));
    byId("result-reason").hidden = !isSeated || !view.result.ruling;
    const outcome = `${view.winner} ${view.result.ruling}`;
    if (isSeated && view.origin === "quick_play" && outcome !== this.#rated) {
      showRatingChange(this.#rating, Boolean(this.#rated));
      this.#rated = outcome;
    }
    const piles = view.seats[view.result.original_winner]?.piles.filter(Boolean) ?? [];
    refill(byId("result-piles"), piles, () => (piles.length ? [verdictPiles({ piles, odd: [] })] : []));

    this.#news.draw();
    const { label, goTo } = this.#rematchNow();
    const compare = byId("compare"); // A game of known cards has it in place of a rematch.
    byId("rematch").hidden = !played || !(isSeated || goTo) || Boolean(compare);
    byId("try-again").hidden = !played || Boolean(compare);
    if (compare) compare.hidden = !played;
    setText(byId("rematch"), label);
    byId("replay").hidden = byId("standings").parentElement.hidden = !played;
    byId("review").hidden = !played || !isSeated;
    byId("new-table").classList.toggle("button--quiet", played);
    if (played) this.#drawStandings(view);
    if (played) this.#race ??= showRace(byId("race"), view);
    if (this.#summary.value && played) this.#drawRecord(view);
    const score = played && this.#summary.value?.score;
    byId("score").hidden = !score;
    refill(byId("score"), [score, view.seats], () => (score ? scoreboard(score, view) : []));
    if (goTo && !isSeated && this.#awaitsRematch) {
      this.#awaitsRematch = false;
      this.say({ text: gettext("There is a rematch. You will follow the players in a moment.") });
      setTimeout(() => location.assign(`/games/${goTo}/`), FOLLOW_MS);
    }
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
            number === view.winner ? badge(gettext("winner"), "good") : seat.place && badge(ordinal(seat.place)),
            seat.left || seat.stand_in ? badge(gettext("left"), "warn") : seat.helped && badge(gettext("stand-in played"), "warn"),
          ],
          el("span", { class: "roster-score" }, gettext("%(number)s of %(all)s cards", { number: seat.cards_in_place, all: PILES * PILE_SIZE })),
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
      calls.map(({ seat, outcome, margin_ms: margin }) =>
        el("li", null, withNodes(callStory(outcome, margin), { name: el("bdi", null, nameOf(view, seat)) })),
      ),
    );
  }

  /** @returns {{label: string, news: string, goTo?: string}} `goTo` is a table to open as it is */
  #rematchNow() {
    const { view, isSeated } = this.#game;
    if (this.#playsAgain) return { label: gettext("Play again"), news: "" };
    const rematch = this.#summary.value?.rematch;
    if (!rematch) return { label: gettext("Rematch"), news: "" };
    const goTo = rematch.id;
    if (!isSeated) return { label: gettext("Watch the rematch"), news: "", goTo };
    if (rematch.seats.includes(view.you)) return { label: gettext("Back to the rematch"), news: "", goTo };
    if (rematch.phase !== "lobby") {
      return { label: gettext("Watch the rematch"), news: gettext("The rematch has started without you."), goTo };
    }
    const names = listOf(rematch.seats.map((seat) => nameOf(view, seat)));
    const news = ngettext("%(names)s wants a rematch.", "%(names)s want a rematch.", rematch.seats.length, { names });
    return { label: gettext("Join the rematch"), news: names && news };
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
  if (view.result.ending === "closed") return gettext("This table has closed");
  if (view.result.ruling === "void") return gettext("This game does not count");
  if (view.winner === undefined) return gettext("Nobody won");
  return view.winner === view.you ? gettext("You win!") : gettext("%(name)s wins!", { name: nameOf(view, view.winner) });
}

/** @param {View} view */
function story(view) {
  const { ending, duration_ms: duration, original_winner: winner } = view.result;
  const own = winner === view.you;
  const values = { name: nameOf(view, winner), time: minutes(duration) };
  if (ending === "call") {
    return own
      ? gettext("You called Piles! after %(time)s.", values)
      : gettext("%(name)s called Piles! after %(time)s.", values);
  }
  if (ending === "abandoned") return gettext("The game was abandoned.");
  if (ending === "closed") return gettext("The game never started.");
  const timeUp = view.result.time_called ? gettext("The organiser ended the round.") : gettext("Time ran out.");
  const why = ending === "stalemate" ? gettext("Nobody got any closer, so the game ended.") : timeUp;
  const leader = own ? gettext("You were ahead.") : gettext("%(name)s was ahead.", values);
  return [why, winner === undefined ? gettext("Nobody was ahead.") : leader].join(" ");
}

/** @param {View} view @param {any} summary the game as the API gives it, once it has answered */
function ruling(view, summary) {
  if (!summary?.ruling) return "";
  if (!summary.changed_by_ruling) return gettext("A moderator ruled that the result stands.");
  const { ruling: decision, winner, original_winner: original } = summary;
  const change =
    decision === "void"
      ? gettext("A moderator ruled this game void.")
      : gettext("A moderator awarded the win to %(name)s.", { name: nameOf(view, winner) });
  const first =
    original === null
      ? gettext("At the table, nobody had won.")
      : gettext("At the table, %(name)s had won.", { name: nameOf(view, original) });
  return `${change} ${first}`;
}

/** @param {string} outcome @param {number | null} margin @returns {string} with the name left blank */
function callStory(outcome, margin) {
  if (outcome === "upheld") return gettext("%(name)s’s call stood.");
  if (outcome === "rejected") return gettext("%(name)s’s call was rejected: a pile was mixed.");
  return margin === null
    ? gettext("%(name)s’s call came too late.")
    : gettext("%(name)s’s call came too late, by %(ms)s ms.", { ms: margin });
}
