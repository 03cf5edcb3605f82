import assert from "node:assert/strict";
import { test } from "node:test";
import { fit } from "../../games/static/games/js/table/layout.js";

const BOXES = {
  "a small phone": [360, 590],
  "a phone": [390, 790],
  "a phone held sideways": [844, 340],
  "a tablet": [820, 1130],
  "a desktop": [1280, 750],
};

function seatedAmong(players) {
  return { slots: 4 + players, rivals: players - 1, seated: true, controls: true };
}

for (const [device, [width, height]] of Object.entries(BOXES)) {
  test(`on ${device}, every row fits across, for 2 to 8 players`, () => {
    for (let players = 2; players <= 8; players++) {
      const { lengths, counts } = fit(width, height, seatedAmong(players));
      const gap = lengths["board-gap"];
      const rows = {
        seats: counts["seat-columns"] * (lengths["seat-width"] + gap),
        centre: counts["centre-columns"] * (lengths["centre-card"] + gap),
        hand: 4 * (lengths["hand-card"] + gap),
        piles: 6 * (lengths["own-pile"] + gap),
      };
      for (const [row, across] of Object.entries(rows)) {
        assert.ok(across > 0 && across + gap <= width + 0.01, `${row}, ${players}: ${across} px`);
      }
    }
  });

  test(`on ${device}, a player's own cards are big enough for a finger`, () => {
    const { lengths } = fit(width, height, seatedAmong(2));
    for (const name of ["hand-card", "own-pile"]) {
      assert.ok(lengths[name] >= 44, `${name} is ${lengths[name]} px`);
    }
  });
}

test("the shape follows the box", () => {
  const shapeOn = (device) => fit(...BOXES[device], seatedAmong(2)).shape;
  assert.equal(shapeOn("a phone"), "upright");
  assert.equal(shapeOn("a phone held sideways"), "split");
  assert.equal(shapeOn("a desktop"), "wide");
});

test("a box with no room, as in a hidden tab, still gives cards", () => {
  assert.ok(fit(0, 0, seatedAmong(8)).lengths["centre-card"] > 0);
});

test("sideways, under a browser's own bars, the cards fill the room", () => {
  for (const width of [667, 844]) {
    for (let players = 2; players <= 8; players++) {
      const { lengths } = fit(width, 276, seatedAmong(players));
      const [centre, hand] = [lengths["centre-card"], lengths["hand-card"]];
      assert.ok(centre >= 48 && hand >= 48, `${players} at ${width}: ${centre} and ${hand} px`);
    }
  }
});

test("a replay shows every card legibly, and asks for the height that this takes", () => {
  for (const width of [304, 374, 490, 800]) {
    for (let players = 2; players <= 8; players++) {
      for (const seated of [false, true]) {
        const contents = { slots: 8 + players, rivals: players - seated, seated, controls: false };
        const { seats, lengths, leastHeight } = fit(width, 192, contents);
        const pile = lengths["seat-pile"];
        const card = { flat: (pile - 5) / 4, square: (pile - 4) / 2 }[seats];
        assert.ok(card >= 16, `${players} at ${width}: ${seats} cards of ${card} px`);
        assert.ok(lengths["centre-card"] >= 24 && lengths["seats-height"] < leastHeight);
        assert.equal(fit(width, leastHeight, contents).leastHeight, leastHeight);
      }
    }
  }
});
