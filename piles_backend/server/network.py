"""Who can reach the server, by which names, and through which proxies."""

import ipaddress
import os
import re
import socket
from dataclasses import dataclass
from functools import cached_property

import ifaddr

from piles_backend.server.environment import variable
from piles_backend.server.errors import SetupError

LISTENING = "PILES_LISTENING"  # How `piles serve` tells its workers its host and port.
EVERY_ADDRESS = ("0.0.0.0", "::")
LOOPBACK_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa")
VIRTUAL_ADAPTER = re.compile(r"br-|bridge|cni|docker|lx|podman|tailscale|u?tun|v(box|eth|ir|m)|wg")
ORIGIN = re.compile(r"(https?)://(\[[\da-f:]+\]|[a-z\d.-]+)(?::(\d{1,5}))?")


@dataclass(frozen=True)
class Network:
    host: str = "127.0.0.1"
    port: int = 8000
    public_origin: str = ""
    trusted_proxies: tuple[str, ...] = ()

    @property
    def is_https(self) -> bool:
        return self.public_origin.startswith("https:")

    @property
    def local_origin(self) -> str:
        """The address for a browser on this machine."""
        host = "127.0.0.1" if self.host in EVERY_ADDRESS else self.host
        return f"http://{_bracketed(host)}:{self.port}"

    @property
    def loopback_only(self) -> bool:
        return _is_loopback(self._public_host or self.host)

    @property
    def invite_origin(self) -> str:
        """The address for other people, if there is one."""
        if self.public_origin:
            return self.public_origin
        if self.loopback_only or not self._addresses:
            return ""
        return f"http://{_bracketed(self._addresses[0])}:{self.port}"

    @property
    def allowed_hosts(self) -> list[str]:
        hosts = LOOPBACK_HOSTS + [_bracketed(address) for address in self._addresses]
        if self._public_host:
            hosts.append(self._public_host)
        if not _is_loopback(self.host):
            name = socket.gethostname().lower()
            hosts += [name, *(name.partition(".")[0] + domain for domain in HOME_DOMAINS)]
        return hosts

    @property
    def _public_host(self) -> str:
        parts = ORIGIN.fullmatch(self.public_origin)
        return parts[2] if parts else ""

    @cached_property
    def _addresses(self) -> list[str]:
        return machine_addresses() if self.host in EVERY_ADDRESS else [self.host]


def read_network() -> Network:
    host, port = (variable(LISTENING) or "127.0.0.1 8000").split()
    origin = _parse_origin(variable("PILES_PUBLIC_ORIGIN"))
    # HTTPS always means a proxy, and usually one on this machine.
    usual_proxies = "127.0.0.1,::1" if origin.startswith("https:") else ""
    proxies = _parse_proxies(variable("PILES_TRUSTED_PROXIES") or usual_proxies)
    return Network(host, int(port), origin, proxies)


def record_listening(host: str, port: int) -> Network:
    os.environ[LISTENING] = f"{host} {port}"
    return read_network()


def machine_addresses() -> list[str]:
    """This machine's addresses, starting with the likeliest to be on a home network."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            address = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if not (address.is_loopback or address.is_link_local):
                is_virtual = bool(VIRTUAL_ADAPTER.match(adapter.name))
                is_usual = str(address).startswith("192.168.")
                ranked.append(
                    (
                        is_virtual,
                        address.version,
                        not is_usual,
                        not address.is_private,
                        str(address),
                    )
                )
    return [rank[-1] for rank in sorted(ranked)]


def _parse_origin(text: str) -> str:
    """Write an origin as a browser does."""
    if not text:
        return ""
    parts = ORIGIN.fullmatch(text.lower().rstrip("/"))
    if not parts:
        raise SetupError(
            "PILES_PUBLIC_ORIGIN must look like https://piles.example.org, with no path."
        )
    scheme, host, digits = parts.groups()
    default_port = {"http": 80, "https": 443}[scheme]
    port = int(digits or default_port)
    if not 1 <= port <= 65535:
        raise SetupError("The port in PILES_PUBLIC_ORIGIN must be from 1 to 65535.")
    origin = f"{scheme}://{_parse_host(host)}"
    return origin if port == default_port else f"{origin}:{port}"


def _parse_host(host: str) -> str:
    try:
        if host.startswith("["):
            return f"[{ipaddress.IPv6Address(host[1:-1])}]"
        if host.rpartition(".")[2].isdigit():
            return str(ipaddress.IPv4Address(host))
        return host.encode("idna").decode()  # Refuses an empty or overlong label.
    except ValueError:
        raise SetupError(f"{host} in PILES_PUBLIC_ORIGIN is not a host name or address.") from None


def _parse_proxies(text: str) -> tuple[str, ...]:
    try:
        networks = [
            ipaddress.ip_network(word, strict=False) for word in text.replace(",", " ").split()
        ]
    except ValueError as error:
        raise SetupError(
            f"PILES_TRUSTED_PROXIES must list addresses or networks: {error}."
        ) from None
    if any(network.prefixlen == 0 for network in networks):
        raise SetupError(
            "PILES_TRUSTED_PROXIES cannot be everyone: any client could lie about its address."
        )
    return tuple(map(str, networks))


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host and not host.startswith("[") else host


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
