/** A table's options, as the home page and the lobby offer them in `games/table_options.html`. */

/** @typedef {import("./table/view.js").View["options"]} Options */

/** @param {HTMLFormElement} form @returns {Options} */
export function optionsIn({ elements }) {
  return {
    variant: elements.variant.checked,
    few_look_alikes: elements.few_look_alikes.checked,
    verification: elements.verification.checked ? "players" : "automatic",
    public: elements.public.checked,
    idle_rule: elements.idle_rule.checked || elements.public.checked,
  };
}

/** @param {HTMLFormElement} form @param {Options} options */
export function showOptions({ elements }, options) {
  const ticked = { ...options, verification: options.verification === "players" };
  for (const [name, on] of Object.entries(ticked)) elements[name].checked = on;
  elements.idle_rule.disabled = options.public;
}
