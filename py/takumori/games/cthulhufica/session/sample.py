"""The sample scenario and its NPCs' sheets, from `sample.toml`."""

from pathlib import Path

from takumori.base.records import record, replace
from takumori.base.text import Language
from takumori.content.files import read_in
from takumori.engine.book import ScenarioFile
from takumori.games.cthulhufica.session.scenario import Scenario
from takumori.games.cthulhufica.sheet.character import Burster, QuickEnemy


@record
class _SampleFile:
    scenario: Scenario
    hound: QuickEnemy
    keeper: Burster


def scenario_file(language: Language) -> ScenarioFile:
    file = read_in(language, Path(__file__).with_name("sample.toml"), _SampleFile)
    hounds = replace(file.hound.build(), id="sheet1", copies=2)
    return ScenarioFile(file.scenario, sheets=(hounds, file.keeper))
