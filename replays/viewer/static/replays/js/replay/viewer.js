/** The replay viewer: a playhead on a tape, and the parts of the page that follow it. */

import { byId, showText } from "../../../games/js/dom.js";
import { gettext } from "../../../games/js/language.js";
import { Address, asked } from "./address.js";
import { CallsPanel } from "./calls.js";
import { Chart } from "./chart.js";
import { Controls } from "./controls.js";
import { EventsPanel } from "./events.js";
import { JourneyPanel } from "./journey.js";
import { Playhead } from "./playhead.js";
import { Stage } from "./stage.js";
import { wireTabs } from "./tabs.js";
import { offerToPlay } from "./take-over.js";
import { Tape } from "./tape.js";
import { Track } from "./track.js";

const page = byId("replay").dataset;
const eyes = byId("eyes");

/** @type {{load?: (tape: Tape) => void, update?: () => void}[]} */
const parts = [];
const update = () => parts.forEach((part) => part.update?.());
const playhead = new Playhead(update);

/** @param {Error | null} error */
const report = (error) => showText(byId("problem"), error?.message);

/** @param {Tape} tape @param {number} seq */
function insert(tape, seq) {
  playhead.tape = tape;
  playhead.seq = tape.within(seq);
  for (const part of parts) part.load?.(tape);
  playhead.seek(seq);
}

async function changeEyes() {
  try {
    const tape = await Tape.load(page.api, eyes.value, asked.range);
    await tape.fetchView(tape.within(playhead.seq));
    if (tape.eyes !== eyes.value) return;
    report(null);
    insert(tape, playhead.seq);
  } catch (error) {
    eyes.value = playhead.tape.eyes;
    report(error);
  }
}

/** @param {Tape} tape @param {number} seq */
export function start(tape, seq) {
  const { seats, summary } = tape.timeline;
  playhead.tape = tape;
  byId("summary").textContent = `: ${summary}`;
  eyes.append(...seats.map(({ seat, name }) => new Option(gettext("%(name)s's eyes", { name }), seat)));
  eyes.value = tape.eyes;
  eyes.addEventListener("change", changeEyes);

  const stage = new Stage(byId("stage"), playhead, report);
  parts.push(stage, new Track(playhead), new Controls(playhead));
  if (!asked.embedded) {
    wireTabs(byId("tabs"));
    offerToPlay(playhead, seats);
    parts.push(
      new Chart(playhead),
      new EventsPanel(playhead),
      new CallsPanel(playhead, page.disputes),
      new JourneyPanel(playhead, stage, asked.card, update),
      new Address(playhead, stage, byId("copy")),
    );
    if (asked.card) byId("tab-card").click();
  }
  insert(tape, seq);
}
