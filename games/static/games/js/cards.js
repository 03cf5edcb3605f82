/** Cards as page elements. Pages that use this module also link `cards/cards.css`. */

const SVG = "http://www.w3.org/2000/svg";
const SPRITES = ["shared.svg", "clothes.svg", "accessories.svg"];

/** @param {string} file @returns {Promise<Response>} */
async function load(file) {
  const response = await fetch(new URL(`../cards/${file}`, import.meta.url));
  if (!response.ok) throw new Error(`Could not load ${response.url}: HTTP ${response.status}`);
  return response;
}

/** @type {[Record<string, string>, ...string[]]} */
const [names, ...sprites] = await Promise.all([
  load("names.json").then((response) => response.json()),
  ...SPRITES.map((file) => load(file).then((response) => response.text())),
]);

// The sprites join the page, because not every browser follows clip paths into another file.
for (const sprite of sprites) {
  document.body.append(new DOMParser().parseFromString(sprite, "image/svg+xml").documentElement);
}

/** @param {string} modifier @param {string} drawing @returns {HTMLElement} */
function box(modifier, drawing) {
  const use = document.createElementNS(SVG, "use");
  use.setAttribute("href", `#art-${drawing}`);
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 80 100");
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  const element = document.createElement("span");
  element.className = `card card--${modifier}`;
  element.append(svg);
  return element;
}

/**
 * @param {string} card such as "tshirt-striped:red"
 * @returns {string} such as "red striped T-shirt"
 */
export function describeCard(card) {
  const [garment, colour] = card.split(":");
  return `${colour} ${names[garment]}`;
}

/**
 * @param {string} card such as "tshirt-striped:red"
 * @returns {HTMLElement} the card, face up
 */
export function cardFace(card) {
  const [garment, colour] = card.split(":");
  const element = box(colour, garment);
  element.dataset.card = card;
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", describeCard(card));
  return element;
}

/** @returns {HTMLElement} a card, face down */
export function cardBack() {
  const element = box("back", "back");
  element.setAttribute("aria-hidden", "true");
  return element;
}
