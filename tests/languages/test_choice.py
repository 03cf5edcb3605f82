"""Which language a request gets."""

import httpx
import pytest


def page(server, path="/rules/", device="en", **more):
    return httpx.get(server.url + path, headers={"Accept-Language": device}, **more)


@pytest.mark.parametrize(
    ("device", "language"),
    [("de-AT,de;q=0.9", "de"), ("es-MX", "es"), ("ja,fr;q=0.5", "fr"), ("en-US,de;q=0.5", "en-gb")],
)
def test_a_page_follows_the_device(server, device, language):
    answer = page(server, device=device)
    assert f'<html lang="{language}">' in answer.text
    assert {"Accept-Language", "Cookie"} <= set(answer.headers["Vary"].split(", "))


@pytest.mark.parametrize("device", ["ja", "", "*", "../de;q=x"])
def test_any_other_device_gets_english(server, device):
    assert "Skip to the content" in page(server, device=device).text


def test_the_script_catalogue_is_fetched_once(server):
    address = f"{server.url}/static/languages/fr.js"
    first = httpx.get(address)
    assert '"1st": "1er"' in first.text
    assert httpx.get(address, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


def test_the_switch_is_remembered_and_outranks_the_device(server):
    with httpx.Client(base_url=server.url, headers={"Accept-Language": "de"}) as browser:
        assert "So geht’s" in browser.get("/rules/").text
        form = {"language": "fr", "next": "/rules/"}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        switched = browser.post("/language/", data=form)
        assert switched.headers["Location"] == "/rules/"
        assert "Max-Age=31536000" in switched.headers["Set-Cookie"]
        assert "Comment jouer" in browser.get("/rules/").text
