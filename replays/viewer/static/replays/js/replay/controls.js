/** The playback buttons and the keys that do the same. */

import { byId } from "../../../games/js/dom.js";
import { pgettext } from "../../../games/js/language.js";

const LEAP_MS = 5000;
const REPEAT_AFTER_MS = 400;
const REPEAT_EVERY_MS = 90;

const KEYS = {
  " ": "toggle",
  arrowleft: "back",
  arrowright: "forward",
  "shift arrowleft": "leapBack",
  "shift arrowright": "leapForward",
  "[": "previousHighlight",
  "]": "nextHighlight",
  home: "first",
  end: "last",
  "-": "slower",
  "+": "faster",
  "=": "faster",
  v: "nextEyes",
  "?": "help",
};

/** @param {HTMLSelectElement} select @param {number} index ignored if there is no such option */
function choose(select, index) {
  if (!select.options[index]) return;
  select.selectedIndex = index;
  select.dispatchEvent(new Event("change"));
}

export class Controls {
  /** @param {import("./playhead.js").Playhead} playhead */
  constructor(playhead) {
    this.playhead = playhead;
    const [speed, eyes] = [byId("speed"), byId("eyes")];
    this.actions = {
      toggle: () => playhead.toggle(),
      back: () => playhead.step(-1),
      forward: () => playhead.step(1),
      leapBack: () => playhead.scrub(playhead.ms - LEAP_MS),
      leapForward: () => playhead.scrub(playhead.ms + LEAP_MS),
      previousHighlight: () => playhead.step(-1, playhead.tape.highlights),
      nextHighlight: () => playhead.step(1, playhead.tape.highlights),
      first: () => playhead.visit(0),
      last: () => playhead.visit(Infinity),
      slower: () => choose(speed, speed.selectedIndex - 1),
      faster: () => choose(speed, speed.selectedIndex + 1),
      nextEyes: () => choose(eyes, (eyes.selectedIndex + 1) % eyes.length),
      help: () => byId("keys")?.showModal(),
    };
    speed.addEventListener("change", () => (playhead.speed = Number(speed.value)));
    for (const button of document.querySelectorAll("[data-do]")) this.#wire(button);
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  update() {
    const { playing } = this.playhead;
    byId("play").setAttribute("aria-label", playing ? pgettext("playback", "Pause") : pgettext("playback", "Play"));
    byId("play").classList.toggle("is-playing", playing);
  }

  /** A step button repeats while it is held down. @param {HTMLButtonElement} button */
  #wire(button) {
    const act = this.actions[button.dataset.do];
    let [timer, repeated] = [0, false];
    const repeat = () => {
      repeated = true;
      act();
      timer = setTimeout(repeat, REPEAT_EVERY_MS);
    };
    button.addEventListener("click", (event) => {
      if (!(repeated && event.detail)) act();
    });
    if (!("repeat" in button.dataset)) return;
    button.addEventListener("pointerdown", (event) => {
      clearTimeout(timer);
      repeated = false;
      if (event.button === 0) timer = setTimeout(repeat, REPEAT_AFTER_MS);
    });
    for (const type of ["pointerup", "pointerleave", "pointercancel"]) {
      button.addEventListener(type, () => clearTimeout(timer));
    }
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = event.key.toLowerCase();
    const name = (event.shiftKey && KEYS[`shift ${key}`]) || KEYS[key];
    const shortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
    const theirs = key === " " ? "dialog, select, button" : "dialog";
    if (!name || shortcut || event.defaultPrevented || event.target.closest?.(theirs)) return;
    event.preventDefault();
    this.actions[name]();
  }
}
