"""A parent, a child with help and a spectator, from one game to its rematch."""

from playwright.sync_api import expect

from .sitting import Person, sit, state_of, table_for


def test_a_family_keeps_score_and_helps_its_youngest(server, open_page):
    parent = Person(open_page()).become_guest(server, "Mum")
    child = Person(open_page(phone=True), by="touch").become_guest(server, "Kit")
    spectator = Person(open_page())
    first = table_for([parent, child]).turn_up(0)
    sit(server, first, parent, child, spectator)
    parent.call()
    parent.press(parent.button("Rematch"))
    child.press(child.button("Join the rematch"))
    expect(spectator.page.locator("#lobby-seats li").first).to_contain_text("1 win")
    game = spectator.page.url.split("/")[-2]
    assert state_of(game).rematch_of == first.game

    child.press(child.button("I’m ready"))
    parent.press(parent.button("Help for Kit"))
    parent.page.get_by_label("2 sets").check()
    parent.page.get_by_label("Sees own piles").check()
    parent.press(parent.button("Save"))
    expect(child.page.locator("#lobby-news")).to_contain_text("get ready again")
    expect(spectator.page.locator("#lobby-seats")).to_contain_text("Head start: 2 sets")
    child.press(child.button("I’m ready"))
    parent.press(parent.button("Start with 2 players"))

    expect(child.piles.locator("[data-card]")).to_have_count(24)
    expect(child.page.locator(".board-piles .is-up")).to_have_count(2)
    for other in (parent, spectator):
        expect(other.page.locator('[data-seat="1"] .pile [data-card]')).to_have_count(8)
    state = state_of(game)
    wanted = state.centre[0]
    child.swap(3, state.seat(1).piles[3][0], wanted)
    child.pick_up(4)
    expect(child.piles.nth(3).locator(f'[data-card="{wanted}"]')).to_be_visible()
