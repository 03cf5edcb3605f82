"""Signing up, in and out, and an account's settings."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from . import actions, attempts, forms, sessions, sign_in_links
from .idempotency import idempotent
from .models import Player


class PlayerRequest(HttpRequest):
    user: Player


@idempotent
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    form = forms.SignInForm(request, _posted(request))
    if form.is_valid():
        sessions.sign_in(request, form.get_user())
        return redirect(_next(request) or "/")
    return _form_page(request, "sign_in", form, next=_next(request))


@idempotent
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = request.user if request.user.is_authenticated else None
    if guest and not guest.is_guest:
        return redirect(_next(request) or "account")
    if not guest and sessions.is_suspended(request):
        raise PermissionDenied(_("A suspended player can't make an account."))
    form = forms.SignUpForm(request, _posted(request), initial={"name": guest and guest.typed_name})
    if form.is_valid():
        chosen = form.cleaned_data
        try:
            player = actions.create_account(
                chosen["name"], chosen["username"], chosen["password"], guest=guest
            )
        except IntegrityError:  # Somebody took the username since the form looked.
            form.add_error("username", forms.TAKEN)
        else:
            sessions.sign_in(request, player)
            ready = _("Your account is ready. You sign in as %(username)s.")
            messages.success(request, ready % {"username": player.username})
            return redirect(_next(request) or "profile")
    return _form_page(request, "sign_up", form, next=_next(request))


@never_cache
def confirm_sign_out(request: HttpRequest) -> HttpResponse:
    """Asked of those who have no password, and so no way back in."""
    player = request.user if request.user.is_authenticated else sessions.suspended_player(request)
    if player is None or not sessions.may_sign_out(request):
        return redirect("home")
    return render(request, "accounts/sign_out.html", {"player": player})


@idempotent
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if sessions.may_sign_out(request):
        sessions.sign_out(request)
        messages.info(request, _("You are signed out."))
    return redirect("home")


@idempotent
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sign_in_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Only the page's button uses the link up: chat programs fetch links to preview them."""
    response = _answer_sign_in_link(request, secret)
    response["Referrer-Policy"] = "strict-origin"  # The page's address is the secret.
    return response


def _answer_sign_in_link(request: HttpRequest, secret: str) -> HttpResponse:
    player, pressed = sign_in_links.owner(secret), request.method == "POST"
    if player is None or (pressed and not sign_in_links.redeem(secret)):
        return render(
            request, "accounts/link_spent.html", {"minutes": sign_in_links.MINUTES}, status=410
        )
    if not pressed:
        return render(request, "accounts/sign_in_link.html", {"owner": player})
    if not player.is_active:
        messages.error(request, str(sessions.SUSPENDED))
        return redirect("home")
    sessions.sign_in_by_link(request, player)
    welcome = _(
        'You are signed in as {name}. <a href="{address}">Choose a password</a> for next time.'
    )
    messages.success(
        request, format_html(welcome, name=player.username, address=reverse("password"))
    )
    return redirect(_start_page(player))


@login_required
def account(request: PlayerRequest) -> HttpResponse:
    if "spin" in request.POST:
        actions.spin_nickname(request.user)
        return redirect("account")
    form = forms.NameForm(request, _posted(request), initial={"name": request.user.typed_name})
    if form.is_valid():
        actions.rename(request.user, form.cleaned_data["name"])
        messages.success(request, _("Your name is saved."))
        return redirect("account")
    return _form_page(request, "account", form)


@idempotent
@never_cache
@login_required
def password(request: PlayerRequest) -> HttpResponse:
    if request.user.is_guest:
        return redirect("sign_up")
    form = forms.PasswordForm(request, _posted(request), trusted=sessions.came_by_link(request))
    if form.is_valid():
        actions.change_password(request.user, form.cleaned_data["password"])
        sessions.sign_in(request, form.player)
        messages.success(request, _("Your password is saved. Your other devices are signed out."))
        return redirect("account")
    return _form_page(request, "password", form)


@idempotent
@never_cache
@login_required
def erase(request: PlayerRequest) -> HttpResponse:
    form = forms.OwnerForm(request, _posted(request))
    if form.is_valid():
        actions.erase(request.user)
        sessions.sign_out(request)
        messages.info(request, _("Your account is erased. Thank you for playing!"))
        return redirect("home")
    return _form_page(request, "erase", form)


def _start_page(player: Player) -> str:
    if player.is_moderator:
        return "/moderation/"
    return "/analytics/" if player.is_analyst else "/"


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _next(request: HttpRequest) -> str:
    """The page that sent the player here, if it is one of ours."""
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else ""


def _form_page(request: HttpRequest, page: str, form: BaseForm, **context: Any) -> HttpResponse:
    context["form"] = form
    return render(request, f"accounts/{page}.html", context, status=attempts.status_of(form))
