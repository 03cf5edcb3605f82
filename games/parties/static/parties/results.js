/** Whoever reads the results between rounds is still present, and is taken to their next table. */

import { partyLink } from "./party.js";

partyLink((party) => {
  if (party.playing && !party.organiser) location.replace(`/games/${party.game}/`);
}).connect();
