"""A list of assets or skills, cut into entries: a name, labelled values, and the effect's text."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from takumori.base.fields import LINE_LIMIT, PARAGRAPH_LIMIT
from takumori.scenario_text.lines import heading, is_short, lines_of, unbulleted
from takumori.scenario_text.list_rows import FIELD_OF, LABELS, is_nothing, rows_in, shaped
from takumori.scenario_text.words import PHRASE_LIMIT, any_of, fold, key, mask, spellings, split

_WORD = any_of([word for words in LABELS.values() for word in spellings(words)])
_LABEL = re.compile(
    rf"「[^「」]*」|(?:【|(?<!\S)\[(?!LV|SL|レベル))({_WORD})[】\]] ?:?(?![をにがはの])|(?<![^\s/、,|(・》」】。])({_WORD}) ?:"
    rf"|(?<![^\s/、,|(・》」】])(崩壊値|コスト|制限|個数|cost)(?= ?\d)|(?<![^\s/|])(タイミング|技能|対象|射程|効果) +(?=\S)",
    re.I,
)
"""What stands in 「」 is matched only to be passed over."""
_BRACKETED = re.compile(
    r"[《≪«〈<「『【\[]([^》≫»〉>」』】\]]{1,80})[》≫»〉>」』】\]](?=$|[\s:(/、,|【\[]|LV|レベル|\d)", re.I
)
_LEVEL = re.compile(
    r"(?<![a-z+*×\[-])\(?(?:LV|SL|レベル|level)[. :]{0,2}(\d{1,2})(?:/\d+)?(?![\dぁ-ゖ]|以[上下])\)?", re.I
)
_BETWEEN_NAMES = re.compile(r"[、,]|[ /]+(?=《)|(?<=》)(?=《)")
_ONLY_A_NAME = re.compile(
    r"(?:《[^》]+》 ?\d?|(?!LV|崩壊値|コスト|\W)[^\s\d:。+/《をがにはで-]{1,12}?)(?: ?\(?(?:LV|崩壊値|コスト) ?\d+\)?)*",
    re.I,
)
_LOOSE = re.compile(
    r"[-ー―—─]+(?:[\s/,|]+(?![\d\[(]|LV)|$)|\(?([^\s/、,|():。+\d-]{1,10})(?:[\s/,|()]+:? ?|$)"
)
"""A word beside the name, or the dash of an empty column."""
_EDGES = " \u3000\t/／、,，|｜・"


@dataclass
class ListEntry:
    name: str = ""
    start: int = 1
    """Its first line's number."""
    values: dict[str, tuple[str, str]] = field(default_factory=dict)
    """For each label, the word that was written and its value."""
    loose: list[str] = field(default_factory=list)
    """Words beside the name that have no label, such as a bare timing."""
    placed: dict[str, str] = field(default_factory=dict)
    """The target and the range among those, if they stand side by side. シーン alone could be either."""
    lines: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Kept in the text, though they are no effect."""
    bullet: str = ""
    is_sure: bool = False
    """It has a label, a level or a name in 《》, which a title or a line of prose would not."""
    told_at: int = 0
    """The line on which its effect begins."""
    data_at: int = 0
    """The line from which that gives a weapon's data, whose labels are not the entry's."""

    def take(self, label: str, read: Callable[[str], Mapping[str, Any] | None]) -> Mapping[str, Any]:
        """The fields that a value gives. One that `read` cannot make out stays for the text."""
        if label in self.values:
            value = fold(self.values[label][1])
            fields = {} if is_nothing(value) else read(value)
            if fields is not None:
                del self.values[label]
            return fields or {}
        for at, word in enumerate(self.loose):
            fits = label in ("timing", "skills") or shaped(word) == [label] or self.placed.get(label) == word
            if fits and (fields := read(word)) is not None:
                del self.loose[at]
                return fields
        return {}

    @property
    def text(self) -> str:
        """With all that nothing has taken, so that no word is dropped."""
        left = [f"{word}：{value}" for word, value in self.values.values() if not is_nothing(value)]
        lines = (*self.lines, *left, " ".join(self.loose), *self.notes)
        return "\n".join(filter(None, lines))[:PARAGRAPH_LIMIT]

    @property
    def is_entry(self) -> bool:
        is_more = self.is_sure or self.bullet or self.lines or self.loose
        return bool(self.values or (is_more and not is_nothing(self.name)))

    def put(self, word: str, value: str) -> None:
        label, self.is_sure = FIELD_OF.get(key(word), "note"), True
        if label in ("cost", "level") and (more := re.match(r"(\d+)[\s/、,|]+(?=\D)", fold(value))):
            self.lines.append(value[more.end() :])
            value = more[1]
        label = "difficulty" if label == "skills" and shaped(value) == ["difficulty"] else label  # 判定：自動
        if label == "text":
            self.lines += [value] * (not is_nothing(value))
        elif label == "note" or (label in self.values and label != "level"):
            self.notes += [f"{word}：{value}"] * bool(value)
        elif label == "level" and value:
            self.values[label] = "LV", re.sub(r"^(?:LV|SL) ?(?=\d+$)", "", value, flags=re.I)
        elif value:
            self.values[label] = word, value


class ListLine(NamedTuple):
    number: int
    text: str
    front: str
    """What stands before its first label."""
    pairs: list[tuple[str, str, int]]
    """Each label with its value and its place. A row's have none."""
    mark: str = ""
    """Of a heading."""
    bullet: str = ""
    """With its indentation."""
    is_row: bool = False

    @property
    def opening(self) -> str:
        """The field of the label that it begins with."""
        return FIELD_OF.get(key(self.pairs[0][0]), "note") if self.pairs and not self.front else ""


