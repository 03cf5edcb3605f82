import pytest
from msgspec import Raw
from msgspec.structs import replace

from games.log.audit import verify
from games.log.codes import code_of, tidy
from games.log.records import DamagedLog, append
from games.rules import events as e
from tests.support.table import Table, card, sorted_deal


def first_bad(table, records):
    with pytest.raises(DamagedLog) as raised:
        verify(table.game, records)
    return raised.value.seq, raised.value.why


def forged(table, *events):
    """The table's records, and more that are chained rightly but never decided."""
    steps = list(table.steps)
    ticket = table.head.record.ticket + 1
    for event in events:
        steps.append(append(steps[-1], event, ticket))
    return [step.record for step in steps]


def test_changed_data_breaks_the_chain():
    table = Table().start().turn_up(0)
    records = forged(table)
    records[9] = replace(records[9], data=Raw(bytes(records[9].data).replace(b'e":0', b'e":1')))

    assert first_bad(table, records) == (10, "its hash does not match")


def test_a_missing_event_is_named():
    table = Table().start().turn_up(0)
    records = forged(table)
    del records[11]

    assert first_bad(table, records)[0] == 12


def test_a_move_that_the_rules_refuse_is_found_though_its_hash_is_right():
    table = Table().start()
    table.act(0, "pick_up", pile=0)
    theft = e.CardTaken(seat=0, id=9, card=card(6), slot=0)

    seq, why = first_bad(table, forged(table, theft))
    assert (seq, "discard_first" in why) == (table.state.seq + 1, True)


def test_a_false_call_cannot_be_upheld_automatically():
    table = Table(dealer=sorted_deal((card(0), card(1)))).start().turn_up(0)
    call = table.state.seq + 1
    records = forged(table, e.PilesCalled(seat=0, id=99), e.CallUpheld(0, call))

    assert first_bad(table, records)[0] == call + 1


def test_a_stacked_deal_is_found():
    table = Table()
    table.act(0, "ready")
    deal = replace(sorted_deal()([0, 1], False), centre=(card(0),) * 4)
    records = forged(table, e.PlayerReady(True, seat=1, id=1), deal)

    assert first_bad(table, records)[0] == table.state.seq + 2


def test_a_join_code_is_read_as_people_type_it():
    code = code_of(Table().game)

    assert tidy(f" {code[:3].lower()} - {code[3:]}\u00a0") == code
