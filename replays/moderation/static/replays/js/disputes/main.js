/** The pages about disputes and moderation are drawn by the server, but for cards and forms. */

import { gettext } from "../../../games/js/language.js";
import { verdictPiles } from "../../../games/js/table/pieces.js";
import { watchClaim } from "./claim.js";
import { sendFormsToApi } from "./forms.js";

for (const box of document.querySelectorAll("[data-piles]")) {
  box.replaceChildren(verdictPiles(JSON.parse(box.firstElementChild.textContent)));
  box.querySelectorAll(".pile").forEach((pile, place) => {
    const values = { pile: place + 1 };
    const mixed = pile.classList.contains("is-mixed");
    pile.dataset.label = mixed ? gettext("Pile %(pile)s, mixed", values) : gettext("Pile %(pile)s", values);
  });
}
sendFormsToApi();
watchClaim();
