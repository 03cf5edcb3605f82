"""The filters that people type, checked in one place for the pages, the API and `piles export`."""

import re
from datetime import datetime
from difflib import get_close_matches
from typing import Any

from django.http import QueryDict
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.rules.events import KINDS

from .dates import period_of

UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}")
MOST_VALUES = 200
EMPTY = "This filter is empty. Give it a value, or leave it out."


class TextField(serializers.CharField):
    def __init__(self, help_text: str) -> None:
        super().__init__(help_text=help_text, required=False)


class PeriodFilter(serializers.Serializer):
    since = TextField("From the start of this day, or from this time. In UTC unless it has a zone.")
    until = TextField("To the end of this day, or to just before this time.")

    def to_internal_value(self, data: Any) -> Any:
        """A misspelt or empty filter would otherwise keep every row, as if it had matched."""
        for name in sorted(data.keys() - {"format"}):
            if name not in self.fields:
                advice = f"There is no such filter as “{name[:40]}”. Use {', '.join(self.fields)}."
                raise serializers.ValidationError({name[:40]: [advice]})
            given = data.getlist(name) if isinstance(data, QueryDict) else data[name]
            values = given if isinstance(given, list) else [given]
            if not all(value.replace(",", "").strip() for value in values):
                raise serializers.ValidationError({name: [EMPTY]})
        return super().to_internal_value(data)

    def validate_since(self, typed: str) -> datetime:
        return self._bound(typed, "start")

    def validate_until(self, typed: str) -> datetime:
        return self._bound(typed, "end")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "since" in attrs and "until" in attrs and attrs["until"] <= attrs["since"]:
            raise serializers.ValidationError({"until": "The period ends before it starts."})
        return attrs

    @staticmethod
    def _bound(typed: str, side: str) -> datetime:
        try:
            return getattr(period_of(typed), side)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from None


@extend_schema_field({"type": "array", "items": {"type": "string"}})
class Several(serializers.ListField):
    """Values that are given one by one or with commas between, in any letter case."""

    def __init__(self, help_text: str) -> None:
        child = serializers.CharField()
        super().__init__(child=child, required=False, help_text=help_text, max_length=MOST_VALUES)

    def to_internal_value(self, data: Any) -> list[str]:
        values = ",".join(super().to_internal_value(data)).lower().split(",")
        return sorted({value.strip() for value in values} - {""})


class RowFilter(PeriodFilter):
    game = Several("A game's id, or a link to it.")
    kind = Several("A kind of event, such as card_taken.")
    player = Several("A player's pseudonym.")

    def validate_game(self, values: list[str]) -> list[str]:
        return sorted({self._game(value) for value in values})

    def validate_kind(self, values: list[str]) -> list[str]:
        kinds = sorted({re.sub(r"[\s-]+", "_", value) for value in values})
        for kind in kinds:
            if kind not in KINDS:
                near = get_close_matches(kind[:40], KINDS, n=1)
                advice = f"Did you mean {near[0]}?" if near else f"Use {', '.join(sorted(KINDS))}."
                raise serializers.ValidationError(f"“{kind[:40]}” is not a kind of event. {advice}")
        return kinds

    def validate_player(self, values: list[str]) -> list[str]:
        for value in values:
            if not re.fullmatch(r"[0-9a-f]{16}", value):
                raise serializers.ValidationError(
                    f"“{value[:40]}” is not a pseudonym. Use the 16 characters in a player column."
                )
        return values

    @staticmethod
    def _game(value: str) -> str:
        if found := UUID.search(value):
            return str(serializers.UUIDField().to_internal_value(found[0]))
        raise serializers.ValidationError(f"“{value[:40]}” is not a game's id, or a link to one.")
