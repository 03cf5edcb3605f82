import pytest

from games.log.audit import verify
from games.rules.timing import DAY
from games.simulation.series import Series
from games.simulation.stories import play_story

NOW = 1_800_000_012_345


@pytest.mark.parametrize("players", [2, 5, 8])
def test_each_story_comes_about_and_obeys_the_rules(players):
    stood, photo, rejected, fair = stories = [
        play_story(Series(1, players, NOW), n) for n in range(4)
    ]

    assert stood.call.mixed and stood.call.outcome == "upheld"
    assert stood.seat != stood.match.state.winner
    assert photo.call.outcome == "too_late" and photo.call.margin_ms <= 250
    assert photo.seat == photo.call.seat
    assert rejected.call.mixed and rejected.call.outcome == "rejected"
    assert not fair.call.mixed and fair.call.outcome == "upheld"
    for story in stories:
        story.open("digest")
        match = story.match
        state = verify(match.head.game, [step.record for step in match.steps]).state
        [dispute] = state.disputes
        assert state.disputes.case_of(dispute.id).status == "open"
        assert NOW - 3 * DAY < dispute.at < NOW
