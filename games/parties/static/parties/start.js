/** From a name to a party's code in one press. */

import { api } from "../games/js/api.js";
import { byId } from "../games/js/dom.js";
import { submitAsPlayer } from "./party.js";

submitAsPlayer(byId("start"), async () => {
  const { id } = await api("POST", "/api/parties/", {});
  location.assign(`/parties/${id}/`);
});
addEventListener("pageshow", (event) => event.persisted && location.reload());
