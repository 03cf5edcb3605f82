import assert from "node:assert/strict";
import { test } from "node:test";
import { Presses } from "../../games/static/games/js/live/presses.js";

/** `sent()` gives what has gone out since it was last called, as "1 discard". */
function connected() {
  const frames = [];
  const link = { state: "open", send: ({ id, type }) => frames.push(`${id} ${type}`) };
  const presses = new Presses(link);
  const press = (...types) => presses.add(types.map((type) => ({ type })));
  return { link, presses, press, sent: () => frames.splice(0) };
}

test("presses go out at once, with rising ids", () => {
  const { press, sent } = connected();
  press("put_down", "pick_up");
  press("discard");
  assert.deepEqual(sent(), ["1 put_down", "2 pick_up", "3 discard"]);
});

test("what follows a take waits until the take has won", () => {
  const { presses, press, sent } = connected();
  press("take", "turn_up", "call");
  assert.deepEqual(sent(), ["1 take"]);
  presses.settle(1, false);
  assert.deepEqual(sent(), ["2 turn_up", "3 call"]);
});

test("a lost take cancels what followed it", () => {
  const { presses, press, sent } = connected();
  press("take", "turn_up", "call");
  presses.settle(1, true);
  assert.deepEqual(sent(), ["1 take"]);
  assert.deepEqual(presses.pending, []);
});

test("the late answer to a cancelled press leaves newer presses alone", () => {
  const { presses, press } = connected();
  press("discard");
  presses.cancel();
  press("pick_up");
  assert.equal(presses.settle(1, true), undefined);
  assert.ok(presses.has("pick_up"));
});

test("after a reconnection, only what the server missed is sent again, with its old id", () => {
  const { link, presses, press, sent } = connected();
  press("pick_up", "discard");
  link.state = "closed";
  press("take");
  assert.deepEqual(sent(), ["1 pick_up", "2 discard"]);
  link.state = "open";
  presses.resume(1);
  assert.deepEqual(sent(), ["2 discard", "3 take"]);
});

test("a reloaded page goes on from the seat's last id", () => {
  const { presses, press, sent } = connected();
  presses.resume(41);
  press("pick_up");
  assert.deepEqual(sent(), ["42 pick_up"]);
});

test("a backlog stops growing, and never takes half of a press", () => {
  const { presses, press } = connected();
  press("take");
  for (let tap = 0; tap < 100; tap++) press("put_down", "pick_up");
  assert.ok(presses.pending.length < 100);
  assert.equal(presses.pending.at(-1).type, "pick_up");
});
