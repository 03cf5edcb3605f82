/** The pages about disputes and moderation are drawn by the server, but for cards and forms. */

import { verdictPiles } from "../../../games/js/table/pieces.js";
import { watchClaim } from "./claim.js";
import { sendFormsToApi } from "./forms.js";

for (const box of document.querySelectorAll("[data-piles]")) {
  box.replaceChildren(verdictPiles(JSON.parse(box.firstElementChild.textContent)));
}
sendFormsToApi();
watchClaim();
