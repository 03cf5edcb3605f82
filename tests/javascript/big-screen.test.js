import assert from "node:assert/strict";
import { test } from "node:test";
import { wideningFor } from "../../games/parties/static/parties/fit.js";

test("the big screen's cells widen for the longest name, up to a limit", () => {
  assert.equal(wideningFor([]), 0);
  assert.equal(wideningFor([2, 5]), 0);
  assert.equal(wideningFor([2, 9.5, 7]), 3.5);
  assert.equal(wideningFor([2, 30]), 5);
});
