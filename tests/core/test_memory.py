"""A long evening must not keep what earlier frames were drawn with."""

import gc

import pytest

from support.tapper import Tapper
from takumori.engine.registry import NAMES
from takumori_ui.context import UI


@pytest.mark.parametrize("game_id", NAMES)
def test_old_frames_are_let_go(game_id):
    tapper = Tapper.sample(game_id, "#/roll")
    for count in range(60):
        tapper.fill("command", f"2D6+{count}").tap("roll")
    gc.collect()
    assert sum(type(each) is UI and each.stage is tapper.app.stage for each in gc.get_objects()) < 30
