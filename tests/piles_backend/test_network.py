import ifaddr
import pytest

from piles_backend.server.errors import SetupError
from piles_backend.server.network import Network, read_network


@pytest.fixture
def laptop(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vboxnet0": "192.168.56.1",
        "eth0": "169.254.3.3",
        "wlan0": "192.168.1.20",
        "eth1": ("2001:db8::1", 0, 0),
    }
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_on_loopback_there_is_nobody_to_invite(laptop, host):
    network = Network(host)
    assert (network.loopback_only, network.invite_origin) == (True, "")
    assert "192.168.1.20" not in network.allowed_hosts


def test_invitations_use_the_home_network(laptop):
    network = Network("0.0.0.0", 8123)
    assert (network.loopback_only, network.invite_origin) == (False, "http://192.168.1.20:8123")
    assert {"192.168.1.20", "172.17.0.1", "[2001:db8::1]"} <= set(network.allowed_hosts)


def test_a_public_origin_is_read_as_people_type_it(monkeypatch):
    monkeypatch.setenv("PILES_PUBLIC_ORIGIN", " HTTPS://Piles.Example.org:443/\r\n")
    network = read_network()
    assert (network.loopback_only, network.invite_origin) == (False, "https://piles.example.org")
    assert "piles.example.org" in network.allowed_hosts
    assert network.trusted_proxies == ("127.0.0.1/32", "::1/128")


def test_without_https_no_proxy_is_trusted(monkeypatch):
    monkeypatch.setenv("PILES_PUBLIC_ORIGIN", "http://192.168.1.20:8000")
    assert read_network().trusted_proxies == ()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PILES_PUBLIC_ORIGIN", "piles.example.org"),
        ("PILES_PUBLIC_ORIGIN", "https://example.org/piles"),
        ("PILES_TRUSTED_PROXIES", "*"),
        ("PILES_TRUSTED_PROXIES", "10.0.0.1, 0.0.0.0/0"),
    ],
)
def test_a_bad_variable_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SetupError, match=name):
        read_network()


@pytest.mark.parametrize("host", ["a.org:99999", "a.org:0", "a..org", "[:::]", "192.168.1.999"])
def test_an_origin_that_no_browser_could_open_is_refused(monkeypatch, host):
    monkeypatch.setenv("PILES_PUBLIC_ORIGIN", f"http://{host}")
    with pytest.raises(SetupError, match="in PILES_PUBLIC_ORIGIN"):
        read_network()
