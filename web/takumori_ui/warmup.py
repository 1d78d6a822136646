"""A dry run of some games' main screens and readers, so that a memory snapshot holds their codecs and patterns."""

from collections.abc import Iterable

from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.engine.rolling import RollLine
from takumori.scenario.loading import PutScenario
from takumori.table.table import Table
from takumori_ui.app import App
from takumori_ui.book.place import open_document
from takumori_ui.context import UI
from takumori_ui.memory import MemoryPlatform


def games_to_hold(played: str) -> tuple[list[str], list[str]]:
    """Those that are `played`, or all if none is, and the others."""
    games = [game_id for game_id in NAMES if game_id in played.split()] or [*NAMES]
    return games, [game_id for game_id in NAMES if game_id not in games]


def warm_up(games: Iterable[str]) -> None:
    platform = MemoryPlatform()
    for game_id in ("", *games):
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
        if game_id:
            _read_a_scenario(app, game_id)


def _read_a_scenario(app: App, game_id: str) -> None:
    """Compiling the reader and its Markdown library would take longer than reading any scenario."""
    from takumori.scenario_text.scenarios import from_text, template_of
    from takumori_ui.book.entrance import offer_scenario

    text = template_of(game_id, "ja")
    offer_scenario(UI(app.device, app.stage), text)
    app.render()
    app.device.orders.do(PutScenario.of(from_text(text, game_id).file))
    open_document(UI(app.device, app.stage))
    app.render()
