/** A scripted practice swap in the lobby, where it costs no game time. Open until first used. */

import { cardBack, describeCard } from "../cards.js";
import { byId, el, setText } from "../dom.js";
import { gettext } from "../language.js";
import { cardPicture } from "../table/pieces.js";
import { Preference } from "./page.js";

const [RED, BLUE, GREEN, YELLOW] = ["red", "blue", "green", "yellow"].map(
  (colour) => `tshirt-striped:${colour}`,
);
const [ODD, DECOY, SOCK] = ["boot-laced:green", "tshirt-star:green", "sock-striped:blue"];

const DEALT = [DECOY, GREEN, SOCK, null];
const SWAPPED = [DECOY, null, SOCK, ODD];
const SET = [RED, BLUE, GREEN, YELLOW];

/** `press` is the card or the button that leads on to the next step. */
const STEPS = [
  {
    words: gettext("You get six face-down piles. Make each one a set: the same thing in four colours. Pick up this pile."),
    centre: DEALT,
    hand: [],
    press: gettext("Pick up the pile"),
  },
  {
    words: gettext("Three striped T-shirts and a boot. Press the boot to put it in the middle."),
    centre: DEALT,
    hand: [RED, BLUE, ODD, YELLOW],
    press: ODD,
  },
  {
    words: gettext("Now take the card that you need, before anyone else does. Look closely!"),
    centre: [DECOY, GREEN, SOCK, ODD],
    hand: [RED, BLUE, null, YELLOW],
    press: GREEN,
  },
  { words: gettext("That is a set. Turn it face up."), centre: SWAPPED, hand: SET, press: gettext("Turn up") },
  {
    words: gettext("There are no turns: everyone swaps at once. When all six of your piles are up, call it!"),
    centre: SWAPPED,
    hand: SET,
    press: "Piles!",
  },
];

export class Walkthrough {
  #element = byId("walkthrough");
  #table = byId("walkthrough-table");
  #seen = new Preference("walkthrough-seen");
  #step = 0;

  constructor() {
    this.#element.open = !this.#seen.value;
    this.#element.addEventListener("toggle", () => {
      if (!this.#element.open) this.#seen.value = true;
    });
    byId("walkthrough-skip").addEventListener("click", () => this.#close());
  }

  draw() {
    if (!this.#table.firstChild) this.#show(this.#step);
  }

  /** @param {boolean} played whether this browser has now had its first game */
  clear(played) {
    this.#table.replaceChildren();
    if (played) this.#seen.value = true;
  }

  /** @param {number} step */
  #show(step) {
    const { words, centre, hand, press } = STEPS[step];
    this.#step = step;
    setText(byId("walkthrough-words"), words);
    setText(byId("walkthrough-step"), gettext("Step %(step)s of %(steps)s", { step: step + 1, steps: STEPS.length }));
    const place = (card) => {
      if (!card) return el("span", { class: "place" });
      const onclick = () =>
        card === press ? this.#next() : setText(byId("walkthrough-words"), gettext("Not that one. %(hint)s", { hint: words }));
      const props = { class: "place", type: "button", "aria-label": describeCard(card), onclick };
      return el("button", props, cardPicture(card));
    };
    const lead = { type: "button", onclick: () => this.#next() };
    const pile = el("button", { ...lead, class: "place is-next", "aria-label": press }, cardBack());
    this.#table.replaceChildren(
      el("div", { class: "walkthrough-centre" }, centre.map(place)),
      el("div", { class: "walkthrough-hand" }, hand.length ? hand.map(place) : pile),
    );
    if (hand === SET) this.#table.append(el("button", { ...lead, class: "button button--sun" }, press));
  }

  #next() {
    if (this.#step === STEPS.length - 1) return this.#close();
    this.#show(this.#step + 1);
    const lastRow = this.#table.lastChild;
    (lastRow.querySelector("button") ?? lastRow).focus({ preventScroll: true });
  }

  #close() {
    this.#element.open = false;
    // What a newcomer needs next, which on a phone is a screen or two further up.
    const next = [byId("join-name"), byId("ready")].find((each) => each?.offsetParent && !each.disabled);
    (next ?? this.#element.querySelector("summary")).focus();
    this.#show(0);
  }
}
