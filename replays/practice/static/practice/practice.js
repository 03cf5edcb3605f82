/** Making a dare's link, and copying it or the daily result. */

import { api } from "../games/js/api.js";
import { byId } from "../games/js/dom.js";
import { gettext } from "../games/js/language.js";
import { attempt } from "./play.js";

const THANKS_MS = 1500;

const [dare, text, copy] = ["dare", "copy-text", "copy-button"].map(byId);

dare?.addEventListener("click", () =>
  attempt(dare, async () => {
    text.value = (await api("POST", dare.dataset.api)).url;
    dare.parentElement.hidden = true;
    byId("copy").hidden = false;
    copy.focus();
  }),
);

copy?.addEventListener("click", () => {
  text.select();
  // Not `navigator.clipboard`, which a page served over plain HTTP lacks.
  if (!document.execCommand("copy")) return;
  copy.textContent = gettext("Copied");
  setTimeout(() => {
    copy.textContent = gettext("Copy");
  }, THANKS_MS);
});

// The back button can bring this page back as it was before the game.
addEventListener("pageshow", (event) => event.persisted && location.reload());
