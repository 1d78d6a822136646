"""A control that would be refused says so before it is tapped."""

import pytest

from support import crowds
from support.tapper import Tapper
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES


def refused_though_offered(start):
    """The names of such controls, trying the first of each kind in each box."""
    tried, names = set(), []
    for at, control in enumerate(start().controls()):
        box = control.parent.parent.parent if control.parent.tag == "td" else control.parent
        kind = (id(box), control.attributes.get("class"))
        if "aria-disabled" in control.attributes or "href" in control.attributes or kind in tried:
            continue
        tried.add(kind)
        tapper = start()
        notice = tapper.press(tapper.controls()[at]).device.feedback.notice
        if notice and notice.fault:
            names.append(control.name)
    assert tried
    return names


@pytest.mark.parametrize("viewer", [None, "pc2"])
@pytest.mark.parametrize("game_id", NAMES)
def test_before_play_and_in_a_fight(game_id, viewer):
    sample, fight = load_game(game_id).sample("ja")[1], crowds.fight(game_id)
    assert refused_though_offered(lambda: Tapper(sample, "#/session", viewer=viewer)) == []
    assert refused_though_offered(lambda: Tapper(fight, "#/combat", viewer=viewer)) == []


def test_the_grid_of_secrets_opens_when_play_begins():
    def cells(tapper):
        return [each for each in tapper.tap("秘密").controls() if each.parent.tag == "td"]

    tapper = Tapper.sample("cthulhufica", "#/session")
    assert cells(tapper) == []
    assert "セッションを始めてから" in tapper.text
    assert cells(tapper.tap("進行").tap("next")) != []
