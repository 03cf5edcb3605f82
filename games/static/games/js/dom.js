/**
 * Builds an element. Strings become text, never markup.
 *
 * In `props`, `onclick` and the like add listeners; `dataset` and `style` take objects (`style`
 * with CSS's own property names); `class` takes a string or an array; other keys that the element
 * has as properties (`textContent`, `disabled`) are assigned, and the rest become attributes.
 * Props and children that are null or undefined are left out, as are children that are false.
 *
 * @param {string} tag
 * @param {Record<string, any> | null} [props]
 * @param {...any} children nodes, text, or arrays of them
 * @returns {HTMLElement}
 */
export function el(tag, props, ...children) {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(props ?? {})) {
    if (value == null) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2).toLowerCase(), value);
    else if (key === "class") element.className = [value].flat().filter(Boolean).join(" ");
    else if (key === "dataset") Object.assign(element.dataset, value);
    else if (key === "style") Object.entries(value).forEach((pair) => element.style.setProperty(...pair));
    else if (!(key in element && Reflect.set(element, key, value))) element.setAttribute(key, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** @param {string} id @returns {any} */
export const byId = (id) => document.getElementById(id);

/** Leaves unchanged text alone, or screen readers would repeat it. */
export function setText(/** @type {Element} */ element, /** @type {string} */ text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @returns {(drawn: object, ...inputs: unknown[]) => boolean} a test of whether something was last
 *   drawn from other inputs, compared by identity, and so must be drawn again
 */
export function staleness() {
  const last = new WeakMap();
  return (drawn, ...inputs) => {
    if (last.get(drawn)?.every((input, index) => input === inputs[index])) return false;
    last.set(drawn, inputs);
    return true;
  };
}

/** Shows the element with this text, or hides it if there is none. */
export function showText(/** @type {HTMLElement} */ element, /** @type {string} */ text) {
  element.hidden = !text;
  setText(element, text || "");
}
