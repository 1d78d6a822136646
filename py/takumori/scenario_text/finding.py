"""Which passages are parts. Only the game's own words, a stat block or the GM's mark makes one."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from takumori.engine.book import NO_PART
from takumori.scenario_text.book import HANDOUT
from takumori.scenario_text.context import At
from takumori.scenario_text.gathering import Gathered, group_of
from takumori.scenario_text.headings import Lexicon, Numbered, Title, count_of, title_of
from takumori.scenario_text.hiding import FOR_GM, HIDING, LATER
from takumori.scenario_text.labels import LOOSE, LabelledLines, by_label
from takumori.scenario_text.lines import Line, labelled
from takumori.scenario_text.passages import Passage
from takumori.scenario_text.sheets import FoundSheet, as_listed, is_pc, sheets_in
from takumori.scenario_text.stat_blocks import blocks_in
from takumori.scenario_text.stat_rows import sheet_entries
from takumori.scenario_text.vocabulary import NOTES, Label, PartFormat
from takumori.scenario_text.words import bracketed, first, fold, key, split, unquote

_CHECK = re.compile(r"[〈<][^〈〉<>]{1,30}[〉>](?: ?(?:難易度|目標値)? ?:? ?\d{1,2}(?![\dd]))?", re.I)
_NEXT_PAIR = re.compile(r"[ 、,/|]+(?=[^\s\d、,/|:。【]{1,12} ?:|【)")
_PLAYERS = re.compile(r"(?:推奨|プレイ)?(?:プレイヤー|pl|pc)?人?数|プレイヤー|pl|players", re.I)


def _pairs_apart(line: Line) -> list[Line]:
    """`プレイヤー：4人　リミット：2` as two lines. One that is not all such pairs stays whole."""
    pieces = [*split(line.text, _NEXT_PAIR)] if not line.verbatim and labelled(line.text) else []
    is_pairs = len(pieces) > 1 and "。" not in line.text and all(map(labelled, pieces))
    return [line._replace(text=each) for each in pieces] if is_pairs else [line]


def _limits_apart(part: PartFormat, lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        pieces = _pairs_apart(line)
        labels = (part.label(pair[0]) for each in pieces if (pair := labelled(each.text)))
        yield from pieces if any(each and each.sign and each.always for each in labels) else [line]


def _limits_in(passage: Passage, part: PartFormat, label: Label) -> list[Line]:
    """By its full name; or by any, where the number of players shows that this is the scenario's summary."""
    pieces = (each for line in passage.body for each in _pairs_apart(line))
    pairs = [(line, *pair) for line in pieces if (pair := labelled(line.text))]
    is_summary = any(_PLAYERS.fullmatch(fold(word)) for _, word, _ in pairs)
    return [
        line._replace(text=value)
        for line, word, value in pairs
        if word == first(label.words, "ja") or (is_summary and part.label(word) is label)
    ]


