/** The box that asks for a name: of a visitor, or of a player who has not typed one yet. */

import { api } from "./api.js";

/**
 * Makes the visitor a guest, or renames the player.
 * @param {HTMLInputElement} box it has `data-player` if this browser already has one
 * @returns {Promise<string | null>} their name, or null if nothing has changed
 */
export async function sendName(box) {
  const name = box.value.trim() ? box.value : null;
  if (!("player" in box.dataset)) return (await api("POST", "/api/guests/", { name })).name;
  return name && (await api("PATCH", "/api/me/", { name })).name;
}
