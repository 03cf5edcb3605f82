"""Accessibility checks with axe-core."""

from axe_playwright_python.sync_playwright import Axe

# Preloading copies imported style sheets into the page, which the content security policy refuses.
OPTIONS = {"resultTypes": ["violations"], "preload": False}


def assert_accessible(page):
    """Fail on anything that axe-core finds serious or critical on the page as it stands."""
    found = [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in Axe().run(page, options=OPTIONS).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not found, f"{page.url}\n" + "\n".join(found)
