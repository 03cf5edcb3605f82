"""Motion and sound, and doing without them."""

import pytest
from playwright.sync_api import expect

from tests.browser.sitting import Person, sit, table_for
from tests.support.table import card

COUNT_EFFECTS = """
    window.effects = { motions: 0, notes: 0 };
    for (const [type, method, effect] of [
        [Element, "animate", "motions"],
        [OscillatorNode, "start", "notes"],
    ]) {
        const real = type.prototype[method];
        type.prototype[method] = function (...given) {
            effects[effect] += 1;
            return real.apply(this, given);
        };
    }
    for (const event of ["animationstart", "transitionstart"]) {
        addEventListener(event, () => (effects.motions += 1), true);
    }
"""


@pytest.mark.parametrize("calm", [False, True])
def test_cards_move_and_sound_unless_the_player_prefers_calm(server, open_page, calm):
    page = open_page(reduced_motion="reduce" if calm else "no-preference")
    page.add_init_script(COUNT_EFFECTS)
    ada = Person(page).become_guest(server, "Ada")
    table = table_for([ada], players=2)
    sit(server, table, ada)
    if calm:
        ada.press(ada.button("Mute sound"))
        ada.open(server, table.game)

    ada.swap(0, card(0), card(12))
    ada.turn_up([1])
    ada.call()
    expect(ada.notice).to_have_attribute("data-tone", "bad")
    effects = page.evaluate("effects")
    assert (effects["motions"] == 0, effects["notes"] == 0) == (calm, calm)
