from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from . import attempts, reset_names
from .models import Player
from .names import MAX_NAME, clean_name, clean_username, fold_username
from .sessions import SUSPENDED

MAX_PASSWORD = 256
TAKEN = _("Someone already has that username. Try another.")
USERNAME = _("Username")
USERNAME_INPUT = forms.TextInput(
    {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
)


def _password(label: Any, autocomplete: str, help_text: Any = "") -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=help_text,
        strip=False,
        max_length=MAX_PASSWORD,
        widget=forms.PasswordInput({"autocomplete": autocomplete}),
    )


class SignInForm(AuthenticationForm):
    username = forms.CharField(label=USERNAME, widget=USERNAME_INPUT)
    password = _password(_("Password"), "current-password")

    error_messages = {"invalid_login": _("That username and password don't match. Try again.")}

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            assert self.request
            attempts.count_password(self.request, self.cleaned_data["username"])
        return super().clean()

    def get_invalid_login_error(self) -> ValidationError:
        """Tells of a suspension only someone who knows the password."""
        username = fold_username(self.cleaned_data["username"])
        suspended = Player.objects.filter(username=username, is_active=False).first()
        if suspended and suspended.check_password(self.cleaned_data["password"]):
            return ValidationError(SUSPENDED, "suspended")
        return super().get_invalid_login_error()


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        help_text=format_lazy(
            _("Optional. Only people at private tables see it. Up to {most} characters."),
            most=MAX_NAME,
        ),
        widget=forms.TextInput({"autocomplete": "nickname"}),
        required=False,
    )

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"] and clean_name(self.cleaned_data["name"])
        if self.request.user.is_authenticated:
            reset_names.check(self.request.user, name)
        return name


class NewPasswordFields(forms.Form):
    """Asks twice, since there is no email to recover from a slip of the finger."""

    password = _password(
        _("Choose a password"),
        "new-password",
        _("At least 8 characters. Three odd words work well."),
    )
    again = _password(_("Type it again"), "new-password")

    def check_new_password(self, owner: Player) -> None:
        password, again = self.cleaned_data.get("password"), self.cleaned_data.get("again")
        if password and again:
            try:
                validate_password(password, owner)
            except ValidationError as error:
                self.add_error("password", error)
            if password != again:
                self.add_error("again", _("The two passwords are different."))


class SignUpForm(NameForm, NewPasswordFields):
    username = forms.CharField(
        label=USERNAME, help_text=_("Only for signing in."), widget=USERNAME_INPUT
    )

    field_order = ("name", "username")

    def clean_username(self) -> str:
        username = clean_username(self.cleaned_data["username"])
        if Player.objects.filter(username=username).exists():
            raise ValidationError(TAKEN, "taken")
        return username

    def clean(self) -> None:
        self.check_new_password(Player(username=self.cleaned_data.get("username", "")))
        if not self.errors:
            attempts.count_new_account(self.request)


class OwnerForm(forms.Form):
    """Asks for the current password, where there is one, before a step that cannot be undone."""

    current = _password(_("Your current password"), "current-password")

    field_order = ("current",)

    def __init__(self, request: HttpRequest, *args: Any, trusted: bool = False) -> None:
        super().__init__(*args)
        assert isinstance(request.user, Player)
        self.request, self.player = request, request.user
        if trusted or not self.player.has_usable_password():
            del self.fields["current"]

    def clean(self) -> None:
        if current := self.cleaned_data.get("current"):
            attempts.count_password(self.request, self.player.username)
            if not self.player.check_password(current):
                self.add_error("current", _("That isn't your password."))


class PasswordForm(OwnerForm, NewPasswordFields):
    def clean(self) -> None:
        super().clean()
        self.check_new_password(self.player)
