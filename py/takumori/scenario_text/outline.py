"""The parts that a text was found to have, each with its labels' lines. No value is read yet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.engine.edits import LIST_LIMIT
from takumori.scenario_text.context import Finding
from takumori.scenario_text.headings import LOOSE, Lexicon, Title
from takumori.scenario_text.lines import Line
from takumori.scenario_text.vocabulary import Child, Label, PartFormat
from takumori.scenario_text.words import first

_TOO_MANY = Text(
    "{line}行目：「{what}」が多すぎます（{limit}件まで）。",
    "Line {line}: there are more than {limit} of “{what}”.",
)


class LabelledLines(NamedTuple):
    label: Label | None
    """None for the prose under a heading."""
    lines: list[Line]
    """The first is what stood on the label's own line."""


@dataclass(eq=False)
class OutlineNode:
    """A part that was found in the text."""

    part: PartFormat
    line: int
    title: Title
    parent: "OutlineNode | None" = None
    child: Child | None = None
    heading: str = ""
    entries: list[LabelledLines] = field(default_factory=list)
    children: list["OutlineNode"] = field(default_factory=list)
    nested_sheets: list["OutlineNode"] = field(default_factory=list)
    """Sheets whose stat blocks stood within it."""
    presets: dict[str, Any] = field(default_factory=dict)
    has_stats: bool = False
    id: str = ""
    was: Any = None
    """The record of the present scenario that it revises."""

    @property
    def name(self) -> str:
        return self.title.name

    def walk(self) -> Iterator["OutlineNode"]:
        yield self
        for node in self.children:
            yield from node.walk()

    def keep(self, line: Line) -> None:
        if not self.entries or self.entries[-1].label is not LOOSE:
            self.entries.append(LabelledLines(LOOSE, []))
        self.entries[-1].lines.append(line)


def word_of(part: PartFormat | Label) -> Text:
    return Text(first(part.words, "ja"), first(part.words, "en"))


class Outline:
    """The parts found so far."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.root = OutlineNode(lexicon.root, 1, Title(""))
        self.findings: list[Finding] = []
        self._latest: dict[PartFormat, OutlineNode] = {lexicon.root: self.root}
        self._counts: Counter[tuple[OutlineNode, str]] = Counter()

    def guess(self, line: int, text: Text) -> None:
        self.findings.append(Finding("guessed", line, text))

    def open(
        self, part: PartFormat, title: Title, line: int, within: OutlineNode, heading: str = ""
    ) -> OutlineNode:
        """A part joins the nearest one that can hold it, or else the latest, or else one made for it."""
        parent: OutlineNode | None = within
        while parent and not any(child.part is part for child in parent.part.children):
            parent = parent.parent
        if not parent:
            holder = self.lexicon.parents[part]
            parent = self._latest.get(holder) or self.open(
                holder, Title(first(holder.words, "ja")), line, within
            )
        child = next(child for child in parent.part.children if child.part is part)
        if parent.part.holds_one(child) and (
            only := next((n for n in parent.children if n.child is child), None)
        ):
            return only
        self._counts[parent, child.field] += 1
        if self._counts[parent, child.field] > LIST_LIMIT:
            raise Error(_TOO_MANY(line=line, what=word_of(part), limit=LIST_LIMIT))
        node = self._latest[part] = OutlineNode(part, line, title, parent, child, heading)
        parent.children.append(node)
        return node
