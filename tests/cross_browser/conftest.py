"""A test that asks for `visitor` runs in each browser. To choose some, put this above it:

@pytest.mark.parametrize("webdriver", ["firefox"], indirect=True)
"""

import os

import pytest

from tests.cross_browser.visitor import Visitor
from tests.support.webdrivers import launch, programs_of


@pytest.fixture(scope="module", params=["firefox", "firefox-128", "webkit"])
def webdriver(request):
    if not all(programs_of(request.param)):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(
            f"{request.param} is not installed. scripts/test gets it on Debian, with micromamba."
        )
    with launch(request.param) as driver:
        driver.set_window_size(1280, 900)
        yield driver


@pytest.fixture
def visitor(webdriver):
    """Someone who is not signed in."""
    yield Visitor(webdriver)
    webdriver.delete_all_cookies()
    webdriver.get("about:blank")
