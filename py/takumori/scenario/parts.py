"""Finding the parts of a scenario, and the links between them."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from takumori.base.fields import PartId
from takumori.base.records import Found, per_record, records_in, replace, walk
from takumori.engine.book import SHEET_PREFIX, Chapter, ScenarioFile, ScenarioPart
from takumori.engine.character import Character

Part: TypeAlias = ScenarioPart | Character
"""An NPC's sheet is one part, whatever it holds."""

Address: TypeAlias = tuple[PartId, ...]
"""A part after those that hold it. An id alone will not do: a copied phase has the same items as its original."""


def _parts_around(found: Found) -> list[Part]:
    return [each for each in (*found.owners, found.value) if isinstance(each, Part)]


def address_of(found: Found) -> Address:
    """Of the part that it is, or else that it stands in."""
    return tuple(
        PartId(SHEET_PREFIX if isinstance(part, Character) else part.id_prefix, part.id)
        for part in _parts_around(found)
    )


def with_chapters(file: ScenarioFile, chapters: tuple[Chapter, ...]) -> ScenarioFile:
    """A long document is most of a file, and holds no other part, so walks go faster without it."""
    return replace(file, book=replace(file.book, chapters=chapters))


@per_record
def parts_in(file: ScenarioFile) -> Mapping[Address, Part]:
    """The chapters, and then the rest in their written order, each before those that it holds."""
    rest = (found for found in walk(with_chapters(file, ()), strings=False) if isinstance(found.value, Part))
    parts: dict[Address, Part] = {(PartId(each.id_prefix, each.id),): each for each in file.book.chapters}
    return parts | {address_of(found): found.value for found in rest}


def part_ids(root: object) -> Iterator[str]:
    """For a table to reserve, or a new part could take the id of a deleted one, and with it its progress."""
    return (each.id for each in records_in(root) if isinstance(each, Part))


def links_to(kind: str, part: Part) -> Iterator[tuple[Part, str]]:
    """Each id of this kind that is named within a part, after the nearest part around the link."""
    for inner, target in _links_in(part):
        if target.kind == kind:
            yield part if inner is None else inner, target.id


@per_record
def _links_in(part: Part) -> list[tuple[Part | None, PartId]]:
    """None stands for the part itself, which its own cache would keep alive."""
    links = [(_parts_around(found)[-1], target) for found in walk(part) if (target := found.target)]
    return [(None if around is part else around, target) for around, target in links]
