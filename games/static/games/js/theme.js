/**
 * Light or dark: the system's choice, until a `[data-theme-toggle]` button is pressed.
 * A classic script in the head, so that it runs before the first paint.
 */
{
  const KEY = "piles.theme";
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  let chosen = null;

  const apply = () => {
    root.dataset.theme = chosen ?? (systemIsDark.matches ? "dark" : "light");
  };

  systemIsDark.addEventListener("change", apply);
  document.addEventListener("click", (event) => {
    if (!event.target.closest?.("[data-theme-toggle]")) return;
    const wantsDark = root.dataset.theme !== "dark";
    // Switching back to the system's theme goes back to following the system.
    chosen = wantsDark === systemIsDark.matches ? null : wantsDark ? "dark" : "light";
    apply();
    if (chosen) localStorage.setItem(KEY, chosen);
    else localStorage.removeItem(KEY);
  });

  try {
    chosen = localStorage.getItem(KEY);
  } finally {
    apply();
  }
}
