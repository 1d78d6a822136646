"""A dry run of every game's main screens, so that a memory snapshot holds their codecs and patterns."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from takumori.games.game import load_game
from takumori.games.registry import NAMES
from takumori.games.rolling import RollLine
from takumori.table.table import Table
from takumori_ui.memory import MemoryPlatform
from takumori_ui.platform import Platform

if TYPE_CHECKING:
    from takumori_ui.app import App


def rehearse(start: Callable[[Platform], "App"]) -> None:
    platform = MemoryPlatform()
    for game_id in ("", *NAMES):
        app = start(platform)
        if game_id:
            game = load_game(game_id)
            name, state = game.sample("ja")
            app.sitting.adopt(Table("", name, game, state))
            for command in game.legal(state)[:1]:
                app.sitting.do(command)
        app.sitting.do(RollLine("2D6+1>=7"))
        app.render()

        # A start reads what was saved.
        app = start(platform)
        for route in ("roll", "characters", "characters/pc1", "combat", "session", "forecast"):
            app.navigate(f"#/{route}")
            app.render()
