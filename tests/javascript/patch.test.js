import assert from "node:assert/strict";
import { test } from "node:test";
import { mergePatch } from "../../games/static/games/js/patch.js";

test("null removes a key, at any depth", () => {
  const view = { hand: ["cap:red"], seats: { 0: { name: "Ada", holding: 2 } } };
  const patch = { hand: null, seats: { 0: { holding: null } }, call: null };
  assert.deepEqual(mergePatch(view, patch), { seats: { 0: { name: "Ada" } } });
});

test("a list is replaced whole, and keeps its nulls", () => {
  const view = { centre: ["cap:red", "cap:blue", "cap:green"] };
  const centre = [null, "cap:blue"];
  assert.deepEqual(mergePatch(view, { centre }), { centre });
});

test("seat 0, false and an empty name are values, not removals", () => {
  const patch = { winner: 0, ready: false, name: "" };
  assert.deepEqual(mergePatch({ winner: 1, ready: true, name: "Ada" }, patch), patch);
});

test("an object that is new, or replaces something else, arrives without its nulls", () => {
  const patch = { call: { seat: 1, votes: null }, result: { ruling: null } };
  assert.deepEqual(mergePatch({ call: [1] }, patch), { call: { seat: 1 }, result: {} });
});

test("the old view stays as it was, and shares what did not change", () => {
  const view = { seats: { 0: { holding: 1 }, 1: { holding: 2 } } };
  const patched = mergePatch(view, { seats: { 0: { holding: 5 } } });
  assert.equal(view.seats[0].holding, 1);
  assert.equal(patched.seats[0].holding, 5);
  assert.equal(patched.seats[1], view.seats[1]);
});
