from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.client import Account, http

FORM, JSON = "application/x-www-form-urlencoded", "application/json"


@pytest.mark.parametrize(
    ("path", "headers", "cause"),
    [
        ("/api/guests/", {"Content-Type": f"{JSON}; charset*=bogus''%41"}, "Content-Type"),
        ("/account/sign-in/", {"Content-Type": f"{FORM}; a*0=x; a*=y"}, "Content-Type"),
        ("/account/sign-in/", {"Content-Type": f"{FORM}; charset=hex"}, "UTF-8"),
        ("/api/guests/", {"Accept": f"{JSON}; a*0=x; a*=y"}, "Accept"),
        ("/admin/players/player/?username=%00", {}, "NUL"),
    ],
)
def test_a_malformed_request_is_told_the_cause(server, path, headers, cause):
    answer = http.post(server.url + path, headers=headers, content="a=b")
    assert (answer.status_code, cause in answer.text) == (400, True)


def test_half_a_character_is_refused_anywhere_in_json(server):
    headers = Account(server).headers | {"Content-Type": JSON}
    for body in (r'{"verification": "\ud800"}', r'{"x": [{"\udfff": 1}]}'):
        answer = http.post(f"{server.url}/api/games/", headers=headers, content=body)
        assert (answer.status_code, "half a character" in answer.text) == (400, True)


def test_a_cookie_with_a_nul_is_a_stranger_s(server):
    cookie = {"Cookie": r'sessionid="aaaaaaaa\000aa"'}
    assert httpx.get(f"{server.url}/", headers=cookie, trust_env=False).status_code == 200


def test_many_can_read_the_schema_at_once(server):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(http.get, [f"{server.url}/api/schema/?format=json"] * 4))
    assert {(answer.status_code, answer.text) for answer in answers} == {(200, answers[0].text)}


def test_the_api_reads_no_form_which_another_site_could_send(server):
    for form in ({"data": {"name": "Ada"}}, {"files": {"name": (None, "Ada")}}):
        assert http.post(f"{server.url}/api/guests/", **form).status_code == 415
