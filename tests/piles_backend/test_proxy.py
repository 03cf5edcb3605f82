"""deploy/nginx.conf, run for real with TLS, in front of a server set up as the manual says."""

import json
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from websockets.sync.client import connect

from games.log import history
from games.log.derive import worker_of
from tests.support.client import seat_players
from tests.support.servers import Server, free_port, is_listening, wait_until

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
pytestmark = pytest.mark.skipif(
    not NGINX or sys.platform != "linux", reason="needs nginx, and Linux's many loopback addresses"
)

MAIN_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; scgi_temp_path .;
    uwsgi_temp_path .; include piles.conf;
}
"""
UPSTREAM = "server 127.0.0.1:8000 max_fails=3 fail_timeout=2s;"
MAKE_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost "
    "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
)


@contextmanager
def behind_nginx(folder, count):
    port = free_port()
    origin = f"https://localhost:{port}"
    servers = [Server("--access-log", PILES_PUBLIC_ORIGIN=origin) for _ in range(count)]
    configuration = (Path(__file__).parents[2] / "deploy/nginx.conf").read_text()
    for published, local in {
        "/etc/letsencrypt/live/piles.example.org/": "",
        "/var/log/nginx/": "",
        "piles.example.org": "localhost",
        UPSTREAM: "\n".join(UPSTREAM.replace("8000", str(each.port)) for each in servers),
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
    }.items():
        assert published in configuration
        configuration = configuration.replace(published, local)
    (folder / "piles.conf").write_text(configuration)
    (folder / "nginx.conf").write_text(MAIN_CONFIGURATION)
    subprocess.run(MAKE_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=folder / "fullchain.pem")

    nginx = subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    with ExitStack() as stack:
        stack.callback(nginx.wait)
        stack.callback(nginx.terminate)
        for server in servers:
            stack.callback(server.start().stop)
        wait_until(lambda: is_listening(port))
        yield SimpleNamespace(
            origin=origin, port=port, server=servers[0], servers=servers, trust=trust, folder=folder
        )


@pytest.fixture(scope="module")
def site(database, tmp_path_factory):
    with behind_nginx(tmp_path_factory.mktemp("nginx"), 1) as running:
        yield running


def visitor(site, address="127.0.0.1"):
    transport = httpx.HTTPTransport(verify=site.trust, local_address=address)
    return httpx.Client(base_url=site.origin, transport=transport)


def test_a_browser_makes_a_table_and_plays_over_tls(site):
    with visitor(site) as browser:
        welcome = browser.post("/api/guests/", json={"name": "Ada"})
        assert all("Secure" in cookie for cookie in welcome.headers.get_list("Set-Cookie"))
        assert "max-age=" in welcome.headers["Strict-Transport-Security"]
        browser.get("/admin/login/")  # Any page with a form sets the CSRF cookie.
        headers = {"Origin": site.origin, "X-CSRFToken": browser.cookies["csrftoken"]}
        game = browser.post("/api/games/", json={}, headers=headers).json()["id"]

    with connect(
        f"wss://localhost:{site.port}/ws/games/{game}/",
        sock=socket.create_connection(("127.0.0.1", site.port)),
        ssl=site.trust,
        origin=site.origin,
        additional_headers={"Cookie": f"sessionid={browser.cookies['sessionid']}"},
    ) as table:
        assert json.loads(table.recv(30))[0]["view"]["you"] == 0
        table.send(json.dumps({"id": 1, "type": "ready"}))
        wait_until(lambda: any(m.get("kind") == "player_ready" for m in json.loads(table.recv(30))))


def test_a_client_cannot_choose_its_address(site):
    claim = {"X-Forwarded-For": "127.0.0.99", "X-Forwarded-Proto": "https"}
    with visitor(site, "127.0.0.2") as proxied, visitor(site, "127.0.0.3") as direct:
        assert proxied.get("/proxied", headers=claim).status_code == 404
        redirect = direct.get(f"{site.server.url}/direct", headers=claim)
    assert redirect.headers["Location"] == f"{site.origin}/direct"
    lines = site.server.output.splitlines()
    assert any("127.0.0.2:" in line and "/proxied" in line for line in lines)
    assert any("127.0.0.3:" in line and "/direct" in line for line in lines)


def test_neither_log_holds_a_sign_in_link(site):
    with visitor(site) as browser:
        browser.get("/account/link/s3cret/?token=s3cret")
    for read in (lambda: site.server.output, (site.folder / "piles.log").read_text):
        wait_until(lambda read=read: "/account/link/[hidden]" in read())
        assert "s3cret" not in read()


def test_three_servers_each_keep_whole_tables_and_play_goes_on_when_one_is_killed(
    empty_database, tmp_path, monkeypatch
):
    def workers_at(game):
        return {worker_of(seat.socket) for seat in history.head(game).state.people()}

    def sit_down(game, accounts):
        sockets = [account.connect(game) for account in accounts]
        assert sockets[0].act("unready")["kind"] == "player_ready"
        return sockets

    with behind_nginx(tmp_path, 3) as site:
        monkeypatch.setattr("tests.support.client.connect", partial(connect, ssl=site.trust))
        front = SimpleNamespace(url=site.origin, ws_url=site.origin.replace("https", "wss"))
        tables, sockets, workers = {}, {}, set()
        while len(workers) < 3:
            assert len(tables) < 40, "the tables are not spread over the servers"
            game, tables[game] = seat_players(front)
            sockets[game] = sit_down(game, tables[game])
            [worker] = workers_at(game)
            workers.add(worker)

        site.servers[0].kill()
        cut = wait_until(lambda: [game for game in tables if sockets[game][0].closed])[0]
        sit_down(cut, tables[cut])
        [heir] = workers_at(cut)
        assert heir in workers
