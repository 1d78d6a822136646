from pathlib import Path

import pytest

import takumori.games
import takumori_ui.games
from takumori.base.text import Text
from takumori.engine.registry import NAMES, table_notation

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def pebbles(monkeypatch):
    """All that a new game takes: a folder of rules, a folder of screens, and a line in the registry."""
    for package, folder in ((takumori.games, "rules"), (takumori_ui.games, "screens")):
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(HERE / folder)])
    monkeypatch.setitem(NAMES, "pebbles", Text("小石投げ", "Pebbles"))
    table_notation.cache_clear()
    yield
    table_notation.cache_clear()
