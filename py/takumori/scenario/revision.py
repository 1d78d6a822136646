"""How a scenario differs from the one on the table."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any, NamedTuple

from takumori.engine.book import ScenarioFile


class Revision(NamedTuple):
    """Parts that have an id and a title."""

    kept: list[Any]
    gone: list[Any]
    added: list[Any]


def parts_of(value: object) -> Iterator[Any]:
    if is_dataclass(value):
        if hasattr(value, "id") and hasattr(value, "title"):
            yield value
        if hasattr(value, "side"):  # A sheet is one part, whatever it holds.
            return
        value = tuple(vars(value).values())
    for each in value if type(value) is tuple else ():
        if each and type(each) is not str:
            yield from parts_of(each)


def compare(old: ScenarioFile, new: ScenarioFile, *, by_id: bool) -> Revision:
    """Ids tell only in a text that was read against `old`. Otherwise names do."""

    def mark(part: Any) -> tuple[type, str]:
        return type(part), part.id if by_id else getattr(part, "name", "")

    before, after = [*parts_of(old)], [*parts_of(new)]
    had, has = {*map(mark, before)}, {*map(mark, after)}
    return Revision(
        [part for part in before if mark(part) in has],
        [part for part in before if mark(part) not in has],
        [part for part in after if mark(part) not in had],
    )


def is_revision(old: ScenarioFile, new: ScenarioFile) -> bool:
    """Any two scenarios share a heading or two, such as 導入, so most of the parts must stay."""
    if old.name and old.name == new.name:
        return True
    kept, gone, added = compare(old, new, by_id=False)
    return len(kept) > max(len(gone), len(added))
