"""Django's admin manages roles and nothing else. Events hold live deals, and tokens are secrets."""

from importlib import import_module
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from rest_framework.authtoken.models import TokenProxy

from .forms import SignInForm
from .models import Player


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
admin.site.login_form = AdminSignInForm
admin.site.site_header = admin.site.site_title = "Piles! admin"
admin.site.index_title = "Roles"
