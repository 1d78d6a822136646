"""A scenario file that arrives in the import box, outside its game's editor."""

from takumori.base.errors import Error
from takumori.base.text import Param, Text
from takumori.exchange.reading import Scenario
from takumori.games.commands import AnyCommand
from takumori.games.registry import module_of
from takumori.saves.scenario import read_scenario

_PACKAGES = {"coc6": "phase", "cthulhufica": "story"}
_NO_SCENARIOS = Text(
    "「{game}」には、シナリオのファイルがありません。", "There are no scenario files for “{game}”."
)


def scenario_command(file: Scenario) -> tuple[Param, AnyCommand]:
    """The scenario's title, and the command that loads it."""
    if file.game not in _PACKAGES:
        raise Error(_NO_SCENARIOS(game=file.game[:40]))
    package = _PACKAGES[file.game]
    scenario = read_scenario(file.text, file.game, module_of(file.game, f"{package}.scenario").Scenario)
    return scenario.name, module_of(file.game, f"{package}.flow").LoadScenario(scenario)
