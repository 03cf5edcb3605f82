from typing import get_args

from rest_framework import serializers as s

from ..api.serializers import HelpSerializer
from ..rules.options import MAX_PLAYERS, MIN_PLAYERS
from .rules.events import MAX_ROUND_MINUTES, MAX_ROUNDS
from .rules.state import Phase


class PartyOptionsSerializer(s.Serializer):
    table_size = s.IntegerField(required=False, min_value=MIN_PLAYERS, max_value=MAX_PLAYERS)
    round_minutes = s.IntegerField(required=False, min_value=1, max_value=MAX_ROUND_MINUTES)
    rounds = s.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=MAX_ROUNDS,
        help_text="The party ends after this many. With null, when the organiser says.",
    )
    nicknames = s.BooleanField(required=False, help_text="Show them in place of typed names.")
    locked = s.BooleanField(required=False, help_text="Nobody new can join.")
    few_look_alikes = s.BooleanField(required=False, help_text="As few as a table's size allows.")


class RoundSerializer(s.Serializer):
    round = s.IntegerField(
        required=False, min_value=1, help_text="With it, even a late repeat seats no later round."
    )


class PartyStandingSerializer(s.Serializer):
    member = s.IntegerField()
    name = s.CharField()
    rank = s.IntegerField()
    points = s.IntegerField()
    wins = s.IntegerField()
    cards_in_place = s.IntegerField()
    present = s.BooleanField()
    help = HelpSerializer(allow_null=True, help_text="From the next seating on.")
    most_help = HelpSerializer(allow_null=True, help_text="In any round, or the one to come.")


class PartyTableSerializer(s.Serializer):
    number = s.IntegerField()
    game = s.UUIDField()
    names = s.ListField(child=s.CharField())
    finished = s.BooleanField()


class RemovedMemberSerializer(s.Serializer):
    member = s.IntegerField()
    name = s.CharField()


class PartySerializer(s.Serializer):
    """Describes `Overview.view`."""

    id = s.UUIDField()
    code = s.CharField()
    seq = s.IntegerField(help_text="Of its last event.")
    phase = s.CharField(help_text=", ".join(get_args(Phase)))
    round = s.IntegerField(help_text="0 before the first.")
    options = PartyOptionsSerializer()
    members = s.IntegerField()
    organiser = s.BooleanField(help_text="Whether that is the caller.")
    you = PartyStandingSerializer(allow_null=True)
    removed = s.BooleanField()
    game = s.UUIDField(allow_null=True, help_text="The caller's table in this round.")
    playing = s.BooleanField(help_text="Whether that game is still going.")
    standings = PartyStandingSerializer(many=True)
    tables = PartyTableSerializer(many=True)
    removed_members = RemovedMemberSerializer(many=True, required=False)
