"""The socket that the workers share."""

import errno
import resource
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from piles_backend.server.errors import SetupError

BACKLOG = 4096  # After a restart, every player reconnects at once.


@contextmanager
def explaining_failure(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            other = port + 1 if port < 65535 else 8000
            why = f"Port {port} is already in use. Stop what is using it, or add --port {other}."
        elif error.errno == errno.EACCES:
            why = f"Only root may use port {port}. Choose one above 1023 with --port."
        elif error.errno == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror):
            why = f"{host} is not an address of this machine. To let others in, use --host 0.0.0.0."
        else:
            why = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise SetupError(why) from None


def bind(host: str, port: int) -> socket.socket:
    """Claim the port. Connections are refused, not kept waiting, until `listen`."""
    with explaining_failure(host, port):
        listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
    return listener


def listen(listener: socket.socket) -> None:
    with explaining_failure(*listener.getsockname()[:2]):
        listener.listen(BACKLOG)


def raise_open_files_limit() -> None:
    """Each player is an open file, and the usual limit is 1,024 on Linux and 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 65536, 10240):  # macOS reports no ceiling, yet has one.
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return