def list_lines(text: str) -> Iterator[ListLine]:
    """A line that only names several entries is one for each."""
    rows, raw = dict(rows_in(text)), text.split("\n")
    for line in lines_of(text):
        number, head, plain = (
            line.number,
            None if line.verbatim else heading(line.text),
            unbulleted(line.text),
        )
        names = [*split(plain, _BETWEEN_NAMES)] if len(plain) <= PHRASE_LIMIT else []
        if number in rows:
            yield ListLine(number, "", "", [(*each, -1) for each in rows[number]], is_row=True)
        elif (
            names[1:]
            and all(_ONLY_A_NAME.fullmatch(fold(each)) and not shaped(each) for each in names)
            and re.search(r"\d|》", plain)
        ):
            yield from (_cut(number, each)._replace(bullet="、") for each in names)
        elif head and head[0] != "【":
            is_label = FIELD_OF.get(key(head[1]), "name") != "name"
            yield _cut(number, head[1] + "：" * is_label)._replace(mark=head[0])
        elif head := head or heading(line.text[:2] + "x"):
            yield _cut(number, plain)._replace(mark=head[0])
        else:
            bullet = re.sub(r"(\s*\S).*", r"\1", re.sub(r"\d", "1", raw[number - 1]))
            yield _cut(number, plain)._replace(bullet=bullet * (plain != line.text))


def _cut(number: int, text: str) -> ListLine:
    found = [each for each in _LABEL.finditer(fold(text)) if each.lastindex]
    ends = [*(each.start() for each in found), len(text)]
    pairs = [
        (each[each.lastindex or 0], text[each.end() : end].strip(_EDGES), each.start())
        for each, end in zip(found, ends[1:], strict=True)
    ]
    front = text[: ends[0]].strip(_EDGES)
    if pairs and front.endswith(("(", "（")):
        front, (word, value, start) = front[:-1], pairs[-1]
        pairs[-1] = word, re.sub(r"[)）]$", "", value), start
    return ListLine(number, text, front, pairs)


