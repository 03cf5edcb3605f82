"""Django's password hash, with a limit on how many are worked out at once."""

import os
from typing import Any

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from .turns import Turns

_turns = Turns(at_once=max((os.cpu_count() or 1) // 4, 1), waiting=100)


class PasswordHasher(PBKDF2PasswordHasher):
    """Hashing lets go of the GIL, so a crowd signing in would otherwise take every core."""

    def encode(self, *args: Any, **kwargs: Any) -> str:
        with _turns.take():
            return super().encode(*args, **kwargs)
