"""The author's document, which a book holds as its chapters: its text, its nesting, and what was taken from it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from takumori.base.fields import PartId
from takumori.engine.book import SHEET_PREFIX, Chapter, ScenarioFile
from takumori.engine.character import Character
from takumori.scenario.parts import Part, parts_in


def source_of(chapters: Iterable[Chapter]) -> str:
    """The very text that was read. A chapter that was written in a form is given a heading."""
    return "".join(
        f"{each.lead if each.depth else _heading(each)}{each.text}{each.trail}" for each in chapters
    )


def _heading(chapter: Chapter) -> str:
    return f"## {chapter.name}\n" if chapter.name else ""


def section_at(chapters: Sequence[Chapter], position: int) -> Sequence[Chapter]:
    """A chapter, and those that stand under its heading."""
    depth = max(chapters[position].depth, 1)
    later = (at for at in range(position + 1, len(chapters)) if chapters[at].depth <= depth)
    return chapters[position : next(later, len(chapters))]


def link_of(part: Part) -> str:
    """As `Chapter.parts` names it."""
    return f"{SHEET_PREFIX if isinstance(part, Character) else part.id_prefix}:{part.id}"


@lru_cache(maxsize=2)
def _by_id(file: ScenarioFile) -> Mapping[PartId, Part]:
    return {address[-1]: part for address, part in parts_in(file).items()}


def parts_of(file: ScenarioFile, chapters: Iterable[Chapter]) -> list[Part]:
    """The sheets, handouts and mechanics that were taken from them, unless they have since been deleted."""
    named = (PartId(*link.split(":", 1)) for each in chapters for link in each.parts if ":" in link)
    parts = _by_id(file)
    return [parts[each] for each in named if each in parts]


def is_sheets_alone(file: ScenarioFile) -> bool:
    return bool(file.sheets) and all(
        any(isinstance(part, Character) for part in parts_of(file, [chapter]))
        for chapter in file.book.chapters
        if chapter.text
    )
