/** The events in plain words, filtered by seat and kind. */

import { byId } from "../../../games/js/dom.js";
import { gettext } from "../../../games/js/language.js";
import { MomentList } from "./list.js";

export class EventsPanel {
  seat = byId("filter-seat");
  kind = byId("filter-kind");

  /** @param {import("./playhead.js").Playhead} playhead */
  constructor(playhead) {
    this.list = new MomentList(byId("events"), playhead);
    const seats = playhead.tape.timeline.seats.map(({ seat, name }) => new Option(name, seat));
    this.seat.append(new Option(gettext("Everyone"), ""), ...seats);
    for (const filter of [this.seat, this.kind]) {
      filter.addEventListener("change", () => this.load(playhead.tape));
    }
  }

  /** @param {import("./tape.js").Tape} tape */
  load(tape) {
    const [seat, kind] = [this.seat.value, this.kind.value];
    const topics = kind.split(" ");
    let moments = kind === "highlights" ? tape.highlights : tape.moments;
    if (kind && kind !== "highlights") moments = moments.filter((it) => topics.includes(it.topic));
    if (seat) moments = moments.filter((it) => it.seat === Number(seat));
    this.list.show(moments, gettext("No events of that kind."));
  }

  update() {
    this.list.update();
  }
}
