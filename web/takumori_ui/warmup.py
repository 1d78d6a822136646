"""A dry run of every game's main screens, so that a memory snapshot holds their codecs and patterns."""

from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.engine.rolling import RollLine
from takumori.table.table import Table
from takumori_ui.app import App
from takumori_ui.memory import MemoryPlatform


def warm_up() -> None:
    platform = MemoryPlatform()
    for game_id in ("", *NAMES):
        app = App(platform)
        if game_id:
            game = load_game(game_id)
            name, state = game.sample("ja")
            app.device.tables.adopt(Table("", name, game, state))
            for command in game.legal(state)[:1]:
                app.device.orders.do(command)
        app.device.orders.do(RollLine("2D6+1>=7"))
        app.render()

        # A start reads what was saved.
        app = App(platform)
        for route in ("roll", "characters", "characters/pc1", "combat", "session", "forecast"):
            app.navigate(f"#/{route}")
            app.render()
