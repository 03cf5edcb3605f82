"""Draws the home-screen icons from `icon.svg`. Run it as `python -m scripts.draw_icons`."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.chromium import system_chromium

FOLDER = Path(__file__).parents[1] / "games" / "static" / "games"
# Phones crop an icon to a shape of their own, so the drawing keeps clear of the edges.
PAGE = '<body style="margin: 0; padding: 11vw; background: #5b3fa8; line-height: 0">'


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium())
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(PAGE + (FOLDER / "icon.svg").read_text())
            page.screenshot(path=FOLDER / f"icon-{size}.png")


if __name__ == "__main__":
    main()
