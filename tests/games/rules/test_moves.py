import pytest
from msgspec.structs import replace

from games.rules.rulesets import CURRENT
from tests.support.table import Table, card, sorted_deal

from .answers import kinds, refusal


def discard(table, seat, pile=0):
    table.act(seat, "pick_up", pile=pile)
    return table.act(seat, "discard", card=table.state.seat(seat).hand[0])


def test_a_player_sees_the_held_pile_and_others_only_which_it_is(table):
    table.act(0, "pick_up", pile=2)

    assert table.view(0)["hand"] == [card(2, colour) for colour in range(4)]
    assert table.view(1)["seats"]["0"]["holding"] == 2
    assert "hand" not in table.view(1)


def test_one_pile_is_held_at_a_time(table):
    table.act(0, "pick_up", pile=0)

    assert refusal(table.act(0, "pick_up", pile=1)) == "already_holding"
    assert kinds(table.act(0, "put_down") + table.act(0, "pick_up", pile=1)) == [
        "pile_put_down",
        "pile_picked_up",
    ]


def test_an_exchange_is_a_discard_and_then_a_take(table):
    table.swap(0, pile=0, discard=card(0, 1), take=card(12, 3))

    assert table.state.seat(0).piles[0] == (card(0, 0), card(12, 3), card(0, 2), card(0, 3))
    assert table.state.centre == (card(12, 0), card(12, 1), card(12, 2), None, card(0, 1))


def test_a_take_needs_a_discard_first(table):
    table.act(0, "pick_up", pile=0)

    assert refusal(table.act(0, "take", card=card(12))) == "discard_first"


@pytest.mark.parametrize(
    ("action", "fields"), [("discard", {"card": card(0, 1)}), ("put_down", {}), ("turn_up", {})]
)
def test_a_pile_of_three_must_take_next(table, action, fields):
    discard(table, 0)

    assert refusal(table.act(0, action, **fields)) == "take_first"


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("discard", {"card": card(0)}),
        ("take", {"card": card(12)}),
        ("put_down", {}),
        ("turn_up", {}),
    ],
)
def test_an_empty_hand_does_nothing_with_cards(table, action, fields):
    assert refusal(table.act(0, action, **fields)) == "not_holding"


def test_a_card_leaves_only_the_held_pile(table):
    table.act(0, "pick_up", pile=0)

    assert refusal(table.act(0, "discard", card=card(1))) == "not_in_hand"


@pytest.mark.parametrize("elsewhere", [card(1), card(6), card(40)])
def test_a_card_is_taken_only_from_the_centre_and_a_refusal_gives_nothing_away(table, elsewhere):
    discard(table, 0)

    [refused] = table.act(0, "take", card=elsewhere)
    assert (refused.code, refused.rival, refused.margin_ms) == ("card_gone", None, None)


def test_a_made_up_card_is_refused_and_kept_out_of_the_log(table):
    [refused] = table.act(0, "take", card="my-name-is:ada")

    assert (refused.code, refused.card) == ("no_such_card", None)


def test_ones_own_discard_can_be_taken_back(table):
    discard(table, 0)

    [taken] = table.act(0, "take", card=card(0))
    assert (taken.kind, taken.reaction_ms) == ("card_taken", None)


def test_the_first_take_wins_and_the_second_learns_the_margin(table):
    discard(table, 0)
    discard(table, 1)
    table.wait(400)
    [won] = table.act(1, "take", card=card(12))
    table.wait(37)

    [lost] = table.act(0, "take", card=card(12))
    assert won.reaction_ms == 400
    assert (lost.code, lost.rival, lost.margin_ms) == ("card_gone", 1, 37)


def test_a_take_long_after_is_no_race(table):
    discard(table, 0)
    table.swap(1, 0, card(6), card(12))
    table.wait(CURRENT.photo_finish + 1)

    assert table.act(0, "take", card=card(12))[0].rival is None


def test_a_discard_does_not_land_where_a_card_has_just_gone(table):
    table.swap(0, 0, card(0), card(12, 1))

    assert discard(table, 1)[0].slot != 1


def test_eight_players_in_the_variant_can_all_discard_at_once():
    table = Table(8, variant=True).start()
    table.swap(0, 1, card(1), card(48))
    for seat in range(8):
        discard(table, seat)

    assert len(table.state.centre) == len(set(table.state.centre) - {None}) == 16


def test_a_pile_is_turned_up_for_all_to_see_whether_it_matches_or_not():
    table = Table(dealer=sorted_deal((card(0), card(12)))).start().turn_up(0, [0])

    assert table.view(None)["seats"]["0"]["piles"][0] == list(table.state.seat(0).piles[0])
    assert table.state.seat(0).sets == 0


def test_a_face_up_pile_is_hidden_again_when_picked_up(table):
    table.turn_up(0, [3]).act(0, "pick_up", pile=3)
    table.act(0, "put_down")

    assert table.view(0)["seats"]["0"]["piles"] == [None] * 6


def test_rearranging_moves_piles_with_their_faces(table):
    table.turn_up(0, [5]).act(0, "rearrange", order=[5, 0, 1, 2, 3, 4])

    assert [pile[0] for pile in table.state.seat(0).piles] == [card(n) for n in (5, 0, 1, 2, 3, 4)]
    assert table.state.seat(0).face_up == (True, False, False, False, False, False)


def test_rearranging_needs_an_empty_hand_and_every_pile_once(table):
    assert refusal(table.act(0, "rearrange", order=[0, 0, 1, 2, 3, 4])) == "bad_order"
    table.act(0, "pick_up", pile=0)
    assert refusal(table.act(0, "rearrange", order=[5, 0, 1, 2, 3, 4])) == "already_holding"


def test_a_repeat_changes_nothing(table):
    play = table.play(0, "pick_up", pile=0)
    table.do(play)

    assert table.do(play) == []


def test_an_action_waits_for_the_one_before_it(table):
    first = table.play(0, "pick_up", pile=0)
    put_down = replace(table.play(0, "put_down").action, id=first.action.id + 1)
    second = replace(first, after=first.action.id, action=put_down)

    assert table.do(second) == []
    assert kinds(table.do(first) + table.do(second)) == ["pile_picked_up", "pile_put_down"]


def test_an_older_sockets_actions_are_void(table):
    play = table.play(0, "pick_up", pile=0)
    table.connect(0)

    assert table.do(play) == []
