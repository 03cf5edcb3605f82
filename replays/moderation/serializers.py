"""What the API takes and gives. The pages' filters are checked here too."""

from typing import Any, get_args

from django.utils.translation import gettext_lazy
from rest_framework import serializers as s

from games.api.serializers import Choice
from games.rules.events import Decision
from games.rules.options import MAX_PLAYERS

from . import audit, queue

MAX_REASON = 2000

DECISIONS = get_args(Decision)
CASE_STATUSES = ("open", "ruled", "appealed", "final")
REASON_STATES = ("intact", "erased", "altered", "private")


class ReasonField(s.CharField):
    """`CharField` itself trims, and refuses NUL and lone surrogates."""

    default_error_messages = {
        "blank": gettext_lazy("Give a reason."),
        "max_length": gettext_lazy("A reason can have {max_length} characters at most."),
    }

    def __init__(self) -> None:
        super().__init__(max_length=MAX_REASON)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data.replace("\r\n", "\n").replace("\r", "\n"))


class ReasonSerializer(s.Serializer):
    reason = ReasonField()


class NewDisputeSerializer(ReasonSerializer):
    call = s.IntegerField(min_value=1, max_value=2**31 - 1, help_text="The call's `seq`.")


class NewRulingSerializer(ReasonSerializer):
    decision = Choice(DECISIONS)
    winner = s.IntegerField(
        min_value=0,
        max_value=MAX_PLAYERS - 1,
        required=False,
        allow_null=True,
        help_text="A seat. It goes with `award` alone.",
    )
    status = s.ChoiceField(
        CASE_STATUSES,
        required=False,
        help_text="As you read it. With `open`, your ruling will not be taken for an appeal's.",
    )
    revision = s.IntegerField(
        min_value=0,
        max_value=2**31 - 1,
        required=False,
        help_text="As you read it. 409 `case_changed` after a newer dispute, ruling or appeal.",
    )


class QueueFilterSerializer(s.Serializer):
    status = s.ChoiceField(list(queue.STATUSES), default="waiting", help_text="For moderators.")
    outcome = s.ChoiceField(list(queue.OUTCOMES), default=None, help_text="Of the disputed call.")
    simulated = s.BooleanField(default=None, allow_null=True)
    own = s.BooleanField(default=False, help_text="A moderator's own disputes, as a player.")


class AuditFilterSerializer(s.Serializer):
    kind = s.ChoiceField(list(audit.KINDS), default=None)
    moderator = s.CharField(default=None, max_length=16, help_text="A pseudonym.")
    player = s.CharField(default=None, max_length=16, help_text="A pseudonym.")


class MoveFilterSerializer(s.Serializer):
    seat = s.IntegerField(default=None, min_value=0, max_value=MAX_PLAYERS - 1)
    only = s.ChoiceField(["takes", "flagged", "absences"], default=None)


class PlayerSearchSerializer(s.Serializer):
    q = s.CharField(default="", max_length=150)


class WithReason(s.Serializer):
    reason = s.CharField(source="reason.text", allow_null=True, help_text="Null unless intact.")
    reason_state = s.ChoiceField(
        REASON_STATES,
        source="reason.state",
        allow_null=True,
        help_text="`erased` with its author's account, `altered` since it was logged, or "
        "`private` to its author and the moderators.",
    )


class AppealSerializer(WithReason):
    seat = s.IntegerField()
    name = s.CharField()
    at = s.DateTimeField()


class RulingSerializer(WithReason):
    at = s.DateTimeField()
    decision = s.ChoiceField(DECISIONS)
    winner = s.IntegerField(allow_null=True)
    moderator = s.CharField(allow_null=True, help_text="A name, for moderators alone.")


class ClaimSerializer(s.Serializer):
    moderator = s.CharField()
    until = s.DateTimeField()
    yours = s.BooleanField()
    expired = s.BooleanField()


class DisputeFacts(WithReason):
    id = s.UUIDField()
    game = s.UUIDField()
    status = s.ChoiceField(CASE_STATUSES)
    simulated = s.BooleanField()
    call = s.IntegerField(help_text="The disputed call's `seq`.")
    seat = s.IntegerField(help_text="Who disputes it.")
    name = s.CharField()
    opened_at = s.DateTimeField()


class DisputeSerializer(DisputeFacts):
    case = s.UUIDField(help_text="Its case's first dispute. They share the fields that follow.")
    revision = s.IntegerField(help_text="The `seq` of the game's latest dispute, ruling or appeal.")
    rulings = RulingSerializer(many=True, help_text="A second one is the appeal's.")
    appeal = AppealSerializer(allow_null=True)
    appeal_until = s.DateTimeField(allow_null=True, help_text="Set while you may appeal.")
    claim = ClaimSerializer(allow_null=True, help_text="For moderators alone.")
    original_winner = s.IntegerField(allow_null=True)
    winner = s.IntegerField(allow_null=True, help_text="The game's, after all its rulings.")


class DisputeEntrySerializer(DisputeFacts):
    caller = s.CharField()
    other_disputes = s.IntegerField(help_text="How many more its case has.")
    outcome = s.CharField(help_text="Of the call: `upheld`, `rejected` or `too_late`.")
    decision = s.ChoiceField(DECISIONS, allow_null=True, help_text="Of the latest ruling.")
    claimed_by = s.CharField(allow_null=True, help_text="A name, for moderators alone.")
    claimed_until = s.DateTimeField(allow_null=True)


class Page(s.Serializer):
    count = s.IntegerField()
    next = s.URLField(allow_null=True)
    previous = s.URLField(allow_null=True)


class GameDisputesSerializer(Page):
    results = DisputeSerializer(many=True)


class DisputePageSerializer(Page):
    counts = s.DictField(child=s.IntegerField(), required=False, help_text="The queue, by status.")
    results = DisputeEntrySerializer(many=True)


class ActSerializer(WithReason):
    at = s.DateTimeField()
    kind = s.CharField(help_text=", ".join(audit.KINDS))
    moderator = s.CharField(help_text="A pseudonym, as is `player`.")
    moderator_name = s.CharField()
    game = s.UUIDField(allow_null=True)
    players = s.ListField(child=s.CharField(), help_text="The names at that game's table.")
    dispute = s.UUIDField(allow_null=True)
    decision = s.ChoiceField(DECISIONS, allow_null=True)
    winner = s.IntegerField(allow_null=True)
    player = s.CharField(allow_null=True)
    player_name = s.CharField(allow_null=True)
    old_name = s.CharField(allow_null=True)
    outcome = s.CharField(allow_null=True, help_text="Of the reports that it closed.")


class AuditPageSerializer(Page):
    results = ActSerializer(many=True)


class StandingSerializer(s.Serializer):
    pseudonym = s.CharField()
    name = s.CharField()
    is_active = s.BooleanField(help_text="False while suspended.")


def checked(form: type[s.Serializer], data: Any) -> dict[str, Any]:
    serializer = form(data=data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
