/**
 * What is printed on the player's keys. A key is named by its position: the letter that it has on
 * a QWERTY keyboard. Chromium can list the keys; elsewhere they are learnt as they are pressed.
 */

const STORED = "piles.key-labels";
const QWERTY = "QWERTYUIOPASDFGHJKLZXCVBNM";

/** Common layouts in the order of `QWERTY`, so that one telling key is enough to label the rest. */
const LAYOUTS = [
  QWERTY,
  "QWERTZUIOPASDFGHJKLYXCVBNM",
  "AZERTYUIOPQSDFGHJKLWXCVBN,",
  "',.PYFGCRLAOEUIDHTN;QJKXBM",
  "QWFPGJLUY;ARSTDHNEIZXCVBKM",
  "ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ",
];

/** @type {Record<string, string>} by position */
let known = {};
let likeliest = QWERTY;

/** @param {string} position such as "Z", "1" or "Space" */
export function labelOf(position) {
  if (position.length > 1) return position;
  return known[position] ?? likeliest[QWERTY.indexOf(position)] ?? position;
}

/**
 * @param {string} code as in a `KeyboardEvent`
 * @param {string} character what the key types by itself
 * @returns {boolean} whether that is news
 */
export function learn(code, character) {
  const position = /^Key([A-Z])$/.exec(code)?.[1];
  const label = character.toUpperCase();
  if (!position || label.length !== 1 || known[position] === label) return false;
  const isAnotherLayout = position in known;
  adopt({ ...(isAnotherLayout ? {} : known), [position]: label });
  return true;
}

/** @param {Record<string, string>} labels */
function adopt(labels) {
  known = labels;
  const agrees = (/** @type {string} */ layout) =>
    Object.entries(known).every(([position, label]) => layout[QWERTY.indexOf(position)] === label);
  likeliest = LAYOUTS.find(agrees) ?? QWERTY;
}

/** @param {() => void} onChange */
export function watchLabels(onChange) {
  try {
    adopt(JSON.parse(localStorage.getItem(STORED) ?? "{}"));
  } catch {}
  onChange();

  addEventListener("keydown", ({ code, key, shiftKey, ctrlKey, altKey, metaKey }) => {
    // A browser that fills in a form sends events with no key.
    if (!key || shiftKey || ctrlKey || altKey || metaKey || !learn(code, key)) return;
    onChange();
    try {
      localStorage.setItem(STORED, JSON.stringify(known));
    } catch {}
  });

  /** @type {Navigator & {keyboard?: {getLayoutMap?: () => Promise<Map<string, string>>}}} */
  const { keyboard } = navigator;
  keyboard?.getLayoutMap?.().then(
    (layout) => {
      for (const [code, character] of layout) learn(code, character);
      onChange();
    },
    () => {}, // Refused inside a frame.
  );
}
