"""A player's seat at a full table: where a summons leads, and what its buttons do."""

import pytest

from support import crowds


@pytest.mark.parametrize(
    ("moment", "other_tab", "board"),
    [(crowds.phase, "事件簿", 'class="leads"'), (crowds.quests, "自分の情報", "quest-board")],
)
def test_a_summons_opens_the_board_and_is_no_button_there(moment, other_tab, board):
    _, _, seat = crowds.phones(moment(), "#/session", "pc2")
    assert board not in seat.tap(other_tab).html
    assert board in seat.tap("summons").html
    assert seat.find("summons") not in seat.controls()


def test_a_seat_tells_the_default_weapons_apart():
    party, gm, seat = crowds.phones(crowds.fight("coc6"), "#/combat", "pc1")
    assert seat.find("キック").name == gm.find("キック").name == "キック 1D6 65%"
    seat.tap("キック").tap("渇いた野犬")
    party.wait()
    assert "キック" in gm.go("#/log").text
