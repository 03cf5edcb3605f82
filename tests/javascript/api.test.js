import assert from "node:assert/strict";
import { test } from "node:test";
import { api } from "../../games/static/games/js/api.js";

globalThis.document = { cookie: "csrftoken=abc" };

test("a request keeps its key until it gets a clear answer", async (t) => {
  const keys = [];
  const statuses = [0, 503, 201, 201, 400, 201];
  t.mock.method(globalThis, "fetch", async (_, { headers }) => {
    const status = statuses[keys.push(headers["Idempotency-Key"]) - 1];
    if (!status) throw new TypeError("Failed to fetch");
    return new Response("{}", { status });
  });
  for (const _ of statuses) await api("POST", "/api/games/", {}).catch(() => {});
  assert.deepEqual(
    keys.map((key) => keys.indexOf(key)),
    [0, 0, 0, 3, 4, 5],
  );
});
