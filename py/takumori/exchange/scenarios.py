"""A scenario file that arrives in the import box, outside its game's editor."""

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.engine.book import ScenarioFile
from takumori.engine.registry import NAMES
from takumori.exchange.reading import ScenarioArrival
from takumori.saves.scenario import read_scenario

_NO_SCENARIOS = Text(
    "「{game}」には、シナリオのファイルがありません。", "There are no scenario files for “{game}”."
)


def scenario_in(file: ScenarioArrival) -> ScenarioFile:
    if file.game not in NAMES:
        raise Error(_NO_SCENARIOS(game=file.game[:40]))
    return read_scenario(file.text, file.game)
