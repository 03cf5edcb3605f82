"""Accessibility checks with axe-core."""

from axe_playwright_python.sync_playwright import Axe


def assert_accessible(page):
    """Fail on anything that axe-core finds serious or critical on the page as it stands."""
    found = [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not found, f"{page.url}\n" + "\n".join(found)
