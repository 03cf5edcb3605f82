"""Django's admin manages roles and nothing else. Events hold live deals, and tokens are secrets."""

from importlib import import_module
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from rest_framework.authtoken.models import TokenProxy

from . import actions
from .forms import SignInForm
from .idempotency import idempotent
from .models import Player

STALE = "These roles changed after you opened the page, so nothing was saved. Here they are now."


class AdminSignInForm(SignInForm):
    def confirm_login_allowed(self, user: Any) -> None:
        if not user.is_staff:
            raise forms.ValidationError("This account is not an administrator's.", "not_admin")


class RolesForm(forms.ModelForm):
    class Meta:
        labels = {"groups": "Roles"}
        help_texts = {
            "groups": "Moderators settle disputes. Analysts study finished games.",
            "username": "",
            "is_active": "Off while suspended by a moderator.",
            "is_staff": "Set with piles grant USERNAME admin.",
        }
        widgets = {"groups": forms.CheckboxSelectMultiple}


def _roles_version(player: Player) -> str:
    """Changes with the roles. Counting saves also tells a role given and taken from none given."""
    saves = LogEntry.objects.filter(object_id=str(player.pk)).count()
    held = Player.groups.through.objects.filter(player=player).order_by("pk")
    return "-".join(map(str, [saves, *held.values_list("pk", flat=True)]))


def _would_undo_a_change(request: HttpRequest, player: Player) -> bool:
    """A stale form that asks for the roles as they stand, as a double click does, is harmless."""
    held = {str(group.pk) for group in Group.objects.filter(user=player)}
    is_stale = request.POST.get("roles_version") != _roles_version(player)
    return is_stale and set(request.POST.getlist("groups")) != held


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin):
    """Suspending and renaming are left to moderators, whose acts are audited."""

    form = RolesForm
    fields = ("username", "name", "groups", "is_active", "is_staff", "date_joined")
    readonly_fields = ("username", "name", "is_active", "is_staff", "date_joined")
    list_display = ("username", "name", "roles", "is_active", "is_staff")
    list_filter = ("groups", "is_active", "is_staff")
    search_fields = ("username", "name")
    ordering = ("username",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(is_guest=False).prefetch_related("groups")

    @transaction.atomic
    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """The form posts every role, so one that was opened before a change would undo it."""
        context = dict(extra_context or {})
        if player := self.get_object(request, object_id):
            actions.lock(player)
            if request.method == "POST" and _would_undo_a_change(request, player):
                messages.error(request, STALE)
                return redirect(request.get_full_path())
            context["roles_version"] = _roles_version(player)
        return super().change_view(request, object_id, form_url, context)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        """The form edits only roles, which are saved apart, so the player's row is left alone."""

    def roles(self, player: Player) -> str:
        return ", ".join(sorted(group.name for group in player.groups.all()))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """The page that confirms a deletion would list the account's token."""
        return False


# Their apps come later in INSTALLED_APPS, and have to register them first.
import_module("django.contrib.auth.admin")
import_module("rest_framework.authtoken.admin")
admin.site.unregister([Group, TokenProxy])
admin.site.login = idempotent(admin.site.login)  # type: ignore[method-assign]
admin.site.login_form = AdminSignInForm
admin.site.site_header = admin.site.site_title = "Piles! admin"
admin.site.index_title = "Roles"
