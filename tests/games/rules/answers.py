import pytest

from games.rules.events import ActionRefused
from games.rules.refusals import Refused


def kinds(events):
    return [event.kind for event in events]


def refusal(events):
    """The code, if the only event is a refusal."""
    [event] = events
    assert isinstance(event, ActionRefused), event
    return event.code


def refusal_of(table, request):
    """The code, if the request is refused and nothing is logged."""
    seq = table.state.seq
    with pytest.raises(Refused) as raised:
        table.do(request)
    assert table.state.seq == seq
    return raised.value.code
