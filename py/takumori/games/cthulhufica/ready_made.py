"""PCs to pick and play, from `ready_made.toml`."""

from pathlib import Path

from takumori.base.records import record, replace
from takumori.base.text import Language
from takumori.content.files import read_in
from takumori.effects.entries import checksum
from takumori.games.cthulhufica.sheet.character import Burster


@record
class _File:
    party: tuple[Burster, ...]


def _as_read(sheet: Burster) -> Burster:
    """Each asset's clauses stand for all of its text."""
    assets = (replace(a, covered=(a.text,), reviewed=checksum(a.text)) if a.text else a for a in sheet.assets)
    return replace(sheet, assets=tuple(assets))


def ready_made(language: Language) -> tuple[Burster, ...]:
    return tuple(map(_as_read, read_in(language, Path(__file__).with_suffix(".toml"), _File).party))
