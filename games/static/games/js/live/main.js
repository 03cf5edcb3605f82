/** The table's page: one connection, and whichever screen suits the game's phase. */

import { byId } from "../dom.js";
import { facesOnlyBots, wasAskedToStart } from "../starting.js";
import { callBackWhenAway, stayAwake } from "./attention.js";
import { setUpBar } from "./bar.js";
import { commentOn, speak } from "./commentary.js";
import { EndedScreen } from "./ended.js";
import { Game } from "./game.js";
import { LobbyScreen } from "./lobby.js";
import { config } from "./page.js";
import { PlayScreen } from "./play.js";
import { ResultScreen } from "./result.js";
import { setUpSound, sound } from "./sound.js";
import { WaitingScreen } from "./waiting.js";

/** The table stays for a moment, so that a close call is still made and no stray tap hits a link. */
const LAST_LOOK_MS = 1200;

const game = new Game(config.game);
const lobby = new LobbyScreen(game);
const waiting = new WaitingScreen(game);
const play = new PlayScreen(game);
const result = new ResultScreen(game);
const ended = new EndedScreen(game);

let screen = null;
let lingering = false;

const startAtOnce = wasAskedToStart();
const skipsLobby = (view) => startAtOnce && view.phase === "lobby" && facesOnlyBots(view);

function screenFor({ view, link }) {
  if (link.finalError && screen !== result) return ended;
  if (!view) return null;
  if (view.phase === "lobby") return view.origin || skipsLobby(view) ? waiting : lobby;
  return view.phase === "finished" && !lingering ? result : play;
}

/** @param {import("./commentary.js").Comment} comment */
function announce(comment) {
  if (comment.text) screenFor(game).say?.(comment);
  if (comment.spoken || comment.text) speak(comment.spoken || comment.text);
  if (comment.sound) sound(comment.sound);
}

game.onReturn(announce);
game.onReturn(() => skipsLobby(game.view) && game.act({ type: "ready" }));
game.onEvent((event, before) => {
  if (game.view.result && !before.result && screen === play) {
    lingering = true;
    setTimeout(() => {
      lingering = false;
      game.changed();
    }, LAST_LOOK_MS);
  }
  const comment = commentOn(event, game.view, before);
  announce(comment);
  if (event.code === "too_late") result.say(comment);
});

game.onChange(() => {
  const [last, next] = [screen, screenFor(game)];
  screen = next;
  if (next === last) return next?.draw();
  const gone = last?.element ?? byId("loading");
  gone.hidden = true;
  last?.clear();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.body.classList.toggle("is-playing", next === play);
  next.element.hidden = false;
  next.draw();
  scrollTo(0, 0);
  next.focus?.focus();
});

setUpBar(game);
setUpSound();
callBackWhenAway(game);
stayAwake(game);
game.link.connect();
