from typing import Any, get_args

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers as s

from . import reset_names
from .history import Result
from .names import MAX_NAME, clean_name


class NameField(s.CharField):
    def __init__(self) -> None:
        super().__init__(
            required=False,
            allow_null=True,
            help_text=f"1 to {MAX_NAME} characters once trimmed, none of them a control character. "
            "Only people who were invited see it. With none, a player goes by their nickname.",
            error_messages={
                "blank": _("Type a name first."),
                "invalid": _("A name must be text."),
            },
        )

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return clean_name(data)


class NamesSerializer(s.Serializer):
    name = NameField()
    nickname = s.CharField(read_only=True, help_text="Generated. It is all that strangers see.")


class GuestSerializer(NamesSerializer):
    token = s.CharField(read_only=True, help_text="Send it as `Authorization: Token KEY`.")


class TotalsSerializer(s.Serializer):
    games = s.IntegerField()
    wins = s.IntegerField(help_text="After any rulings.")


class ProfileSerializer(NamesSerializer):
    username = s.CharField(read_only=True, allow_null=True, help_text="Null for a guest.")
    guest = s.BooleanField(read_only=True)
    roles = s.ListField(child=s.CharField(), read_only=True)
    totals = TotalsSerializer(read_only=True)
    rating = s.IntegerField(read_only=True, help_text="From quick play.")
    provisional = s.BooleanField(read_only=True, help_text="Whether the rating is yet to settle.")

    def validate_name(self, name: str | None) -> str | None:
        reset_names.check(self.context["player"], name or "")
        return name


class PastSeatSerializer(s.Serializer):
    seat = s.IntegerField()
    name = s.CharField()
    bot = s.CharField(allow_null=True, help_text="Its level, or null for a person.")
    helped = s.BooleanField(help_text="Whether a stand-in played here.")
    won = s.BooleanField()


class PastGameSerializer(s.Serializer):
    id = s.UUIDField()
    ended_at = s.DateTimeField()
    duration_ms = s.IntegerField(allow_null=True)
    variant = s.BooleanField()
    origin = s.CharField(allow_null=True, help_text="Why the server seated it. Null with a host.")
    you = s.IntegerField(help_text="Your seat.")
    result = s.ChoiceField(get_args(Result), help_text="Yours, after any ruling.")
    ruling = s.CharField(allow_null=True, help_text="The award or void in force.")
    changed_by_ruling = s.BooleanField(help_text="False for an award to the table's winner.")
    disputed = s.BooleanField()
    seats = PastSeatSerializer(many=True)
