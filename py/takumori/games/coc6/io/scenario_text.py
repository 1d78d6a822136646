"""A scenario's text, in the 6th edition's words."""

from pathlib import Path

from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.state import State
from takumori.systems.percentile.scenario_text.stat_block import vocabulary_for

VOCABULARY = vocabulary_for(State(), Investigator(side="enemy"), Path(__file__).with_name("template.toml"))
