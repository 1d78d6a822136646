"""Placing every section of a text: the part that its heading begins, or the label."""

from takumori.base.text import Text
from takumori.scenario_text.bodies import LinePlacer, Opened, whole_block
from takumori.scenario_text.book import CHAPTER
from takumori.scenario_text.context import brief
from takumori.scenario_text.headings import (
    LOOSE,
    Lexicon,
    Title,
    is_for_gm,
    is_private,
    label_at_start,
    label_called,
    title_of,
)
from takumori.scenario_text.layout import restored
from takumori.scenario_text.lines import TextSection, is_aside, is_short, labelled, sections
from takumori.scenario_text.outline import Outline, OutlineNode, word_of
from takumori.scenario_text.vocabulary import PartFormat
from takumori.scenario_text.words import key, unquote

_FLAT = "~"
"""In place of the mark of a group whose members' headings are no deeper than its own."""

_BY_LABELS = Text(
    "「{name}」は、書かれている項目から{what}と判断しました。",
    "“{name}” was read as {what}, going by what it holds.",
)


def place(text: str, lexicon: Lexicon) -> Outline:
    placer = _Placer(lexicon)
    placer.run(restored(sections(text), placer.outline))
    return placer.outline


class _Placer(LinePlacer):
    def run(self, found: list[TextSection]) -> None:
        found = self._without_title(self._joined(found))
        self.headed = {self.lexicon.title(section.title).part for section in found[1:]}
        self._body(found[0].body)
        for index, section in enumerate(found[1:], 1):
            self._heading(section, found[index + 1 : index + 40])
            self._body(section.body)

    def _joined(self, found: list[TextSection]) -> list[TextSection]:
        """`●指定技能：目星` has a heading's mark, and is a label."""
        joined = found[:1]
        for section in found[1:]:
            pair = labelled(section.title)
            if (
                pair
                and pair[1]
                and key(pair[0]) in self.lexicon.label_words
                and not self.lexicon.title(section.title).part
            ):
                joined[-1].body.extend((section.line._replace(text=section.title), *section.body))
            else:
                joined.append(section)
        return joined

    def _without_title(self, found: list[TextSection]) -> list[TextSection]:
        """The title is the first line, or a first heading that is like no other or has nothing under it."""
        root, before = self.outline.root, found[0].body
        marks = [each.mark for each in found[1:]]
        if (
            before
            and before[0].rule
            and marks[:1] == ["#"]
            and marks.count("#") == 1
            and any(each.text for each in before)
        ):
            # Front matter stands above the title.
            root.title, root.line = title_of(found[1].title), found[1].line.number
            return [found[0]._replace(body=[*before, before[0], *found[1].body]), *found[2:]]
        if line := next((line for line in before if not line.blank), None):
            is_plain = not (line.verbatim or is_aside(line.text) or label_at_start(root.part, line.text))
            following = next((each.text for each in before if each.number > line.number and each.text), "")
            is_sheet = whole_block(self.lexicon, line.text) or self._nameless_block(root, following)
            if is_plain and is_short(line.text) and not is_sheet and not self.lexicon.opened_by(line.text):
                if line.text.endswith("シナリオ") and unquote(following):  # It only says for which game.
                    line = next(each for each in before if each.text == following)
                root.title, root.line = title_of(line.text), line.number
                before.remove(line)
        elif len(found) > 1 and not (title := self.lexicon.title(found[1].title)).part:
            head, rest = found[1], found[2:]
            is_alone = all(other.mark != head.mark for other in rest) and bool(rest or head.mark == "#")
            is_empty = all(line.blank for line in head.body) and bool(rest) and rest[0].mark == head.mark
            is_part = label_called(root.part, head.title) or self._signed(head, [])
            if (is_alone or is_empty) and not is_part:
                root.title, root.line = title, head.line.number
                return [found[0]._replace(body=head.body), *rest]
        return found

    def _depth(self, mark: str) -> int:
        """How many of the open headings stay open. A mark that is new is a deeper one."""
        for depth, above in enumerate(self.stack[1:], 1):
            is_markdown = mark[0] == above.mark[0] == "#"
            if above.mark == mark or (
                len(mark) < len(above.mark) if is_markdown else (mark, above.mark) in self.outranks
            ):
                return depth
        return len(self.stack)

    def _heading(self, section: TextSection, following: list[TextSection]) -> None:
        depth, title = self._depth(section.mark), self.lexicon.title(section.title)
        if self._as_label(section, title, depth):
            return
        del self.stack[depth:]
        self.outranks.update((above.mark, section.mark) for above in self.stack if above.mark != _FLAT)
        if self.stack[-1].mark == _FLAT and not self._goes_on_flat(section, title, following):
            self.stack.pop()
        above = self.stack[-1]
        if self._resume(section.title, section.line):
            self.stack.append(Opened(section.mark, self.node))
            return
        part = title.part or self._opener(section.title)
        if title.part and not title.name and not title.quoted:
            holder = self.lexicon.parents[title.part]
            is_one = any(child.part is part and holder.holds_one(child) for child in holder.children)
            if not is_one and not any(child.usual for child in title.part.children):
                self._enter(above.node)
                is_empty = all(line.blank for line in section.body)
                is_flat = is_empty and following and following[0].mark == section.mark
                mark = _FLAT if is_flat else section.mark
                self.stack.append(Opened(mark, above.node, part, section.title))
                after = following[0] if following else None
                if (
                    not after
                    or self._depth(after.mark) < len(self.stack)
                    or key(after.title) in self.lexicon.label_words
                ):
                    self.stack[-1] = self.stack[-1]._replace(listed=True)
                if title.marks:
                    above.node.keep(section.line)
                return
            title = title._replace(name="" if is_one else title_of(section.title).name)
        group = (
            None if is_private(section.title) or (not title.quoted and is_for_gm(title.name)) else above.group
        )
        part = part or group or self._part_by_content(section, following, above.node)
        if part:
            title = title if title.part else title_of(section.title, bool(part.stats))
            if part is CHAPTER and not title.part and not title.quoted:
                title = Title(section.title)
            self._enter(self._open(part, title, section.line.number, section.title))
        else:
            self._enter(above.node)
            self._loose(section.line)
        self.stack.append(Opened(section.mark, self.node, title=section.title))

    def _goes_on_flat(self, section: TextSection, title: Title, following: list[TextSection]) -> bool:
        """A group whose members have its own mark lasts while they have its labels."""
        group = self.stack[-1].group
        if title.part or not group:
            return False
        lines = self._words_under(section, following)
        starts = (label_at_start(group, text) for text in lines)
        return (
            self._in_group()
            or self.lexicon.opened_by(section.title) is group
            or any(start and start[0] is not LOOSE and start[0].field != group.notes for start in starts)
            or any(whole_block(self.lexicon, text) for text in lines[:4])
        )

    def _as_label(self, section: TextSection, title: Title, depth: int) -> bool:
        """`【秘密】` on a line of its own, `### 情報内容`, or `◆トレーラー` for a field of the whole scenario."""
        is_deeper = depth == len(self.stack) or section.mark == "【"
        node = self.node if is_deeper else self.stack[depth - 1].node
        if (
            node.part is CHAPTER
            or title.quoted
            or (self.stack[depth - 1].group and node is self.stack[depth - 1].node)
        ):
            return False
        label = label_called(node.part, section.title, self.label)
        is_notes = label is LOOSE or (label and label.field == node.part.notes)
        if not label or (node is self.outline.root and is_notes) or (title.part and not is_deeper):
            return False
        if title.part and depth < len(self.stack) and all(line.blank for line in section.body):
            return False
        if not is_deeper:
            del self.stack[depth:]
            self.stack.append(Opened(section.mark, node))
            self._enter(node)
        self.nested_sheet = None
        self._begin(label, section.line._replace(text=section.line.text if label is LOOSE else ""))
        return True

    def _words_under(self, section: TextSection, following: list[TextSection]) -> list[str]:
        """The labels of a section, those that have lines of their own included."""
        lines = [line.text for line in section.body if not line.verbatim]
        seen = {section.title}
        for other in following:
            if (
                other.title in seen
                or key(other.title) not in self.lexicon.label_words
                or self.lexicon.title(other.title).part
            ):
                break
            seen.add(other.title)
            lines += [f"{other.title}:", *(line.text for line in other.body if not line.verbatim)]
        return lines

    def _signed(self, section: TextSection, following: list[TextSection]) -> PartFormat | None:
        lines = [text for text in self._words_under(section, following) if text]
        words = [pair[0] for text in lines if (pair := labelled(text))]
        for part in self.lexicon.parts:
            if any(label and label.sign for label in map(part.label, words)):
                return part
        for before, text in zip(["", *lines[:3]], lines[:4], strict=False):
            if self._nameless_block(self.outline.root, text):
                return None if before and self._is_name(before) else self._sheet_for(self.outline.root)
        return None

    def _part_by_content(
        self, section: TextSection, following: list[TextSection], within: OutlineNode
    ) -> PartFormat | None:
        """What a heading with no word of the game's begins. None leaves it as loose text of the part above."""
        usual = next((child.part for child in within.part.children if child.usual), None)
        part = self._signed(section, following)
        if not part and usual:
            starts = (label_at_start(usual, text) for text in self._words_under(section, following))
            if any(start and start[0] is not LOOSE and start[0].field != usual.notes for start in starts):
                part = usual
        if not part and within.part in (self.lexicon.root, CHAPTER):
            part = CHAPTER
            if (
                following
                and following[0].mark != section.mark
                and (following[0].mark, section.mark) not in self.outranks
            ):
                inner = self._signed(following[0], following[1:])
                if inner and (holder := self.lexicon.parents[inner]) is not self.lexicon.root:
                    part = holder
        if part and part not in (usual, CHAPTER):
            self.outline.guess(section.line.number, _BY_LABELS(name=brief(section.title), what=word_of(part)))
        return part
