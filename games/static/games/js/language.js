/**
 * Text in the page's language, from Django's JavaScript catalogue. Where there is no page, as in
 * unit tests, the text stays English.
 *
 * A text names its blanks, as in "%(name)s won", and `values` fills them.
 */

/** @typedef {Record<string, string | number>} Values */

const catalogue = /** @type {any} */ (globalThis).django;
const BLANK = /%\((\w+)\)s/g;

export const language = globalThis.document?.documentElement.lang || "en-gb";

/** @param {string} text @param {Values} [values] */
function fill(text, values) {
  return values ? text.replace(BLANK, (blank, name) => String(values[name] ?? blank)) : text;
}

/** @param {string} text @param {Values} [values] @returns {string} */
export const gettext = (text, values) => fill(catalogue?.gettext(text) ?? text, values);

/**
 * For a text that is translated differently from place to place.
 * @param {string} context @param {string} text @param {Values} [values] @returns {string}
 */
export const pgettext = (context, text, values) =>
  fill(catalogue?.pgettext(context, text) ?? text, values);

/**
 * @param {string} one @param {string} many
 * @param {number} count also fills "%(count)s"
 * @param {Values} [values]
 * @returns {string}
 */
export const ngettext = (one, many, count, values) =>
  fill(catalogue?.ngettext(one, many, count) ?? (count === 1 ? one : many), { count, ...values });

/**
 * Fills a translated text's remaining blanks with elements.
 * @param {string} text @param {Record<string, Node | string>} nodes
 * @returns {(Node | string)[]}
 */
export const withNodes = (text, nodes) =>
  text.split(BLANK).map((part, at) => (at % 2 ? nodes[part] : part));

/** @type {Intl.ListFormat | undefined} */
let lists;

/** @param {string[]} items @returns {string} such as "Ann, Ben and Cy" */
export function listOf(items) {
  lists ??= new Intl.ListFormat(language);
  return lists.format(items);
}

/** @type {Intl.NumberFormat[]} by their number of decimals; making one is slow */
const formats = [];

/** @param {number} value @param {number} [decimals] @returns {string} such as "1,234.5" */
export function formatNumber(value, decimals = 0) {
  formats[decimals] ??= new Intl.NumberFormat(language, {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
  return formats[decimals].format(value);
}

/** @param {number} place from 1 to 20 @returns {string} such as "2nd" */
export function ordinal(place) {
  return (
    [gettext("1st"), gettext("2nd"), gettext("3rd")][place - 1] ?? gettext("%(place)sth", { place })
  );
}
