"""A table to try, set up from `sample.toml`."""

from pathlib import Path

from takumori.base.records import record, replace
from takumori.base.text import Language
from takumori.content.files import read_in
from takumori.effects.entries import checksum
from takumori.games.cthulhufica.session.model import Session
from takumori.games.cthulhufica.session.sample import scenario_file
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.state import State


@record
class _SampleFile:
    name: str
    party: tuple[Burster, ...]


def _as_read(sheet: Burster) -> Burster:
    """Each asset's clauses stand for all of its text."""
    assets = (replace(a, covered=(a.text,), reviewed=checksum(a.text)) if a.text else a for a in sheet.assets)
    return replace(sheet, assets=tuple(assets))


def sample(language: Language) -> tuple[str, State]:
    file = read_in(language, Path(__file__).with_name("sample.toml"), _SampleFile)
    story = scenario_file(language)
    hound, keeper = (replace(sheet, id="", origin=sheet.id, copies=1) for sheet in story.sheets)
    pack = (replace(hound, name=f"{hound.name} {letter}") for letter in "AB")
    state = State(
        enemy_list=(replace(hound, origin=""),), session=Session(story.mechanics), book_sheets=story.sheets
    )
    return file.name, state.enrol(*map(_as_read, file.party), *pack, keeper)
