"""Placing the lines under a heading: labels, prose, the members of a list, and stat blocks."""

import re
from itertools import pairwise
from typing import NamedTuple

from takumori.base.text import Text
from takumori.scenario_text.book import CHAPTER, ENEMY_WORDS, NPC_WORDS
from takumori.scenario_text.context import brief
from takumori.scenario_text.headings import LOOSE, Lexicon, Title, cut, is_private, label_at_start, title_of
from takumori.scenario_text.lines import Line, is_aside, is_short, labelled, unbulleted
from takumori.scenario_text.outline import LabelledLines, Outline, OutlineNode, word_of
from takumori.scenario_text.phrases import Block, stat_block
from takumori.scenario_text.values import mentions
from takumori.scenario_text.vocabulary import Entries, Label, PartFormat
from takumori.scenario_text.words import any_of, fold, key, literal, mask, spellings

_LISTED = re.compile(r"(?:【_+】|[^:。、(「]{1,30}?(?:\(_*\))+|[^:。、(「]{1,30}?(?=:|$| [-—] |…))")
_BRACKETED = re.compile(r"^[\[［《〈<＜]([^\]］》〉>＞]{1,40})[\]］》〉>＞]")
_NAME_BOXED = re.compile(r"^(\w{3,8}(?<=\d))【([^】]{1,30})】$")
_ENEMY = re.compile(any_of(spellings(ENEMY_WORDS)), re.I)
_STATS_WORDS = ("能力値", "ステータス", "データ", "戦闘データ", "技能", "stats", "abilities", "skills")
_RESUMED = Text("「{name}」の「{label}」として読みました。", "This was read as “{label}” of “{name}”.")
_ALLY = re.compile(any_of(spellings(NPC_WORDS)), re.I)


class Opened(NamedTuple):
    """A heading whose section has not ended."""

    mark: str
    node: OutlineNode
    group: PartFormat | None = None
    """What its subheadings and listed lines are."""
    title: str = ""
    listed: bool = False
    """The group has no subheadings, so its lines are its members."""


def whole_block(lexicon: Lexicon, text: str) -> bool:
    return any(stat_block(part, text).is_whole for part in lexicon.counted)


