"""Carrying what the GM did at the table, in forms and by marks, over to a revised text."""

from dataclasses import is_dataclass
from typing import Any

from takumori.base.records import replace
from takumori.engine.book import Book, Chapter, ScenarioFile
from takumori.engine.world import World
from takumori.scenario.matching import match_parts
from takumori.scenario.parts import Part, parts_in, with_chapters
from takumori.scenario.revision import with_old_ids


def with_marks_of(present: ScenarioFile, chapters: tuple[Chapter, ...]) -> tuple[Chapter, ...]:
    if not (marks := {each.id: each.mark for each in present.book.chapters if each.mark}):
        return chapters
    old, new = (ScenarioFile(book=Book(chapters=each)) for each in (present.book.chapters, chapters))
    kept = {now[-1].id: marks.get(was[-1].id, "") for now, was in match_parts(old, new).items()}
    return tuple(replace(each, mark=kept.get(each.id, "")) for each in chapters)


def merged(
    before: ScenarioFile, present: ScenarioFile, after: ScenarioFile, *, whole: bool, marked: str = ""
) -> ScenarioFile:
    """`present`, changed only where the readings of its text `before` and `after` the revision differ."""
    ids, before = with_old_ids(World[Any](), present, before)
    _, after = with_old_ids(ids, before, after)
    linked = {link.partition(":")[2] for each in present.book.chapters for link in each.parts}
    spared = set() if whole else {part.id for part in parts_in(present).values()} - linked

    wanted = {
        link.partition(":")[2] for each in after.book.chapters if each.id == marked for link in each.parts
    }

    def merge(old: Any, own: Any, new: Any) -> Any:
        if old == new and not wanted:
            return own
        if type(old) is type(own) is type(new) and is_dataclass(type(new)):
            fields = {
                name: merge(getattr(old, name), getattr(own, name), value)
                for name, value in vars(new).items()
            }
            return replace(own, **fields)
        if type(new) is tuple and any(isinstance(each, Part) for each in (*old, *new)):
            olds, owns, news = ({each.id: each for each in parts} for parts in (old, own, new))
            # One that the GM deleted stays so, until its text changes or its section is marked.
            kept = (
                merge(olds.get(each.id), owns[each.id], each) if each.id in owns else each
                for each in new
                if each.id in owns or each.id in wanted or olds.get(each.id) != each
            )
            return (
                *kept,
                *(each for each in own if each.id not in news and (each.id not in olds or each.id in spared)),
            )
        return own if old == new else new

    file = merge(*(with_chapters(each, ()) for each in (before, present, after)))
    return with_chapters(file, after.book.chapters)
