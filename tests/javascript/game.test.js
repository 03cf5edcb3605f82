import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../../games/static/games/js/live/game.js";
import { mergePatch } from "../../games/static/games/js/patch.js";

Object.assign(globalThis, {
  location: { origin: "http://localhost" },
  document: new EventTarget(),
  addEventListener() {},
});

const [A, B] = [[..."abcd"], [..."efgh"]];
const DOWN = Array(6).fill(null);
const START = {
  phase: "playing",
  you: 0,
  slots: 4,
  options: {},
  centre: ["x", "y"],
  hand: A,
  seats: { 0: { holding: 0, piles: DOWN }, 1: { name: "Bo", piles: DOWN } },
};
const own = (seat) => ({ seats: { 0: seat } });
const switchTo = (pile) => [{ type: "put_down" }, { type: "pick_up", pile }];

/** A player who has held pile 0, and now holds pile 1. */
function seated(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [sent, told] = [[], []];
  let socket;
  globalThis.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    constructor() {
      socket = this;
    }
    send = (frame) => sent.push(JSON.parse(frame).type);
    close() {}
  };
  const game = new Game("id");
  game.onReturn(({ text }) => text && told.push(text));
  const receive = (message) => socket.onmessage({ data: JSON.stringify([message]) });
  const event = (kind, changes, id, seat = 0) =>
    receive({ type: "event", kind, changes, id, seat });
  const reconnect = (lastId, changes = {}) => {
    game.link.connect();
    sent.length = 0;
    const view = mergePatch(game.view ?? START, changes);
    receive({ type: "snapshot", last_id: lastId, now: 0, view });
  };
  reconnect(0);
  game.act(...switchTo(1));
  event("pile_put_down", { ...own({ holding: null }), hand: null }, 1);
  event("pile_picked_up", { ...own({ holding: 1 }), hand: B }, 2);
  const look = (pile) => {
    game.act(...switchTo(pile));
    return game.expected.hand;
  };
  return { game, event, reconnect, look, sent, told };
}

test("a pile held before shows at once, and a first look waits", (t) => {
  const { look } = seated(t);
  assert.deepEqual(look(0), A);
  assert.equal(look(2), undefined);
  assert.deepEqual(look(1), B);
});

test("the server's answer corrects what was remembered", (t) => {
  const { game, event, look } = seated(t);
  look(0);
  event("pile_put_down", { ...own({ holding: null }), hand: null }, 3);
  event("pile_picked_up", { ...own({ holding: 0 }), hand: [..."abcz"] }, 4);
  assert.deepEqual(game.expected.hand, [..."abcz"]);
});

test("a discard moves at once, and comes back if it is refused", (t) => {
  const { game, event } = seated(t);
  game.act({ type: "discard", card: "f" });
  assert.deepEqual(game.expected.hand, ["e", null, "g", "h"]);
  assert.deepEqual(game.expected.centre, ["x", "y", "f"]);
  event("action_refused", {}, 3);
  assert.deepEqual(game.expected.hand, B);
  assert.deepEqual(game.expected.centre, ["x", "y"]);
});

test("a card is not shown as won before the answer, even once it has left the middle", (t) => {
  const { game, event } = seated(t);
  game.act({ type: "discard", card: "f" }, { type: "take", card: "x" });
  event("card_taken", { centre: [null, "y"] }, 1, 1);
  assert.deepEqual(game.expected.hand, ["e", null, "g", "h"]);
  game.act({ type: "turn_up" });
  assert.deepEqual(game.expected.seats[0].piles, DOWN);
});

test("three cards stay in the hand when another pile is pressed", (t) => {
  const { game, look } = seated(t);
  game.act({ type: "discard", card: "e" });
  assert.deepEqual(look(0), [null, "f", "g", "h"]);
});

