"""The settings that depend on who can reach the server."""

import ipaddress
import os
import socket
from typing import Any


def network_settings() -> dict[str, Any]:
    host = os.environ.get("PILES_LISTENING_ON", "127.0.0.1")
    return {
        "LOOPBACK_ONLY": True,
        "INVITE_ORIGIN": "",
        "ALLOWED_HOSTS": [".localhost", "127.0.0.1", "[::1]"],
    }
