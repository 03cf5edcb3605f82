import assert from "node:assert/strict";
import { test } from "node:test";
import { Link } from "../../games/static/games/js/live/link.js";

/** A link whose server is down, and whose timers run only when the test says so. */
function brokenLink(t) {
  const world = { sockets: [], answer: () => Promise.reject(new TypeError("No network")) };
  let due = null;
  Object.assign(globalThis, {
    location: { origin: "http://localhost" },
    addEventListener() {},
    document: { addEventListener() {} },
    WebSocket: class {
      constructor() {
        world.sockets.push(this);
      }
      close() {}
    },
  });
  t.mock.method(globalThis, "fetch", () => world.answer());
  t.mock.method(globalThis, "setTimeout", (callback) => {
    due = callback;
  });
  world.nextTimer = () => {
    due();
    return new Promise(setImmediate);
  };
  world.link = new Link("/ws/", () => {});
  world.link.connect();
  world.sockets[0].onclose();
  return world;
}

test("after one quick try, no socket is opened until the server answers", async (t) => {
  const world = brokenLink(t);
  await world.nextTimer();
  world.sockets[1].onclose();
  for (let tries = 0; tries < 20; tries++) await world.nextTimer();
  world.answer = async () => ({ status: 502 });
  await world.nextTimer();
  assert.equal(world.sockets.length, 2);

  world.answer = async () => ({ status: 200 });
  await world.nextTimer();
  assert.equal(world.sockets.length, 3);
});

test("an answer that comes late does not replace a newer socket", async (t) => {
  const world = brokenLink(t);
  await world.nextTimer();
  world.sockets[1].onclose();
  let answer;
  world.answer = () =>
    new Promise((resolve) => {
      answer = resolve;
    });
  await world.nextTimer();
  world.link.connect();
  answer({ status: 200 });
  await new Promise(setImmediate);
  assert.equal(world.sockets.length, 3);
});
