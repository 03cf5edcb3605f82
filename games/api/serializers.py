from collections.abc import Mapping
from typing import Any, get_args

from django.utils.functional import cached_property
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from ..accounts.models import pseudonym_of
from ..accounts.naming import seat_names_in
from ..log.models import Call, Event, Game, Seat
from ..log.result_hash import result_hash
from ..rules.events import DisputeRuled, GameVoided
from ..rules.options import HeadStart, Level, Verification
from . import rematches
from .score import running_score

LISTED_CALLS = 100
"""The rules allow any number of false calls, so a game can have tens of thousands."""


class Choice(s.ChoiceField):
    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(data.strip().lower() if isinstance(data, str) else data)


class OptionsSerializer(s.Serializer):
    variant = s.BooleanField(required=False, help_text="One more set: eight cards in the centre.")
    verification = Choice(get_args(Verification), required=False)
    public = s.BooleanField(required=False)
    idle_rule = s.BooleanField(required=False, help_text="Only a private table can switch it off.")
    few_look_alikes = s.BooleanField(required=False, help_text="As few as the table's size allows.")


class HelpSerializer(s.Serializer):
    head_start = s.IntegerField(
        default=0, min_value=0, max_value=max(get_args(HeadStart)), help_text="In sets."
    )
    sees_piles = s.BooleanField(default=False, help_text="Whether it sees its face-down piles.")


class BotSerializer(s.Serializer):
    level = Choice(get_args(Level), default="medium")


class SeatNumberSerializer(s.Serializer):
    seat = s.IntegerField()


class GameIdSerializer(s.Serializer):
    id = s.UUIDField()


class CodeSerializer(GameIdSerializer):
    party = s.BooleanField(required=False, help_text="Present if the id is a party's.")


class SeatSerializer(s.ModelSerializer):
    seat = s.IntegerField(source="number")
    name = s.SerializerMethodField()

    class Meta:
        model = Seat
        fields = (
            *("seat", "name", "bot", "script", "helped", "sets", "cards_in_place", "place", "won"),
            *("head_start", "sees_piles"),
        )

    def get_name(self, seat: Seat) -> str:
        return self.root.names[seat.number]  # type: ignore[attr-defined]


class CallSerializer(s.ModelSerializer):
    class Meta:
        model = Call
        fields = ("seq", "seat", "at", "outcome", "automatic", "rival", "margin_ms")


class RematchSerializer(s.Serializer):
    id = s.UUIDField()
    phase = s.CharField()
    seats = s.ListField(child=s.IntegerField(), help_text="Of this game: those who sit there.")


class RematchOfSerializer(s.Serializer):
    id = s.UUIDField()
    awaited = s.ListField(child=s.CharField(), help_text="Its players who have yet to join.")


class ScoreSerializer(s.Serializer):
    games = s.IntegerField(help_text="How many have counted, this one too once it is over.")
    wins = s.DictField(child=s.IntegerField(), help_text="By this game's seats, after any rulings.")


class GameSerializer(s.ModelSerializer):
    you = s.SerializerMethodField()
    source = s.SerializerMethodField(  # type: ignore[assignment]
        help_text="What it comes from. For its players alone."
    )
    seats = SeatSerializer(many=True)
    calls = s.SerializerMethodField(help_text=f"The latest {LISTED_CALLS}, oldest first.")
    call_count = s.IntegerField(source="calls.count", help_text="Listed or not.")
    final_hash = s.SerializerMethodField(help_text="Of the event that ended the game.")
    rematch = s.SerializerMethodField(help_text="While one is under way.")
    rematch_of = s.SerializerMethodField(help_text="For the players of that game.")
    score = s.SerializerMethodField(help_text="In a rematch, over the games that led to it.")
    result_hash = s.SerializerMethodField(help_text="Of the game and its result after any rulings.")

    class Meta:
        model = Game
        fields = (
            *("id", "code", "phase", "variant", "verification", "public", "idle_rule"),
            *(
                "among_strangers",
                "ruleset",
                "simulated",
                "origin",
                "source",
                "host",
                "you",
                "seats",
                "calls",
                "call_count",
            ),
            *("created_at", "ended_at"),
            *("winner", "original_winner", "ruling", "changed_by_ruling", "ending", "duration_ms"),
            *("result_seq", "last_seq", "final_hash", "result_hash", "rematch", "rematch_of"),
            *("few_look_alikes", "score"),
        )

    @cached_property
    def names(self) -> Mapping[int, str]:
        return seat_names_in(self.instance, self.context["request"].user)  # type: ignore[arg-type]

    @extend_schema_field(RematchSerializer(allow_null=True))
    def get_rematch(self, game: Game) -> Any:
        return rematches.following(game, self.context["request"])

    @extend_schema_field(ScoreSerializer(allow_null=True))
    def get_score(self, game: Game) -> Any:
        return running_score(game)

    @extend_schema_field(RematchOfSerializer(allow_null=True))
    def get_rematch_of(self, game: Game) -> Any:
        return rematches.preceding(game, self.context["request"].user)

    def get_source(self, game: Game) -> str | None:
        return None if self.get_you(game) is None else game.source

    def get_you(self, game: Game) -> int | None:
        you = pseudonym_of(self.context["request"].user) or ""
        return next((seat.number for seat in game.seats.all() if seat.player_id == you), None)

    @extend_schema_field(CallSerializer(many=True))
    def get_calls(self, game: Game) -> Any:
        latest = list(game.calls.order_by("-seq")[:LISTED_CALLS])
        return CallSerializer(latest[::-1], many=True).data

    def get_final_hash(self, game: Game) -> str | None:
        if game.result_seq is None:
            return None
        return bytes(Event.objects.get(game_id=game.id, seq=game.result_seq).hash).hex()

    def get_result_hash(self, game: Game) -> str | None:
        final_hash = self.get_final_hash(game)
        if final_hash is None:
            return None
        since_the_end = Event.objects.filter(
            game_id=game.id, seq__range=(game.result_seq, game.last_seq)
        )
        rulings = since_the_end.filter(kind__in=[DisputeRuled.kind, GameVoided.kind]).count()
        return result_hash(final_hash, rulings, game.ruling, game.winner)


class OpenTableSerializer(s.ModelSerializer):
    host_name = s.CharField(allow_null=True, help_text="A nickname.")

    class Meta:
        model = Game
        fields = ("id", "code", "players", "variant", "verification", "host_name", "created_at")


class OpenTablesSerializer(s.Serializer):
    results = OpenTableSerializer(many=True)


class EventSerializer(s.Serializer):
    seq = s.IntegerField()
    kind = s.CharField()
    seat = s.IntegerField(allow_null=True)
    at = s.DateTimeField()
    ticket = s.IntegerField()
    version = s.IntegerField()
    hash = s.CharField(allow_blank=True, help_text="Empty in a sealed lobby.")
    data = s.JSONField()  # type: ignore[assignment]


class EventPageSerializer(s.Serializer):
    results = EventSerializer(many=True)
    next = s.URLField(allow_null=True)


class PagingSerializer(s.Serializer):
    after = s.IntegerField(min_value=0, max_value=2**31 - 1, default=0, help_text="A `seq`.")
    limit = s.IntegerField(min_value=1, max_value=5000, default=1000)
