/** Asks for the game at once, so that the server folds it while the rest of the page loads. */

import { byId, showText } from "../../../games/js/dom.js";
import { gettext } from "../../../games/js/language.js";
import { asked } from "./address.js";
import { Tape } from "./tape.js";

const { api, eyes } = byId("replay").dataset;

async function firstTape() {
  const tape = await Tape.load(api, eyes, asked.range);
  const seq = tape.within(asked.seq ?? asked.range.from ?? tape.timeline.start_seq);
  await tape.fetchView(seq);
  return { tape, seq };
}

try {
  const [{ tape, seq }, viewer] = await Promise.all([firstTape(), import("./viewer.js")]);
  viewer.start(tape, seq);
} catch (error) {
  byId("caption").textContent = gettext("The game could not be loaded.");
  showText(byId("problem"), error.message);
}
