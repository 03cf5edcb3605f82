/** When the server has closed this page's socket for good: why, and what to do next. */

import { byId, setText } from "../dom.js";
import { gettext } from "../language.js";
import { sentenceFor } from "./page.js";

const LOOK_MS = 250;
/** Signing up ends the old session a moment before its answer brings the new one. */
const SIGNING_IN_MS = 3000;

/**
 * Every sign-in renews this cookie. Asking the server instead would race with the other tab: the
 * answer to an ended session deletes the session cookie, even if that is new by then.
 */
const signInMark = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

export class EndedScreen {
  element = byId("ended");
  focus = byId("ended-words");
  #markAtLoad = signInMark();
  /** @type {number | undefined} */ #signedOutAt;
  #link;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#link = game.link;
  }

  draw() {
    const { code = "", reason } = this.#link.finalError ?? {};
    if (code === "signed_out" && !reason) this.#awaitSignIn();
    const unsure = performance.now() - (this.#signedOutAt ?? -Infinity) < SIGNING_IN_MS;
    setText(this.focus, unsure ? gettext("One moment…") : sentenceFor({ code, reason }));
    setText(
      byId("ended-retry"),
      code === "replaced" ? gettext("Play in this window") : gettext("Try again"),
    );
    if (code !== "not_played_yet") return;
    setText(byId("ended-retry"), gettext("Daily deal"));
    byId("ended-retry").href = "/daily/";
  }

  /** Carries on as soon as this browser signs in again, in any tab. */
  #awaitSignIn() {
    if (this.#signedOutAt !== undefined) return;
    this.#signedOutAt = performance.now();
    const timer = setInterval(() => {
      if (signInMark() === this.#markAtLoad) return this.draw();
      clearInterval(timer);
      location.reload();
    }, LOOK_MS);
  }
}
