/** Nobody misses a start by looking away: the screen stays on, and a hidden page calls them back. */

import { gettext } from "../language.js";
import { ownSeat, seatsOf } from "../table/view.js";
import { keepScreenOn } from "../wake-lock.js";
import { sound, vibrate } from "./sound.js";

/**
 * @typedef {import("../table/view.js").View} View
 * @typedef {import("./game.js").Game} Game
 */

/** @param {View | null} view @returns {string} why the player is needed, if they are */
function summonsIn(view) {
  const seat = view && ownSeat(view);
  if (!view || !seat) return "";
  if (view.phase === "lobby") {
    const others = seatsOf(view).filter(([number]) => number !== view.you);
    if (seat.ready || !others.some(([, other]) => !other.bot)) return "";
    const allReady = others.every(([, other]) => other.ready);
    return allReady
      ? gettext("Everyone is waiting for you!")
      : gettext("Someone is at your table!");
  }
  if (view.phase === "countdown") return gettext("The game is starting!");
  if (view.phase === "verifying") {
    return view.call?.waiting.includes(Number(view.you)) ? gettext("Check the call!") : "";
  }
  if (view.phase !== "playing") return "";
  if (seat.stand_in) return gettext("A stand-in has your cards!");
  return seat.idle ? gettext("Make a move, or a stand-in takes over!") : gettext("The game is on!");
}

/** @param {Game} game */
export function callBackWhenAway(game) {
  const title = document.title;
  let last = "";
  const update = () => {
    const summons = game.link.finalError ? "" : summonsIn(game.view);
    const away = document.hidden || !document.hasFocus();
    const wanted = (away && summons) || title;
    if (document.title !== wanted) document.title = wanted;
    if (summons && summons !== last) {
      if (away) sound("summons");
      // A phone that lies on the table is in sight as far as its browser knows.
      if (away || game.view?.phase === "countdown") vibrate();
    }
    last = summons;
  };
  game.onChange(update);
  document.addEventListener("visibilitychange", update);
  addEventListener("focus", update);
  addEventListener("blur", update);
}

/** @param {Game} game */
export function stayAwake(game) {
  game.onChange(() =>
    keepScreenOn(Boolean(game.view && game.view.phase !== "finished" && !game.link.finalError)),
  );
}
