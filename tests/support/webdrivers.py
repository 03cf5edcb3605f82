"""Firefox and WebKit, as their makers and Debian build them, which Playwright cannot drive.

Run as `python -m tests.support.webdrivers NAME`, it fails if that browser is not installed.
"""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.support.servers import environment

CONDA = Path(sys.prefix) / "firefox/bin"
"""Where scripts/test puts conda-forge's geckodriver, and the oldest Firefox that is tested."""


def _first(*candidates):
    return next(filter(None, map(shutil.which, map(str, candidates))), None)


def programs_of(name):
    """The paths of the programs that a browser needs, with None for each that is missing."""
    geckodriver = _first(CONDA / "geckodriver", "geckodriver")
    firefox = _first("firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox", "firefox")
    mini_browser = _first(*Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"))
    return {
        "firefox": [firefox, geckodriver],
        "firefox-128": [_first(CONDA / "FirefoxApp/firefox"), geckodriver],
        "webkit": [mini_browser, _first("WebKitWebDriver"), _first("Xvfb")],
    }[name]


def launch(name):
    """A context manager that gives the browser's WebDriver."""
    return (_webkit if name == "webkit" else _firefox)(*programs_of(name))


def _firefox(browser, driver):
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


@contextmanager
def _webkit(browser, driver, xvfb):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = browser
    options.add_argument("--automation")
    with _virtual_screen(xvfb) as display:
        service = webdriver.WebKitGTKService(driver, env=environment(DISPLAY=display))
        with webdriver.WebKitGTK(options, service) as webkit:
            yield webkit


@contextmanager
def _virtual_screen(xvfb):
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


if __name__ == "__main__":
    sys.exit(not all(programs_of(sys.argv[1])))
