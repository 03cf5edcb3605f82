"""Chromium, and pages that fail their test if anything goes wrong in them."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.support.chromium import system_chromium

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}


@pytest.fixture(scope="module")
def browser():
    """One for each file: while it lasts, Playwright occupies the thread's event loop."""
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright's event loop would make Django take these tests for asynchronous code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=system_chromium())


@pytest.fixture
def open_page(browser):
    """Opens pages that share no cookies: `open_page(phone=False, **context_options)`.

    Errors in the console or a script, and requests to another host, fail the test. `allow` is a
    regular expression for those that the test brings about on purpose.
    """
    contexts, problems = [], []

    def open_page(phone=False, allow=None, **options):
        def report(problem):
            if not (allow and re.search(allow, problem)):
                problems.append(problem)

        def check_message(message):
            if message.type == "error":
                report(f"console: {message.text} ({message.location['url']})")

        def check_request(request):
            if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
                report(f"request to another host: {request.url}")

        context = browser.new_context(**(PHONE if phone else DESKTOP) | options)
        contexts.append(context)
        context.on("console", check_message)
        context.on("weberror", lambda event: report(f"script: {event.error}"))
        context.on("request", check_request)
        return context.new_page()

    yield open_page
    seen = list(problems)
    for context in contexts:
        context.close()
    assert not seen
