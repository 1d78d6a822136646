"""What cannot be used does not look as if it can."""

import pytest

from support import crowds
from support.tapper import Tapper
from takumori.engine.commands import Command
from takumori.engine.registry import NAMES
from takumori_ui.context import UI


@pytest.fixture
def refused(monkeypatch):
    """The commands that were bound to a live control, although the rules refuse them."""
    found, bind = [], UI.tap

    def tap(ui, action):
        if isinstance(action, Command) and (ui.refusal(action) or not ui.allows(action)):
            found.append(action)
        return bind(ui, action)

    monkeypatch.setattr(UI, "tap", tap)
    return found


@pytest.mark.parametrize("game_id", NAMES)
def test_no_live_control_holds_a_refused_command(refused, game_id):
    for state in (crowds.crowd(game_id), crowds.fight(game_id)):
        for viewer in (None, "pc2"):
            tapper = Tapper(state, viewer=viewer)
            for route in ("#/characters/pc1", "#/combat", "#/session"):
                tapper.go(route)
    assert refused == []


def test_the_grid_of_secrets_has_no_live_cell_before_play():
    def cells(state):
        return [each for each in Tapper(state, "#/session").tap("秘密").controls() if each.parent.tag == "td"]

    assert cells(crowds.quests())
    assert not cells(crowds.crowd("cthulhufica"))


def test_a_paused_table_is_offered_no_dice():
    tapper = Tapper(crowds.quests()).tap("ギブアップ").go("#/roll")
    assert "中断しています" in tapper.text
    assert "振る" not in tapper.text
    assert "振る" in tapper.tap("セッションへ").tap("再開する").go("#/roll").text
