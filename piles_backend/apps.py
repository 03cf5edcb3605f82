"""What `piles check --deploy` adds to Django's checks, in the terms of Piles's variables."""

from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks


def check_variables(**_: Any) -> list[checks.CheckMessage]:
    problems: list[checks.CheckMessage] = []
    if not settings.NETWORK.is_https:
        problems.append(
            checks.Error(
                "PILES_PUBLIC_ORIGIN is not an https:// address.",
                hint="Setting it also mends Django's warnings about HSTS, redirects and cookies.",
                id="piles.E001",
            )
        )
    if not settings.RATE_LIMITS:
        problems.append(checks.Error("PILES_RATE_LIMITS is off.", id="piles.E002"))
    return problems


class BackendConfig(AppConfig):
    name = "piles_backend"

    def ready(self) -> None:
        checks.register(check_variables, checks.Tags.security, deploy=True)
