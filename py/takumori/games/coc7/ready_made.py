"""PCs to pick and play, from `ready_made.toml`."""

from pathlib import Path

from takumori.base.records import record
from takumori.base.text import Language
from takumori.content.files import read_in
from takumori.games.coc7.sheet.character import Investigator


@record
class _File:
    party: tuple[Investigator, ...]


def ready_made(language: Language) -> tuple[Investigator, ...]:
    return read_in(language, Path(__file__).with_suffix(".toml"), _File).party
