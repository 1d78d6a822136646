"""A document's chapters as a tree of passages, in which a line that begins a part counts as a heading too."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from takumori.engine.book import Chapter
from takumori.scenario.document import source_of
from takumori.scenario_text.headings import Lexicon
from takumori.scenario_text.lines import Line, is_short, labelled, lines_of, unbulleted
from takumori.scenario_text.sheet_lists import listed_lines
from takumori.scenario_text.tables import NAME_WORDS, without_tables
from takumori.scenario_text.vocabulary import NOTES
from takumori.scenario_text.words import first, fold, key


@dataclass(eq=False)
class Passage:
    title: str
    line: int
    chapter: Chapter
    parent: "Passage | None" = None
    body: list[Line] = field(default_factory=list)
    children: list["Passage"] = field(default_factory=list)
    is_line: bool = False
    """It is begun by a line within its chapter, such as `HO1 旧友：…`, or by a table's row."""
    is_title: bool = False
    is_taken: bool = False
    """Its heading has turned out to be a label of the part before it."""
    next: "Passage | None" = None

    @property
    def has_text(self) -> bool:
        return any(line.text for line in self.body)

    @property
    def mark(self) -> str:
        return "" if self.is_line else self.chapter.mark

    @property
    def is_nested(self) -> bool:
        """Markdown states each depth. With marks, one may serve for a group, its members and their labels."""
        return self.chapter.lead.lstrip().startswith("#")

    def walk(self) -> Iterator["Passage"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def above(self) -> Iterator["Passage"]:
        return iter(()) if self.parent is None else iter((self.parent, *self.parent.above()))

    def later(self) -> Iterator["Passage"]:
        """Those of its depth that follow."""
        each = self
        while each.next:
            yield (each := each.next)

    def add(self, title: str, line: int, chapter: Chapter, *, is_line: bool = False) -> "Passage":
        child = Passage(title, line, chapter, self, is_line=is_line)
        if self.children:
            self.children[-1].next = child
        self.children.append(child)
        return child


def passages_of(chapters: Sequence[Chapter], lexicon: Lexicon) -> Passage:
    """The root, which has no title. A heading within a sheet's list begins no passage."""
    sources = [source_of([each]) for each in chapters]
    numbers = [*accumulate((each.count("\n") for each in sources), initial=1)]
    heads = [
        n + each[: len(each) - len(each.lstrip())].count("\n")
        for n, each in zip(numbers, sources, strict=False)
    ]
    marked = {line for line, each in zip(heads, chapters, strict=True) if each.mark}
    listed = listed_lines("".join(sources), lexicon, marked)
    section = passage = root = Passage("", 1, Chapter())
    stack = [(0, root)]
    for chapter, source, number, line in zip(chapters, sources, numbers, heads, strict=False):
        start = number + source[: len(source) - len(chapter.text + chapter.trail)].count("\n")
        if line not in listed and _is_label_of(passage, chapter, stack[-1][0], lexicon):
            passage.body.append(Line(line, chapter.name, heads=True))
        elif line not in listed or passage is root:
            while stack[-1][0] >= (depth := max(chapter.depth, 1)):
                stack.pop()
            section = passage = stack[-1][1].add(chapter.name, line, chapter)
            stack.append((depth, section))
        own = [
            listed[n]
            for n in range(number, number + max(source.removesuffix("\n").count("\n") + 1, 1))
            if n in listed
        ]
        lines = sorted(
            [*own, *(each for each in lines_of(chapter.text, start) if each.number not in listed)],
            key=lambda each: each.number,
        )
        for each in without_tables(lines, lexicon):
            if (title := None if each.verbatim or each.listed else _begun_by(each, passage, lexicon)) is None:
                passage.body.append(each)
            else:
                passage = section.add(title, each.number, chapter, is_line=True)
    return root


def _is_label_of(passage: Passage, chapter: Chapter, depth: int, lexicon: Lexicon) -> bool:
    """`【トラップ】` alone on its line is still the item's where `【…】` also heads the chapters above items."""
    part = lexicon.title(passage.title).part
    if not (part and part.checks) or chapter.mark or not (passage.is_line or chapter.depth < depth):
        return False
    label = part.label(chapter.name)
    return bool(label and label.field != NOTES and chapter.name == first(label.words, "ja"))


def _begun_by(line: Line, within: Passage, lexicon: Lexicon) -> str | None:
    """The title of the passage that the line begins."""
    text = unbulleted(line.text)
    if line.heads or lexicon.numbered(text):
        return text
    pair = labelled(text) if is_short(text) else None
    if pair and key(pair[0]) in NAME_WORDS and pair[1]:
        is_own = within.is_line and lexicon.title(within.title).part and not within.has_text
        return None if is_own or (not within.is_line and key(pair[1]) in key(within.title)) else pair[1]
    title = lexicon.title(text) if len(text) <= 60 and is_short(text) else None
    if title and title.part and title.name:
        is_counted = re.match(r"\W?\w+? ?[0-9①-⑳]", fold(text))
        is_label = pair and any(part.label(pair[0]) for part in lexicon.parts)
        return text if not is_label and (is_counted or pair) else None
    return None
