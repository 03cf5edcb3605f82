/** Makes a list of tabs work by pointer and by arrow keys, and opens the first. */

/** @param {HTMLElement} list */
export function wireTabs(list) {
  const tabs = [...list.children];
  const open = (chosen) => {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
    }
  };
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => open(tab));
    // After a click, the arrow keys go on stepping through the game.
    tab.addEventListener("mousedown", (event) => event.preventDefault());
    tab.addEventListener("keydown", (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      const next = tabs.at((index + direction) % tabs.length);
      open(next);
      next.focus();
    });
  });
  open(tabs[0]);
}
