import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models


def new_pseudonym() -> str:
    return secrets.token_hex(8)


class Player(AbstractUser):
    """A guest or an account."""

    name = models.CharField(max_length=30)
    pseudonym = models.CharField(max_length=16, unique=True, default=new_pseudonym, editable=False)
    is_guest = models.BooleanField(default=False)
