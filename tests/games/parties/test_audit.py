import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from games.parties import audit, standings
from games.parties.models import Party, PartyEvent
from tests.games.parties.guests import party_around
from tests.support.disputes import false_win, stored


def damage_after(statement):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"ALTER TABLE parties_event DISABLE TRIGGER append_only; {statement}")
    [damage] = audit.verify_all()[1]
    return str(damage)


def test_the_log_is_append_only_and_rebuild_and_verify_cover_it(empty_database):
    head = party_around(stored(false_win(3)))
    with pytest.raises(IntegrityError, match="parties_event is append-only"):
        PartyEvent.objects.all().delete()

    Party.objects.all().delete()
    call_command("rebuild")
    assert Party.objects.get().members.count() == 3
    assert [total.points for total in standings.totals(head).values()] == [100, 25, 25]
    assert audit.verify_all() == (1, [])

    assert "event 6: it is missing" in damage_after("DELETE FROM parties_event WHERE seq = 6")
    forged = """UPDATE parties_event SET data = '{"by": "0"}' WHERE seq = 2"""
    assert "event 2: its hash does not match" in damage_after(forged)
    with pytest.raises(CommandError, match="Damaged parties: 1"):
        call_command("verify")
