/** A party on a phone: joining, waiting, and going to one's table. */

import { api } from "../games/js/api.js";
import { byId, setText, showText } from "../games/js/dom.js";
import { gettext, ngettext } from "../games/js/language.js";
import { keepScreenOn } from "../games/js/wake-lock.js";
import { fill, hasScores, marked, showTablesToWatch, standingLine } from "./lists.js";
import { follow, PARTY_URL, roundName, submitAsPlayer } from "./party.js";

/** @typedef {import("./party.js").Party} Party */

let isLeaving = false;

/** @param {Party} party @returns {[string, string]} a headline, and the words below it */
function news(party) {
  const { you, phase, options } = party;
  if (party.removed) return [gettext("The organiser has removed you from this party."), ""];
  if (phase === "ended")
    return [gettext("The party is over"), you && party.round ? score(party, you) : ""];
  if (!you) {
    const locked = gettext("The door is locked. Ask the organiser to let you in.");
    return [gettext("You are invited to play"), options.locked ? locked : ""];
  }
  if (phase === "lobby" || (!party.game && !you.points)) {
    const wait = party.round
      ? gettext("You will play in the next round. Keep this page open.")
      : gettext("Keep this page open. It will take you to your table.");
    return [gettext("You’re in, %(name)s!", { name: you.name }), wait];
  }
  const wait = gettext("Keep this page open for the next round.");
  return [roundName(party), `${score(party, you)} ${wait}`];
}

/** @param {Party} party @param {import("./party.js").Standing} you */
function score({ members }, { rank, points }) {
  return ngettext(
    "You are number %(rank)s of %(members)s, with %(count)s point.",
    "You are number %(rank)s of %(members)s, with %(count)s points.",
    points,
    { rank, members },
  );
}

/** @param {Party} party */
function draw(party) {
  if (isLeaving) return;
  if (party.playing) {
    isLeaving = true;
    location.replace(`/games/${party.game}/`);
    return;
  }
  const { you, standings } = party;
  const [headline, words] = news(party);
  setText(byId("headline"), headline);
  showText(byId("words"), words);
  byId("join").hidden =
    Boolean(you) || party.removed || party.phase === "ended" || party.options.locked;
  byId("learn").hidden = !you || hasScores(party);
  byId("leaders").hidden = !hasScores(party) || (!you && party.phase !== "ended");
  const isListed = !you || standings.some((line) => line.member === you.member);
  const lines = marked(party, isListed ? standings : [...standings, you]);
  fill(byId("standings"), lines, (line) => standingLine(line));
  showTablesToWatch(you ? party : { ...party, tables: [] });
  keepScreenOn(Boolean(you) && party.phase !== "ended");
}

follow(draw);
submitAsPlayer(byId("join"), async () => {
  await api("POST", `${PARTY_URL}join/`);
  location.reload(); // The header and the socket must know who this is.
});

// A whole class goes to its tables at once, so each phone fetches their files while it waits.
for (const url of JSON.parse(byId("table-files").textContent)) {
  fetch(url, { priority: "low" })
    .then((response) => response.blob())
    .catch(() => {}); // The table's page will ask again.
}
