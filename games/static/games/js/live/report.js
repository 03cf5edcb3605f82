/** Reporting another person at the table to the moderators. */

import { api } from "../api.js";
import { byId, el } from "../dom.js";
import { seatsOf } from "../table/view.js";
import { News } from "./news.js";
import { GAME_URL } from "./page.js";

/** @param {import("./game.js").Game} game */
export function setUpReports(game) {
  const [dialog, form, sent] = [byId("report"), byId("report-form"), byId("report-sent")];
  const problem = new News(byId("report-error"), game);
  const openers = /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("[data-report]")
  );

  for (const opener of openers) {
    opener.addEventListener("click", () => {
      byId("menu").close();
      form.reset();
      form.hidden = false;
      sent.hidden = true;
      drawSeats(game);
      dialog.showModal();
    });
  }
  byId("report-cancel").addEventListener("click", () => dialog.close());
  form.addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    const { seat, reason } = Object.fromEntries(new FormData(form));
    problem.attempt(async () => {
      await api("POST", `${GAME_URL}reports/`, { seat: Number(seat), reason });
      form.hidden = true;
      sent.hidden = false;
      sent.querySelector("button").focus();
    });
  });

  game.onChange(() => {
    const nobody = !othersAt(game).length;
    for (const opener of openers) opener.hidden = nobody;
    if (dialog.open) drawSeats(game);
  });
}

/** @param {import("./game.js").Game} game */
function othersAt({ view, isSeated }) {
  return view && isSeated
    ? seatsOf(view).filter(([number, seat]) => number !== view.you && !seat.bot)
    : [];
}

/** A seat that has changed hands is drawn anew, so the choice does not pass to the newcomer.
 * @param {import("./game.js").Game} game */
function drawSeats(game) {
  /** @type {HTMLElement} */
  const list = byId("report-seats");
  const drawn = /** @type {HTMLElement[]} */ ([...list.children]);
  const lines = othersAt(game).map(([number, { name }]) => {
    const key = `${number} ${name}`;
    const choice = el("input", { type: "radio", name: "seat", value: number, required: true });
    const line = el("label", { class: "check", dataset: { key } }, choice, el("bdi", null, name));
    return drawn.find((each) => each.dataset.key === key) ?? line;
  });
  if (lines.length !== drawn.length || lines.some((line, at) => line !== drawn[at])) {
    list.replaceChildren(...lines);
  }
  byId("report-send").disabled = !lines.length;
}
