/** Cards as page elements. Pages that use this module also link `cards/cards.css`. */

import { el } from "./dom.js";
import { language } from "./language.js";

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
  load(`names.${language}.json`).then((response) => response.json()),
  ...SPRITES.map((file) => load(file).then((response) => response.text())),
]);

const parts = new DocumentFragment();
for (const sprite of sprites) {
  parts.append(new DOMParser().parseFromString(sprite, "image/svg+xml").documentElement);
}

/**
 * A copy of part of a sprite, in which each `<use>` gives way to the shapes that it stands for and
 * hands them its attributes. A `<use>` costs a browser a shadow tree for every card.
 * @param {Element} part @returns {Element[]}
 */
function shapesOf(part) {
  if (part.localName === "use") {
    const shapes = shapesOf(parts.querySelector(part.getAttribute("href")));
    for (const { name, value } of part.attributes) {
      if (name !== "href") shapes.forEach((shape) => shape.setAttribute(name, value));
    }
    return shapes;
  }
  const children = [...part.children].flatMap(shapesOf);
  if (part.localName === "symbol") return children;
  const copy = part.cloneNode();
  if (part.localName !== "clipPath") copy.removeAttribute("id");
  copy.append(...children);
  return [copy];
}

/** @param {Element[]} sources parts of the sprites @returns {SVGElement} */
function svgOf(sources) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 80 100");
  svg.setAttribute("aria-hidden", "true");
  svg.append(...sources.flatMap(shapesOf));
  return svg;
}

// The clip paths join the page, because not every browser follows one into another file.
const clips = svgOf([...parts.querySelectorAll("clipPath")]);
clips.classList.add("card-clips");
document.body.append(clips);

/** @type {Record<string, {original: SVGElement, spares: SVGElement[]}>} by the name of a drawing */
const stock = {};
/** @type {WeakMap<Element, SVGElement[]>} the spares that each card's drawing will return to */
const sparesOf = new WeakMap();

/** @param {string} drawing @returns {SVGElement} in which neighbours share a clip, to paint faster */
function originalOf(drawing) {
  const svg = svgOf([parts.getElementById(`art-${drawing}`)]);
  for (const group of svg.querySelectorAll("[clip-path] + [clip-path]")) {
    if (!group.cloneNode().isEqualNode(group.previousSibling.cloneNode())) continue;
    group.previousSibling.append(...group.children);
    group.remove();
  }
  return svg;
}

/** Keeps a card's drawing for the next card like it. @param {Element} element no longer needed */
export function recycle(element) {
  sparesOf.get(element)?.push(element.firstElementChild);
  sparesOf.delete(element);
}

/**
 * @param {string} card such as "tshirt-striped:red", or a garment alone
 * @returns {string} such as "red striped T-shirt"
 */
export function describeCard(card) {
  return names[card];
}

/**
 * @param {string} card such as "tshirt-striped:red"
 * @returns {HTMLElement} the card, face up
 */
export function cardFace(card) {
  const [garment, colour] = card.split(":");
  const { original, spares } = (stock[garment] ??= { original: originalOf(garment), spares: [] });
  const element = el("span", { class: `card card--${colour}` }, spares.pop() ?? original.cloneNode(true));
  sparesOf.set(element, spares);
  element.dataset.card = card;
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", describeCard(card));
  return element;
}

/** @returns {HTMLElement} a card, face down */
export function cardBack() {
  return el("span", { class: "card card--back", "aria-hidden": "true" });
}