@dataclass(eq=False)
class FoundPart:
    """A part, with its labels' lines. No value is read yet."""

    part: PartFormat
    title: Title
    source: Passage
    line: int
    parent: "FoundPart | None" = None
    entries: list[LabelledLines] = field(default_factory=list)
    children: list["FoundPart"] = field(default_factory=list)
    sheets: list["FoundPart"] = field(default_factory=list)
    """Those whose stat blocks stood within it."""
    presets: dict[str, Any] = field(default_factory=dict)
    id: str = ""
    convert: Callable[[Any, At], Any] | None = None
    """From the numbers of another edition."""

    def walk(self) -> Iterator["FoundPart"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def add_checks(self, texts: Iterable[str]) -> None:
        """Those that stand without a label, unless that label is given."""
        if self.part.checks and all(each.label.field != self.part.checks for each in self.entries):
            label = self.part.by_field[self.part.checks]
            self.entries += [LabelledLines(label, [Line(self.line, text)]) for text in texts if text]


class Finder:
    """`root` is the whole scenario."""

    def __init__(self, document: Passage, lexicon: Lexicon) -> None:
        self.lexicon, self.root = lexicon, FoundPart(lexicon.root, Title(""), document, 1)
        self._latest = {lexicon.root: self.root}
        self._numbered: dict[str, FoundPart] = {}
        self._lists_handouts = any(group_of(each, lexicon) is lexicon.handout for each in document.walk())
        self._has_numbers = any(lexicon.numbered(each.title) for each in document.walk())
        self._take_title(document.children)
        self._visit(document.children, None)
        # A heading alone makes no phase.
        self.root.children = [
            each for each in self.root.children if each.children or each.entries or not each.part.children
        ]
        if lexicon.has_mechanics:
            self._take_limits(document)

    # The whole

    def _take_title(self, top: Sequence[Passage]) -> None:
        """The first heading, if all else stands under it or nothing does."""
        head, *others = [each for each in top if each.title] or [top[0]]
        lexicon, name = self.lexicon, head.title
        is_other = lexicon.title(name).part or lexicon.numbered(name) or self.root.part.label(name)
        if head.title and not is_other and not (others and (head.children or head.has_text)):
            quoted = next((line.text for line in head.body if line.text), "")
            is_of_the_game = head.title.endswith("シナリオ") and unquote(quoted)
            self.root.title, self.root.line = title_of(quoted if is_of_the_game else head.title), head.line
            head.is_title = True
        for each in takewhile(lambda each: each.is_title or not each.title, top):
            self._take_root(blocks_in(self.lexicon.sheet, each.body)[1])

    def _take_root(self, lines: Sequence[Line]) -> None:
        for each in by_label(self.root.part, _limits_apart(self.root.part, lines), LOOSE):
            if each.label is not LOOSE and (self.lexicon.has_mechanics or each.label.field == "name"):
                self.root.entries.append(each)

    def _take_limits(self, document: Passage) -> None:
        """`制限ラウンド：4` may stand in a summary, far from its phase."""
        for holder in (each for each in self.root.walk() if each.part.children and not each.title.marks):
            given = {each.label for each in holder.entries}
            for label in {each for each in holder.part.table if each.sign and each.always} - given:
                lines = [line for each in document.walk() for line in _limits_in(each, holder.part, label)]
                holder.entries += [LabelledLines(label, lines)] * (len(lines) == 1)

    # Each passage

    def _visit(self, siblings: Sequence[Passage], group: Passage | None) -> None:
        """A group with nothing under it may have its members beside it, for as long as they have its labels."""
        beside: Passage | None = None
        for passage in siblings:
            if passage.is_taken:
                continue
            passage.title = as_listed(passage, self.lexicon)
            is_part = passage.chapter.mark != NO_PART and self._place(passage, beside or group, bool(beside))
            if group_of(passage, self.lexicon) or (not is_part and self._side(passage)):
                beside = None if passage.children or passage.is_nested else passage
                self._visit(passage.children, passage)
            else:
                beside = beside if is_part else None
                goes_on = not (is_part or passage.has_text) or any(each.is_line for each in passage.children)
                self._visit(passage.children, beside or group if goes_on else None)

    def _place(self, passage: Passage, group: Passage | None, is_beside: bool) -> bool:
        lexicon, title = self.lexicon, self.lexicon.title(passage.title)
        marked = lexicon.markable.get(passage.mark)
        if marked and marked is not lexicon.sheet:
            self._marked(marked, passage)
            return True
        numbered = lexicon.numbered(passage.title)
        if numbered and is_pc(passage, passage, lexicon) and (sheets := sheets_in(passage, group, lexicon)):
            return bool([self._sheet(each, passage) for each in sheets])  # `PC1 久我` is no handout there.
        if numbered and not marked and self._handout(numbered, passage, group):
            return True
        if marked or numbered or title.part is lexicon.sheet:
            part = None
        elif title.part:
            part = title.part if title.part.children or not group_of(passage, lexicon) else None
        else:
            part = self._member(passage, group, is_beside)
        if part:
            gathered = Gathered(part, passage, lexicon)
            if not part.prose or title.quoted or ":" in fold(passage.title) or gathered.has_text:
                self._fill(self._open(part, title, passage, group), gathered.take())
                return True
        label = self.root.part.label(passage.title)
        is_at_top = all(each.is_title or not each.title for each in passage.above())
        if label and label.field != NOTES and is_at_top:
            self._take_root([Line(passage.line, passage.title, heads=True), *passage.body])
        return bool([self._sheet(each, passage) for each in sheets_in(passage, group, lexicon)])

    def _member(self, passage: Passage, group: Passage | None, is_beside: bool) -> PartFormat | None:
        """The part of the group that it stands in, if it has that one's labels, or else the part whose terms it has."""
        lexicon, part = self.lexicon, group_of(group, self.lexicon)
        if not passage.title or passage.is_title:
            return None
        if part is lexicon.handout and lexicon.numbers_in(passage.title) & self._numbered.keys():
            return None  # `HO2の真実` is more about that one, and nobody's public side.
        if part is lexicon.handout and self._has_numbers:
            part = HANDOUT  # A game deals its own in order, so one for all would move each to the next PC.
        if part and part is not lexicon.sheet:
            gathered = Gathered(part, passage, lexicon)
            is_labelled = any(
                each.sign or each.field == part.closed or not part.checks for each in gathered.labels()
            )
            is_prose = part.prose and gathered.has_text and not FOR_GM.search(fold(passage.title))
            # Under a phase, a heading with nothing may be a day or a place.
            is_named = group and lexicon.title(group.title).part is part
            is_plain = not is_beside and not part.label(passage.title)
            if is_labelled or (is_plain and (is_prose or (gathered.is_only_labels and is_named))):
                return part
        for part in (each for each in lexicon.parts if each.checks):
            gathered = Gathered(part, passage, lexicon)
            boxed = "" if passage.is_nested else "【"
            text = "\n".join(boxed * line.heads + line.text for line in gathered.lines)
            if lexicon.terms_in(text) >= 2 and len(gathered.labels()) >= 2:
                return part
        return None

    def _open(
        self, part: PartFormat, title: Title, passage: Passage, group: Passage | None = None
    ) -> FoundPart:
        """A part joins the latest one that can hold it, or else one made for it."""
        if self.lexicon.is_only_one(part) and part in self._latest:
            return self._latest[part]
        holder = self.lexicon.holders[part]
        parent = self._latest.get(holder) or self._open(holder, Title(""), passage)
        if part.children and not (title.name or title.quoted):
            title = title._replace(name=first(part.words, "en" if passage.title.isascii() else "ja"))
        found = self._latest[part] = FoundPart(part, title, passage, passage.line, parent)
        parent.children.append(found)
        if not part.stats and any(self._hides(each, part) for each in (*passage.above(), group)):
            found.title = title._replace(marks=(*title.marks, "非公開"))
        return found

    def _hides(self, passage: Passage | None, part: PartFormat) -> bool:
        """All that stands under it."""
        if not passage or passage.is_title or self.lexicon.numbered(passage.title):
            return False
        title, is_later = self.lexicon.title(passage.title), part.checks and LATER.search(passage.title)
        return not title.quoted and bool(is_later or HIDING.search(fold(passage.title)))

    def _fill(self, found: FoundPart, lines: Sequence[Line], start: Label | None = None) -> None:
        """`start` is the label of the words that have none."""
        part = found.part
        if any(label.gathers for label in part.table):
            blocks, lines = blocks_in(self.lexicon.sheet, lines, part)
            for block in blocks:
                title = title_of(block.name, True) if block.name else Title(found.title.name)
                found.sheets.append(self._sheet(FoundSheet(title, block.line, block.lines), found.source))
        if part.prose:
            is_secret = any(HIDING.search(fold(each)) for each in found.title.marks)
            start = start or part.by_field[part.closed if is_secret else part.prose]
            marks = tuple(each for each in found.title.marks if not HIDING.fullmatch(each))
            found.title = found.title._replace(marks=marks)
        found.entries += by_label(part, lines, start or LOOSE)
        if part.checks and not start:
            above = takewhile(lambda each: each.label.field != part.closed, found.entries)
            texts = [line.text for each in above for line in each.lines]
            texts += (bracketed(line.text)[1] or "" for line in lines if line.heads)
            found.add_checks(text for text in texts if _CHECK.fullmatch(fold(text)))

    def _sheet(self, sheet: FoundSheet, passage: Passage) -> FoundPart:
        found = self._open(self.lexicon.sheet, sheet.title, passage)
        found.line, found.entries = sheet.line, sheet_entries(self.lexicon.sheet, sheet.lines)
        found.presets = {"side": sheet.side} if sheet.side != "enemy" else {}
        return found

    def _marked(self, part: PartFormat, passage: Passage) -> None:
        """The GM has said what it is, so its words need no labels."""
        title, gathered = self.lexicon.title(passage.title), Gathered(part, passage, self.lexicon)
        found = self._open(part, title if title.name else title_of(passage.title), passage)
        given = {label.field for label in gathered.labels()}
        lines = [line for line in gathered.take() if not (part.checks and _CHECK.fullmatch(fold(line.text)))]
        self._fill(found, lines, None if part.prose or part.closed in given else part.by_field[part.closed])
        checks = _CHECK.findall(fold("\n".join((passage.title, *(line.text for line in gathered.lines)))))
        found.add_checks(["、".join(checks)])

    # Handouts

    def _side(self, passage: Passage | None) -> Label | None:
        """The side of a handout that a heading names, as `秘匿ハンドアウト` and `オープニング` do."""
        part, title = self.lexicon.handout, passage.title if passage else ""
        if (label := part.label(title)) and label.field not in (part.prose, NOTES, "name", "id"):
            return label
        is_secret = group_of(passage, self.lexicon) is part and HIDING.search(fold(title))
        return part.by_field[part.closed] if is_secret else None

    def _handout(self, numbered: Numbered, passage: Passage, group: Passage | None) -> bool:
        """`HO1 旧友`. Where its number has come before, it is another side of that one, or only a mention."""
        part, own, count = self.lexicon.handout, key(numbered.number), count_of(numbered.number)
        side = self._side(group) or (part.by_field[part.closed] if numbered.is_secret else None)
        twin, is_listed = self._numbered.get(own), group_of(group, self.lexicon) is part
        earlier = twin or self._numbered.get(count)
        gathered = Gathered(part, passage, self.lexicon)
        is_beside = twin and twin.source.parent is passage.parent
        lacks_front = twin and all(each.label.field in (part.closed, NOTES, "") for each in twin.entries)
        is_note = FOR_GM.search(fold(numbered.head))
        if twin and lacks_front and not (side or is_note) and (is_listed or is_beside):
            earlier, twin.title = twin, title_of(numbered.head)  # Its secret side came first.
        elif not (side and earlier):
            # `Handout #3` says what it is, wherever it stands.
            is_listed = is_listed or (not passage.is_line and own.startswith(("handout", "ハンドアウト")))
            is_bare = not (numbered.rest or gathered.has_text)
            is_mention = earlier or self._lists_handouts or is_bare or is_note
            is_again = (earlier and passage.is_line) or is_beside
            if is_again or (is_mention and not is_listed):
                return False
            # A secret side's heading may tell.
            title = Title(numbered.number) if side else title_of(numbered.head)
            earlier = self._numbered[own] = self._numbered[count] = self._open(part, title, passage, group)
        # One that is told on its own line ends at a gap, after which the document's prose goes on.
        is_told = passage.is_line and numbered.rest
        lines = (line._replace(rule=True) if is_told and line.blank else line for line in gathered.take())
        self._fill(earlier, [Line(passage.line, numbered.rest), *lines], side)
        return True
