from games.live.outages import WAIT_MS, WAIT_UNATTENDED_MS, Outages, Stall
from games.rules.commands import NoteOutage
from games.rules.state import Seat, State

HERE = Seat(0, "ada", socket="healthy.1")
CUT_OFF = Seat(1, "bo", socket="silent.1")
STRANDED = Seat(1, "bo", stranded_at=1000)


def game(*seats):
    return State(seq=9, at=1000, seats=seats)


def test_overlapping_outages_count_once_and_only_after_the_last_event():
    outages = Outages()
    outages.update(9000, [(0, 3000), (2000, 4000), (7000, 9000)], {})
    assert outages.notice(game(HERE), 9000) == NoteOutage(4000, 9000)


def test_a_silent_worker_holds_only_its_own_players_games():
    outages = Outages()
    outages.update(5000, [], {"silent": 2000})
    assert outages.is_held(game(HERE, CUT_OFF), 5000)
    assert not outages.is_held(game(HERE), 5000)

    outages.update(6000, [], {})
    assert not outages.is_held(game(HERE, CUT_OFF), 6000)
    assert outages.notice(game(HERE, CUT_OFF), 7000) == NoteOutage(2000, 6000)
    assert outages.notice(game(HERE), 7000) is None


def test_the_wait_for_a_stranded_player_is_shorter_when_somebody_is_waiting():
    outages, later = Outages(), 2000 + WAIT_MS
    assert not outages.is_held(game(HERE, STRANDED), later)
    assert outages.notice(game(HERE, STRANDED), later) == NoteOutage(1000, 1000 + WAIT_MS)
    assert outages.is_held(game(STRANDED), later)
    assert not outages.is_held(game(STRANDED), 2000 + WAIT_UNATTENDED_MS)


def test_one_long_failure_is_no_stall_but_a_second_is():
    stall = Stall()
    stall.add_failure(10_000, 13_000)
    assert stall.since() is None
    stall.add_failure(13_200, 13_300)
    assert stall.since() == 10_000
    stall.mark_reported()
    assert stall.since() is None
