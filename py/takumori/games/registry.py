"""The one list of games. A game's code is imported only when a table of it is opened."""

from importlib import import_module
from types import ModuleType

from takumori.base.errors import Error
from takumori.base.text import Text

NAMES = {
    "cthulhufica": Text("神葬回天クトゥルフィカ", "Cthulhufica"),
    "coc6": Text("クトゥルフ神話TRPG（6版）", "Call of Cthulhu 6th"),
    "sengensho": Text("千幻抄", "Sengensho"),
    "howling": Text("ハウリングワールド", "Howling World"),
}

_UNKNOWN = Text(
    "「{game}」というゲームはありません（{known}）。", "There is no game “{game}”; choose from {known}."
)


def module_of(game_id: str, name: str) -> ModuleType:
    """One of the modules that every game has, such as `check` or `game`."""
    if game_id not in NAMES:
        raise Error(_UNKNOWN(game=str(game_id), known=tuple(NAMES)))
    return import_module(f"takumori.games.{game_id}.{name}")
