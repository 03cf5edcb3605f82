/** "Play from here": choosing the seat to take at the moment on show. */

import { byId, el } from "../../../games/js/dom.js";

/** @param {import("./playhead.js").Playhead} playhead @param {{seat: number, name: string}[]} seats */
export function offerToPlay(playhead, seats) {
  const dialog = byId("take-over");
  const { route, endsAt } = dialog.dataset;
  byId("play-here").addEventListener("click", () => {
    playhead.visit(playhead.seq);
    const { seq } = playhead;
    const isOver = seq >= Number(endsAt);
    byId("take-over-late").hidden = !isOver;
    byId("take-over-seats").replaceChildren(
      ...seats.map(({ seat, name }) =>
        el(
          "button",
          {
            class: "button",
            type: "button",
            dataset: { play: route, seat, seq: isOver ? 0 : seq },
          },
          el("bdi", null, name),
        ),
      ),
    );
    dialog.showModal();
  });
}
