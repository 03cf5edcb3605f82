/** A few soft notes, made on the spot. */

import { byId } from "../dom.js";
import { Preference } from "./page.js";

/** Each sound's pitches in hertz, the seconds between them and its volume. */
const SOUNDS = {
  pile: [[330], 0.04, 0.07],
  discard: [[262], 0.05, 0.1],
  take: [[523], 0.06, 0.1],
  rival: [[196], 0.03, 0.035],
  up: [[523, 784], 0.07, 0.1],
  refused: [[185, 147], 0.08, 0.12],
  tick: [[440], 0.1, 0.1],
  go: [[880], 0.25, 0.12],
  joined: [[392, 523], 0.09, 0.08],
  alert: [[659, 523, 659], 0.11, 0.12],
  summons: [[784, 988, 784, 988, 1175], 0.14, 0.2],
  won: [[523, 659, 784, 1047], 0.13, 0.13],
};

const muted = new Preference("muted");
/** @type {AudioContext | undefined} */
let audio;

export function setUpSound() {
  const button = byId("mute");
  const show = () => button.setAttribute("aria-pressed", muted.value);
  button.addEventListener("click", () => {
    muted.value = !muted.value;
    show();
    wake();
  });
  show();
  addEventListener("pointerup", wake);
  addEventListener("keydown", wake);
}

/** Browsers allow sound only after the player has pressed something. */
function wake() {
  if (muted.value) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

/** Browsers allow this too only after a press, and iPhones not at all. */
export function vibrate() {
  if (!muted.value && audio) navigator.vibrate?.([150, 80, 150]);
}

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (muted.value || audio?.state !== "running") return;
  const [pitches, step, volume] = SOUNDS[name];
  pitches.forEach((frequency, index) => {
    const start = audio.currentTime + index * step;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(0, start);
    fade.gain.linearRampToValueAtTime(volume, start + 0.005);
    fade.gain.exponentialRampToValueAtTime(0.001, start + 2 * step);
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * step);
  });
}
