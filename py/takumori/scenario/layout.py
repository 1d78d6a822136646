"""Positions in a document, worked out without parsing it, so that a screen can draw only a stretch of it."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from takumori.base.records import per_record
from takumori.engine.book import Book, Chapter

HEADING = 50
"""The room that a heading takes, counted as characters."""
_LEAF = 1000


class Leaf(NamedTuple):
    """A stretch of one chapter, which is drawn whole or not at all. It holds the blocks that start in it."""

    chapter: int
    start: int
    end: int


class DocumentLayout(NamedTuple):
    """A *position* counts the characters of the whole document. An *offset* is one within a chapter, heading first."""

    chapters: Sequence[Chapter]
    starts: Sequence[int]
    """Of each chapter, and last of all the end."""
    numbers: Mapping[str, int]
    """By id."""
    above: Sequence[tuple[int, ...]]
    """For each chapter, those whose headings it stands under, the outermost first."""

    @property
    def length(self) -> int:
        return self.starts[-1]

    def number_at(self, position: int) -> int:
        return min(max(bisect_right(self.starts, position), 1), len(self.chapters)) - 1

    def named(self, number: int) -> int:
        """The chapter whose heading it stands under: itself, unless it goes on from one that was full."""
        while number and self.chapters[number].depth and not self.chapters[number].name:
            number -= 1
        return number

    def leaves(self, start: int, end: int) -> Iterator[Leaf]:
        """Those that touch the stretch."""
        for number in range(self.number_at(start), self.number_at(end) + 1) if self.chapters else ():
            base, size = self.starts[number], self.starts[number + 1] - self.starts[number]
            for offset in range(0, size, _LEAF):
                if base + offset <= end and base + offset + _LEAF > start:
                    yield Leaf(number, offset, min(offset + _LEAF, size))


@per_record
def layout_of(book: Book) -> DocumentLayout:
    chapters, above = book.chapters, []
    way: tuple[int, ...] = ()
    for at, chapter in enumerate(chapters):
        if chapter.name or not chapter.depth:
            way = tuple(each for each in way if max(chapters[each].depth, 1) < chapter.depth)
        above.append(way)
        if chapter.name:
            way = (*way, at)
    starts = [0, *accumulate(HEADING + len(chapter.text) for chapter in chapters)]
    return DocumentLayout(chapters, starts, {each.id: at for at, each in enumerate(chapters)}, above)