class LinePlacer:
    """Where the reading stands. `placing` moves it on at each heading."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.outline = lexicon, Outline(lexicon)
        self.stack = [Opened("", self.outline.root)]
        self.outranks: set[tuple[str, str]] = set()
        self.node = self.outline.root
        self.entry: LabelledLines | None = None
        """Where a line of prose goes on."""
        self.label: Label | None = None
        self.headed: set[PartFormat | None] = set()
        """The parts that some heading names by their word."""
        self.nested_sheet: OutlineNode | None = None
        """A sheet that a stat block began within another part."""

    def _opener(self, text: str) -> PartFormat | None:
        """Where handouts have a heading of their own, `HO1` in a chapter is only a mention."""
        part = self.lexicon.opened_by(text)
        return (
            part
            if part not in self.headed or any(part in (each.group, each.node.part) for each in self.stack)
            else None
        )

    def _open(self, part: PartFormat, title: Title, line: int, heading: str) -> OutlineNode:
        node = self.outline.open(part, title, line, self.node if part.stats else self.stack[-1].node, heading)
        if part.has("side"):
            words = fold(
                f"{heading if title.part else ''} {self.stack[-1].title if self.stack[-1].group else ''}"
            )
            is_nested = self.stack[-1].group not in (None, part) and self._takes_stats()
            if not is_nested and _ALLY.match(words.strip()) and not _ENEMY.match(words.strip()):
                node.presets["side"] = "ally"
            host = self.node if is_nested else self.stack[-1].node
            if host is not node.parent:
                host.nested_sheets.append(node)
        return node

    def _enter(self, node: OutlineNode) -> None:
        self.node, self.entry, self.label, self.nested_sheet = node, None, None, None

    def _resume(self, head: str, line: Line) -> bool:
        """Go on with an earlier numbered part, where openings or secrets have a section of their own."""
        above = self.stack[-1]
        if not (found := self.lexicon.resumed(head, above.title)):
            return False
        part, number, label = found
        earlier = (node for node in self.outline.root.children if node.part is part)
        if not (node := next((n for n in earlier if re.match(rf"{number}(?!\d)", key(n.heading))), None)):
            return False
        if above.node.part is CHAPTER and not above.node.entries and above.node in self.outline.root.children:
            self.outline.root.children.remove(above.node)
        self.outline.guess(line.number, _RESUMED(name=brief(node.name), label=word_of(label)))
        self._enter(node)
        rest = key(head).removeprefix(number).strip("の用:()")
        if rest not in key(node.heading) and not part.label(rest):
            node.keep(line._replace(text=head))
        self._begin(label, line._replace(text=""))
        return True

    # Lines

    def _body(self, body: list[Line]) -> None:
        texts = [line for line in body if line.text]
        following = {line.number: after for line, after in pairwise(texts)}
        for line in body:
            if line.rule and self.entry and any(each.text for each in self.entry.lines):
                self._loose(line._replace(text=""))
            elif line.blank:
                if self.entry and not (self.entry.lines and self.entry.lines[-1].blank):
                    self.entry.lines.append(line)
            elif line.verbatim:
                self._prose(line)
            else:
                after = following.get(line.number)
                self._line(line, after.text if after and not after.verbatim else "")

    def _line(self, line: Line, following: str) -> None:
        text = line.text
        in_list = (
            self.label and self.label.value and self.label.value.extent == "list" and unbulleted(text) != text
        )
        in_notes = (
            self.label is not None and self.label.field == self.node.part.notes and not self.nested_sheet
        )
        if is_aside(text):
            return self._prose(line) if in_notes else self._loose(line)
        awaited = self.label.value if self.label and self._awaits_value() else None
        is_effect = isinstance(awaited, Entries) and awaited.otherwise
        may_be_stats = not is_effect and (not in_list or (self.label and self.label.gathers))
        if may_be_stats and self._stats(line, following):
            return None
        if self.nested_sheet and (start := label_at_start(self.nested_sheet.part, text)):
            return self._labelled(self.nested_sheet, *start, line)
        if self.nested_sheet and not in_list:
            self._loose(line._replace(text=""))
        if not in_list and self._opens(line):
            return None
        if start := label_at_start(self.node.part, text, self.label):
            return self._labelled(self.node, *start, line)
        if (pair := labelled(text)) and not in_list:
            owner = self.node.parent
            while owner and not (
                (label := owner.part.label(pair[0])) and label.value and label.value.extent == "line"
            ):
                owner = owner.parent
            if owner and label and label.field != "name" and pair[1][:1].isdigit():
                owner.entries.append(LabelledLines(label, [line._replace(text=pair[1])]))
                return None
            is_value = self._awaits_value() and self.label and isinstance(self.label.value, Entries)
            if not (self.lexicon.is_speech(*pair) or is_value or in_notes):
                return self._loose(line)
        return self._prose(line)

    def _opens(self, line: Line) -> bool:
        """`HO1 旧友：…` anywhere, or `浜野由紀（26）依頼人。` in a group that has no subheadings."""
        above, text = self.stack[-1], unbulleted(line.text)
        is_bulleted = text != line.text
        if self.lexicon.opened_by(text):
            text = _BRACKETED.sub(r"【\1】", _NAME_BOXED.sub(r"\1 \2", text))
        if (own := labelled(text)) and self._resume(own[0], line):
            self._prose(line._replace(text=own[1]))
            return True
        group, opener = above.group, self._opener(text)
        is_first = self.node is above.node
        if group and (start := label_at_start(group, text)) and not opener:
            is_named = start[0].field == "name"
            if (is_first and start[0] is not LOOSE) or (is_named and self._has_name(self.node)):
                self._enter(self._open(group, Title(""), line.number, ""))
            return False
        if opener and not group and self.node.part not in (self.lexicon.root, CHAPTER, opener):
            return False
        part = opener or (group if above.listed and not self._awaits_value() else None)
        listed = _LISTED.match(mask(text[:200]))
        if not part or not listed:
            return False
        head, rest = text[: listed.end()].strip(), text[listed.end() :].lstrip(" \u3000:：-—…")
        if opener and not re.fullmatch(rf"【?(?:{opener.opens})\d*(?:[ :(「】].*)?", fold(head), re.I):
            return False
        is_alone = not rest and not head.endswith((")", "）", "】"))
        follows_gap = is_first or is_bulleted or not self.entry or self.entry.lines[-1].blank
        is_numbered = not is_first and self.lexicon.opened_by(self.node.heading)
        if not opener and (
            (part.opens and not is_first and (not follows_gap or (is_numbered and not self.entry)))
            or (is_alone and not (follows_gap and is_short(head)))
        ):
            return False
        if (
            opener
            and re.fullmatch(rf"(?:{opener.opens})\d*", key(head), re.I)
            and is_short(rest)
            and len(rest) < 20
        ):
            head, rest = f"{head.strip('【】')} {rest}", ""
        self._enter(self._open(part, title_of(head, bool(part.stats)), line.number, head))
        if rest:
            self._prose(line._replace(text=rest))
        return True

    def _awaits_value(self) -> bool:
        """A label stood alone on its line, and nothing has followed it yet."""
        lines = self.entry.lines if self.entry and self.label else ()
        is_title = self.label is LOOSE and len(lines) == 1 and is_private(lines[0].text)
        return bool(lines) and (
            is_title or (self.label is not LOOSE and not any(each.text for each in lines))
        )

    def _has_name(self, node: OutlineNode) -> bool:
        return bool(node.name) or any(entry.label and entry.label.field == "name" for entry in node.entries)

    def _labelled(self, node: OutlineNode, label: Label, text: str, line: Line) -> None:
        pieces = [(label, text)] if literal(text) is not None else [*cut(node.part, label, text)]
        for each, piece in pieces:
            assert each is not None
            self._begin(each, line._replace(text=line.text if label is LOOSE else piece), node)

    def _begin(self, label: Label, line: Line, node: OutlineNode | None = None) -> None:
        self.entry = LabelledLines(label, [line])
        self.label = label
        (node or self.node).entries.append(self.entry)

    def _loose(self, line: Line) -> None:
        self.nested_sheet = None
        if self.entry and self.label is LOOSE:
            self.entry.lines.append(line)
        else:
            self._begin(LOOSE, line)

    def _prose(self, line: Line) -> None:
        node = self.nested_sheet or self.node
        if not self.entry:
            is_lead = self.node.part.prose and not self.node.entries and not self._in_group()
            self.label = None if is_lead else LOOSE
            self.entry = LabelledLines(self.label, [])
            self.node.entries.append(self.entry)
        pieces = [(self.label, line.text)] if line.verbatim else [*cut(node.part, self.label, line.text)]
        self.entry.lines.append(line._replace(text=pieces[0][1]))
        for label, piece in pieces[1:]:
            assert label is not None
            self._begin(label, line._replace(text=piece), node)

    def _in_group(self) -> bool:
        return bool(self.stack[-1].group) and self.node is self.stack[-1].node

    # Stat blocks

    def _sheet_for(self, node: OutlineNode) -> PartFormat:
        """The part that a stat block within this one is."""
        above: OutlineNode | None = node
        while above:
            if found := next((child.part for child in above.part.children if child.part.stats), None):
                return found
            above = above.parent
        raise AssertionError("the root holds sheets")

    def _nameless_block(self, node: OutlineNode, text: str) -> bool:
        block = stat_block(self._sheet_for(node), text)
        return block.begins and not block.lead and (block.is_whole or not block.rest)

    def _is_name(self, text: str) -> bool:
        return (
            is_short(text) and len(text) <= 40 and not labelled(text) and not whole_block(self.lexicon, text)
        )

    def _stats(self, line: Line, following: str) -> bool:
        sheet = self.nested_sheet or (self.node if self.node.part.stats else None)
        part = sheet.part if sheet else self._sheet_for(self.node)
        start = label_at_start((sheet or self.node).part, line.text)
        if start and start[0].field not in part.stats:
            if not (start[0].gathers and stat_block(part, start[1]).is_whole):
                return False
            line = line._replace(text=start[1])
        block = stat_block(part, line.text)
        if start and block.lead and not start[0].gathers:
            return False
        if block.stats and key(block.lead) in (*_STATS_WORDS, key(sheet.name) if sheet else ""):
            block = block._replace(lead="")
        if not block.stats:
            is_next = (
                not (sheet and not sheet.has_stats)
                and not (self._awaits_value() and not (self.label and self.label.gathers))
                and self._is_name(line.text)
            )
            if not (
                is_next and stat_block(part, following).begins and self._starts_sheet(part, following, sheet)
            ):
                return False
            block = Block(unbulleted(line.text), [], "")
        elif not block.is_whole and (
            block.lead or start or block.rest or not (sheet or (block.begins and self._takes_stats()))
        ):
            return False
        if block.lead or not sheet:
            title = title_of(block.lead, True) if block.lead else self._named_above()
            is_listed = self.stack[-1].group is part
            sheet = self._open(part, title, line.number, block.lead)
            if is_listed:
                self._enter(sheet)
            else:
                self.nested_sheet = sheet
        sheet.has_stats = sheet.has_stats or bool(block.stats)
        sheet.entries += [LabelledLines(label, [line._replace(text=text)]) for label, text in block.stats]
        self.entry, self.label = None, None
        if block.rest:
            sheet.keep(line)
        return True

    def _named_above(self) -> Title:
        """A stat block with no name is that of its part, or of the one that `敵：車掌` has just named."""
        if self.entry and self.label and self.label.gathers:
            texts = [unbulleted(line.text) for line in self.entry.lines if line.text]
            if texts and self._is_name(texts[-1]) and len([*mentions(texts[-1])]) == 1:
                return title_of(texts[-1], True)
        return Title(self.node.name)

    def _takes_stats(self) -> bool:
        part = self.node.part
        return part is not self.lexicon.root and (
            any(child.part.stats for child in part.children) or any(label.gathers for label in part.table)
        )

    def _starts_sheet(self, part: PartFormat, text: str, sheet: OutlineNode | None) -> bool:
        """Whether the line before this one is a name: it begins a stat block, or a second one."""
        block = stat_block(part, text)
        if block.lead or (block.rest and not block.is_whole):
            return False
        if sheet:
            given = {entry.label.field for entry in sheet.entries[:40] if entry.label}
            return sheet is self.nested_sheet or any(label.field in given for label, _ in block.stats[:1])
        return not self._takes_stats() or bool(self.node.entries)
