/** Draws the race on a review's page. */

import { byId } from "../../games/js/dom.js";
import { raceChart } from "../../games/js/race-chart.js";

const { race, names, seat } = JSON.parse(byId("race-data").textContent);
byId("race").append(raceChart(race, (number) => names[number], seat));
