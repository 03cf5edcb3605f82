/**
 * Tells a browser that is too old so. A classic script in the oldest syntax, so that any can run it.
 * `inert` came with Safari 15.5 and Firefox 112, and `svh` with Chrome 108.
 */
if (!("inert" in HTMLElement.prototype && CSS.supports("height", "1svh"))) {
  document.documentElement.className += " is-old-browser";
}
