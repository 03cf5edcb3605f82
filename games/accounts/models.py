import secrets
import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils import timezone
from rest_framework.authtoken.models import Token

from .names import MAX_NAME, fold_username
from .nicknames import new_nickname

MODERATOR = "moderator"
ANALYST = "analyst"


def new_pseudonym() -> str:
    return secrets.token_hex(8)


def _composed(password: str | None) -> str | None:
    """Keyboards differ in how they spell an accent."""
    return password and unicodedata.normalize("NFC", password)


class PlayerManager(UserManager["Player"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username=fold_username(username or ""))


class Player(AbstractUser):
    """A guest or an account. Suspended means that `is_active` is false."""

    name = models.CharField(max_length=MAX_NAME)
    """As typed, and so never for strangers. Someone who has typed none has their nickname here."""
    nickname = models.CharField(max_length=MAX_NAME, default=new_nickname, editable=False)
    pseudonym = models.CharField(max_length=16, unique=True, default=new_pseudonym, editable=False)
    is_guest = models.BooleanField(default=False)
    suspended_at = models.DateTimeField(null=True, editable=False)

    _password: str | None  # Django's note of a new password, kept until it is saved.

    objects: ClassVar[PlayerManager] = PlayerManager()

    REQUIRED_FIELDS: ClassVar[list[str]] = []  # Children play here: nobody is asked for an email.

    class Meta:
        verbose_name = "player"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = fold_username(self.username)
        self.name = self.name or self.nickname
        # Django ends the old password's sessions. Its token ends here, however it was changed.
        if self.pk and self._password is not None:
            Token.objects.filter(user=self).delete()
        super().save(*args, **kwargs)

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(_composed(raw_password))

    def check_password(self, raw_password: str | None) -> bool:
        return super().check_password(_composed(raw_password))

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return fold_username(username) if isinstance(username, str) else username

    @property
    def typed_name(self) -> str:
        """Empty for someone who goes by their nickname."""
        return "" if self.name == self.nickname else self.name

    @property
    def roles(self) -> list[str]:
        """Those in force. Each reading is a query."""
        return sorted(self.groups.values_list("name", flat=True)) if self.is_active else []

    @property
    def is_moderator(self) -> bool:
        return MODERATOR in self.roles

    @property
    def is_analyst(self) -> bool:
        return ANALYST in self.roles


def pseudonym_of(user: object) -> str | None:
    """None for a visitor who is not signed in."""
    return user.pseudonym if isinstance(user, Player) else None


class SignInLink(models.Model):
    """A one-time link. Only the digest of its secret is kept."""

    digest = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="sign_in_links")
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Sign-in link for {self.player}"


class ResetName(models.Model):
    """A name that a moderator took from this player."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="reset_names")
    name = models.CharField(max_length=MAX_NAME)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