test("piles are remembered through a rearrangement, a pause and a rejected call", (t) => {
  const { game, event, look } = seated(t);
  game.act({ type: "turn_up" }, { type: "rearrange", order: [5, 1, 2, 3, 4, 0] });
  event("pile_turned_up", { ...own({ holding: null, piles: DOWN.with(1, B) }), hand: null }, 3);
  event("piles_rearranged", {}, 4);
  event("call_rejected", own({ piles: DOWN }));
  event("game_paused", { phase: "paused" });
  game.act({ type: "pick_up", pile: 5 });
  assert.equal(game.expected.hand, undefined);
  event("play_started", { phase: "playing" });
  assert.deepEqual(game.expected.hand, A);
  assert.deepEqual(look(1), B);
  assert.equal(look(0), undefined);
});

test("a pile that a stand-in has held is forgotten, and the others are not", (t) => {
  const { game, event, look } = seated(t);
  event("stand_in_started", own({ stand_in: true }));
  event("pile_put_down", { ...own({ holding: null }), hand: null });
  game.act({ type: "pick_up", pile: 1 });
  assert.equal(game.expected.hand, undefined);
  assert.deepEqual(look(0), A);
});

test("a short cut in the link loses no pile and no press, and needs no words", (t) => {
  const { game, reconnect, look, sent, told } = seated(t);
  game.act({ type: "discard", card: "f" }, { type: "take", card: "x" }, { type: "turn_up" });
  reconnect(4, { hand: [..."exgh"], centre: [null, "y", "f"] });
  assert.deepEqual(sent, ["turn_up"]);
  game.presses.cancel();
  assert.deepEqual(look(0), A);
  assert.deepEqual(told, []);
});

test("presses behind a take that was lost in the cut are dropped, with both facts", (t) => {
  const { game, reconnect, sent, told } = seated(t);
  game.act({ type: "discard", card: "f" }, { type: "take", card: "x" }, { type: "turn_up" });
  reconnect(4, { hand: [..."egh"], centre: [null, "y", "f"] });
  assert.deepEqual(sent, []);
  assert.deepEqual(told, ["You did not get that card. Your last presses did not count."]);
});

for (const [who, lastId, changes] of [
  ["a stand-in", 2, own({ stand_in: true, helped: true })],
  ["another window", 9, {}],
  ["another window, under this page's ids,", 3, { ...own({ holding: 3 }), hand: [..."ijkl"] }],
]) {
  test(`when ${who} has played, presses are dropped and piles forgotten`, (t) => {
    const { game, reconnect, look, sent, told } = seated(t);
    game.act({ type: "turn_up" }, { type: "call" });
    reconnect(lastId, changes);
    assert.deepEqual(sent, []);
    assert.match(told[0], /did not count/);
    assert.equal(look(0), undefined);
  });
}

test("a press that has waited for a minute is dropped", (t) => {
  const { game, reconnect, sent, told } = seated(t);
  game.act({ type: "pause" });
  const later = Date.now() + 60_000;
  t.mock.method(Date, "now", () => later);
  reconnect(2);
  assert.deepEqual(sent, []);
  assert.match(told[0], /did not count/);
});

test("a rival's rejected call is told once", (t) => {
  const { reconnect, told } = seated(t);
  reconnect(2, { seats: { 1: { false_calls: 1 } } });
  reconnect(2);
  assert.deepEqual(told, ["Bo called too soon while you were away."]);
});

test("a rival's change of pile is drawn with the next move, or soon by itself", (t) => {
  const { game, event } = seated(t);
  const drawn = [];
  game.onChange(() => drawn.push(game.view.seats[1].holding));
  const rival = (holding) => ({ seats: { 1: { holding } } });
  event("pile_picked_up", rival(2), undefined, 1);
  assert.deepEqual(drawn, []);
  event("card_discarded", { centre: ["x", "y", "z"] }, undefined, 1);
  t.mock.timers.tick(120);
  assert.deepEqual(drawn, [2]);
  event("pile_put_down", rival(null), undefined, 1);
  event("pile_picked_up", rival(3), undefined, 1);
  t.mock.timers.tick(120);
  assert.deepEqual(drawn, [2, 3]);
});