def entries(text: str) -> list[ListEntry]:
    """Some are no entries, such as a title."""
    lines = [*list_lines(text)]
    found, waiting, apart = [ListEntry()], "", True
    for line, after in zip(lines, [*lines[1:], None], strict=True):
        entry, front, pairs = found[-1], line.front, line.pairs
        below = after.pairs if after and not after.is_row and after.opening not in ("", "name") else []
        is_value = waiting and (not line.mark or front.startswith("【"))  # `【肉体】` looks like a heading.
        if begins := bool(front) and not is_value and _begins(line, entry, pairs or below, apart=apart):
            found.append(_begun(front, line.number, is_name=bool(pairs or below)))
            found[-1].bullet = line.bullet
        elif front and waiting:
            entry.put(waiting, front)
        elif front and (entry.data_at or (entry.lines and "timing" in entry.values)):
            entry.lines.append(line.text)
            pairs = []
        elif front:
            entry.lines.append(front)
        for word, value, start in pairs:
            entry, label = found[-1], FIELD_OF.get(key(word), "note")
            if label == "name":
                found.append(_begun(value, line.number, is_name=True))
                continue
            if label == "timing" and label in entry.values and not start:  # Its name was missed.
                found.append(entry := ListEntry(start=line.number))
            is_data = entry.data_at or label in entry.values or word == "種別"
            if is_data and start >= 0 and entry.lines and "timing" in entry.values:
                entry.lines.append(line.text[start:])
                entry.data_at = entry.data_at or line.number
                break
            entry.put(word, value)
        if front or pairs:
            is_open = not line.is_row and pairs and not pairs[-1][1] and FIELD_OF[key(pairs[-1][0])] != "name"
            waiting = pairs[-1][0] if is_open else ""
        found[-1].told_at = found[-1].told_at or line.number * bool(found[-1].lines)
        # An entry that had its effect on its first line is whole.
        apart = not (front or pairs) or (begins and bool(found[-1].lines))
    return found


def _begins(line: ListLine, entry: ListEntry, labels: list[tuple[str, str, int]], *, apart: bool) -> bool:
    """`labels` are those that follow its front, on its line or the next."""
    folded, fields = fold(line.front), {FIELD_OF[key(each[0])] for each in labels}
    level, named, is_name = _LEVEL.search(folded), _BRACKETED.match(folded), is_short(line.front)
    is_within = entry.values and (entry.bullet or not apart)
    is_cited = named and is_within and not (is_name or folded[named.end() :].lstrip()[:1] in ":/")
    is_next = line.bullet in (entry.bullet or "、", "、") and (
        is_name or line.pairs or entry.told_at <= entry.start
    )
    if line.mark or is_next or (named and not is_cited) or (level and "。" not in folded[: level.end()]):
        return True
    if ":" in mask(line.front) and "timing" not in fields:
        # `名前：効果`, unless it is one more label of an entry that has them.
        return (apart or not entry.name) and not line.pairs
    is_again = fields & entry.values.keys() or (
        entry.lines and fields and ("text" in fields or not entry.values)
    )
    return is_name and bool(apart or is_again or not entry.name)


def _begun(front: str, number: int, *, is_name: bool) -> ListEntry:
    """`《軋む爪》 LV3 メジャー`, or `軋む爪：ダイス+2個。`. If labels follow, a colon is the name's: `変化：柔`."""
    front = unbulleted(front)
    entry, folded = ListEntry(start=number), fold(front)
    level, named = _LEVEL.search(folded), _BRACKETED.match(folded)
    if named:
        entry.name, start = front[1 : named.end() - 1], named.end()
    else:
        colon = re.search(r"[/|]| \S+:|$" if is_name and is_short(front) else r"[:/|]|$", folded)
        start = min(each.start() for each in (level, colon) if each)
        aside = re.search(r"\(([^()]*)\) ?$", folded[:start])
        is_apart = aside and aside.start() and ((colon and colon[0]) or "timing" in shaped(aside[1]))
        start = aside.start() if aside and is_apart else start
        entry.name = front[:start]
    entry.name, rest = entry.name.strip(_EDGES)[:LINE_LIMIT], front[start:]
    if level := _LEVEL.search(fold(rest)) or (re.fullmatch(r" ?(\d)", fold(rest)) if named else None):
        entry.put("LV", level[1])
        rest = f"{rest[: level.start()]} {rest[level.end() :]}"
    rest = rest.strip(_EDGES + ":：")
    while word := _LOOSE.match(fold(rest)):
        entry.loose += [word[1]] if word[1] else []
        rest = rest[word.end() :]
    for target, reach in pairwise(entry.loose):
        if "target" in shaped(target) and "range" in shaped(reach):
            entry.placed = entry.placed or {"target": target, "range": reach}
    entry.lines += [rest] if rest else []
    entry.is_sure |= folded[:1] in ("《", "≪") or any("timing" in shaped(each) for each in entry.loose)
    return entry
