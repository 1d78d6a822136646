"""`hidden_later.json` is a backup written by 0226a60, where enemies were added, used and only then hidden."""

from pathlib import Path

import pytest

from support.logs import OLD_GAMES
from takumori.dice.sources import RandomDice
from takumori.engine.roster import RemoveCharacter, SetHidden
from takumori.exchange.logs import log_text
from takumori.saves.backup import read_backup
from takumori.saves.codec import encode


@pytest.mark.parametrize("game_id", OLD_GAMES)
def test_an_old_log_names_an_enemy_only_while_it_is_in_sight(game_id):
    tables = read_backup(Path(__file__).with_name("hidden_later.json").read_bytes())
    (table,) = (each for each in tables if each.game.id == game_id)

    def told(table, viewer):
        entries = tuple(table.entries(viewer))
        return log_text(entries, "en", 0) + str(encode(entries))

    assert "Lurker" in told(table, "gm")
    for viewer in ("players", "pc1"):
        assert "Ann" in told(table, viewer)
        assert "Lurker" not in told(table, viewer)
        assert "Lurker" not in told(table.play(RemoveCharacter("npc1"), RandomDice(), 0), viewer)
        assert "wet" in told(table.play(SetHidden("npc1", False), RandomDice(), 0), viewer)
