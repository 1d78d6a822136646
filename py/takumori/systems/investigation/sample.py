"""The sample scenario, which `sample.toml` holds."""

from pathlib import Path

from takumori.base.text import Language
from takumori.content.files import read_in
from takumori.systems.investigation.scenario import Scenario


def scenario(language: Language) -> Scenario:
    return read_in(language, Path(__file__).with_name("sample.toml"), Scenario)
