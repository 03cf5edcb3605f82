/** The help that a host or an organiser gives a seat: how it is shown, and how it is chosen. */

import { el } from "./dom.js";
import { gettext, ngettext } from "./language.js";

/** @typedef {{head_start: number, sees_piles: boolean}} Help */

const HEAD_STARTS = [0, 1, 2, 3];

/** @param {Help | null} [help] @returns {string[]} */
export function helpWords(help) {
  const words = [];
  if (help?.head_start) {
    words.push(
      ngettext("Head start: %(count)s set", "Head start: %(count)s sets", help.head_start),
    );
  }
  if (help?.sees_piles) words.push(gettext("Sees own piles"));
  return words;
}

/** For where there is no room for words. @param {Help | null} [help] */
export function helpMark(help) {
  if (!help) return "";
  const words = helpWords(help).join(". ");
  return el(
    "span",
    { class: "help-mark", role: "img", "aria-label": words, title: words },
    help.head_start ? `+${help.head_start}` : "",
    help.sees_piles ? el("span", { class: "help-eye" }) : "",
  );
}

/**
 * A button that opens the choice.
 * @param {string} name @param {Help | null | undefined} help @param {(help: Help) => unknown} save
 */
export function helpButton(name, help, save) {
  const title = gettext("Help for %(name)s", { name });
  const onclick = () => choose(title, help ?? { head_start: 0, sees_piles: false }, save);
  const attributes = {
    class: "icon-button help-button",
    type: "button",
    "aria-label": title,
    title,
    onclick,
  };
  return el("button", attributes, el("span", { class: "help-buoy" }));
}

/** @param {string} title @param {Help} help @param {(help: Help) => unknown} save */
function choose(title, help, save) {
  const headStarts = HEAD_STARTS.map((sets) => {
    const input = el("input", {
      type: "radio",
      name: "head_start",
      value: `${sets}`,
      checked: sets === help.head_start,
    });
    return el(
      "label",
      { class: "check" },
      input,
      sets ? ngettext("%(count)s set", "%(count)s sets", sets) : gettext("None"),
    );
  });
  const seesPiles = el(
    "label",
    { class: "check" },
    el("input", { type: "checkbox", name: "sees_piles", checked: help.sees_piles }),
    el(
      "span",
      null,
      gettext("Sees own piles"),
      el(
        "span",
        { class: "help" },
        gettext("There is nothing to remember. Nobody else sees those cards."),
      ),
    ),
  );
  const form = /** @type {HTMLFormElement} */ (
    el(
      "form",
      { class: "stack", method: "dialog" },
      el("h2", { id: "help-title" }, title),
      el(
        "fieldset",
        { class: "help-sets" },
        el("legend", null, gettext("Head start")),
        el("p", { class: "help" }, gettext("Sets that are already finished when the game begins.")),
        ...headStarts,
      ),
      seesPiles,
      el(
        "div",
        { class: "row" },
        el("button", { class: "button button--primary", value: "save" }, gettext("Save")),
        el("button", { class: "button button--quiet" }, gettext("Cancel")),
      ),
    )
  );
  const dialog = /** @type {HTMLDialogElement} */ (
    el("dialog", { "aria-labelledby": "help-title" }, form)
  );
  dialog.addEventListener("close", () => {
    const chosen = new FormData(form);
    dialog.remove();
    if (dialog.returnValue !== "save") return;
    save({ head_start: Number(chosen.get("head_start")), sees_piles: chosen.has("sees_piles") });
  });
  document.body.append(dialog);
  dialog.showModal();
}
