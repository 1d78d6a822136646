"""A pasted list of assets or skills, cut into entries: a name, labelled values, and the effect's text."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any, Generic, TypeVar

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT, PARAGRAPH_LIMIT
from takumori.base.records import per_record, replace, specs
from takumori.base.text import Text
from takumori.scenario_text.lines import heading, is_short, lines_of, unbulleted
from takumori.scenario_text.words import any_of, fold, key, spellings

R = TypeVar("R")

_LABELS = {
    "name": Text("名前|名称|アセット名|スキル名|アセット", "Name"),
    "level": Text("レベル|LV|SL", "Level"),
    "timing": Text("タイミング", "Timing"),
    "skills": Text("技能|使用技能|判定", "Skills|Skill|Check"),
    "difficulty": Text("難易度|目標値", "Difficulty"),
    "target": Text("対象", "Target"),
    "range": Text("射程", "Range"),
    "cost": Text("崩壊値|崩壊率|コスト|消費|侵蝕値|共鳴率", "Cost|Collapse cost"),
    "limit": Text("制限|使用回数|回数|使用条件", "Limit|Uses"),
    "text": Text("効果|内容", "Effect"),
    "note": Text("解説|説明|種別|分類|最大LV|最大レベル|ディスト|クラス", "Description|Kind|Max level"),
}
_FIELD_OF = {key(word): name for name, words in _LABELS.items() for word in spellings(words)}
_WORD = any_of([word for words in _LABELS.values() for word in spellings(words)])
_LABEL = re.compile(
    rf"(?:【|(?<!\S)\[(?!LV|SL|レベル))({_WORD})[】\]] ?:?(?![をにがはの])|(?<![^\s/、,|(・》」】。])({_WORD}) ?:"
    rf"|(?<![^\s/、,|(・》」】])(崩壊値|コスト|制限|cost)(?= ?\d)|(?<![^\s/|])(タイミング|技能|対象|射程|効果) +(?=\S)",
    re.IGNORECASE,
)
_BRACKETED = re.compile(
    r"[《≪«〈<「『【\[]([^》≫»〉>」』】\]]{1,80})[》≫»〉>」』】\]](?=$|[\s:(/、,|【\[]|LV|レベル|\d)",
    re.IGNORECASE,
)
_LEVEL = re.compile(
    r"(?<![a-z+*×\[-])\(?(?:LV|SL|レベル|level)[. :]{0,2}(\d{1,2})(?:/\d+)?\)?", re.IGNORECASE
)
TIMINGS = {
    "major": r"メジャー?(?:アクション)?|major(?: action)?",
    "minor": r"マイナー?(?:アクション)?|minor(?: action)?",
    "reaction": r"リアクション|reaction",
    "setup": r"セットアップ(?:プロセス)?|set-?up",
    "initiative": r"イニシア(?:チ|ティ)ブ(?:プロセス)?|initiative",
    "cleanup": r"クリ(?:ンナ|ーンア|ンア|ーンナ)ップ(?:プロセス)?|clean-?up",
    "other": r"オート(?:アクション)?|いつでも|その他|auto|any ?time",
}
ALWAYS = r"常時|パッシブ|always(?: on)?|passive"
_EDGES = " \u3000\t/／、,，|｜・"
_NOTHING = re.compile(r"[-ー―—─]*|なし|無し|none|n/a", re.IGNORECASE)

NUMBERS_READ = Text(
    "「{name}」の数値を、効果の文章から読み取りました。", "The numbers of “{name}” were read from its text."
)
_EMPTY = Text(
    "読み取れる項目がありません。名前の行に続けて、「タイミング：」や「効果：」を書いてください。",
    "Nothing here can be read. Give a name on one line, then “Timing:” or “Effect:”.",
)
_TOO_LONG = Text("一度に読めるのは{limit}文字までです。", "At most {limit} characters can be read at once.")


@dataclass
class ListEntry:
    name: str = ""
    values: dict[str, tuple[str, str]] = field(default_factory=dict)
    """For each label, the word that was written and its value."""
    loose: list[str] = field(default_factory=list)
    """Words beside the name that have no label, such as a bare timing."""
    lines: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Kept in the text, though they are no effect."""

    def take(self, label: str, read: Callable[[str], Mapping[str, Any] | None]) -> Mapping[str, Any]:
        """The fields that a value gives. One that `read` cannot make out stays for the text."""
        if label in self.values:
            value = fold(self.values[label][1])
            fields = {} if is_nothing(value) else read(value)
            if fields is not None:
                del self.values[label]
            return fields or {}
        for word in self.loose if label in ("timing", "skills") else ():
            if fields := read(word):
                self.loose.remove(word)
                return fields
        return {}

    @property
    def text(self) -> str:
        """With all that nothing has taken, so that no word is dropped."""
        left = [f"{word}：{value}" for word, value in self.values.values() if not is_nothing(value)]
        return "\n".join(filter(None, (*self.lines, *left, " ".join(self.loose), *self.notes)))[
            :PARAGRAPH_LIMIT
        ]


def is_nothing(value: str) -> bool:
    return bool(_NOTHING.fullmatch(fold(value)))


def whole_number(name: str, high: int) -> Callable[[str], dict[str, int] | None]:
    def read(value: str) -> dict[str, int] | None:
        found = re.fullmatch(r"\+?(\d{1,3}) ?(?:点|%|/ ?\d+)?", value)
        return {name: int(found[1])} if found and int(found[1]) <= high else None

    return read


def one_of(name: str, words: Mapping[str, str]) -> Callable[[str], dict[str, str] | None]:
    """`words` are patterns, for each value of the field."""

    def read(value: str) -> dict[str, str] | None:
        return next(({name: it} for it, word in words.items() if re.fullmatch(word, value, re.I)), None)

    return read


def _rows(text: str) -> str:
    """A spreadsheet's or a Markdown table's rows, under a line of labels, become labelled lines."""
    lines = [each for each in text.splitlines() if not re.fullmatch(r"[-:|\t ]*\|[-:|\t ]*", each)]
    for (at, line), mark in product(enumerate(lines[:5]), "\t|,"):
        head = [cell.strip('\ufeff" ') for cell in line.strip("| ").split(mark)]
        fields = [_FIELD_OF.get(key(cell)) for cell in head]
        if sum(map(bool, fields)) > max(len(head) // 2, 1):
            name = fields.index("name") if "name" in fields else 0
            head[name] = "名前"
            rows = csv.reader((f"{each.strip('| ')}\n" for each in lines[at + 1 :]), delimiter=mark)
            cells = (sorted(zip(head, row, strict=False), key=lambda x: x[0] != "名前") for row in rows)
            return "\n".join(f"{label}：{cell}" for row in cells for label, cell in row if cell.strip())
    return text


def _cut(line: str) -> tuple[str, list[tuple[str, str]]]:
    """What stands before a line's first label, and each label with its value."""
    found = list(_LABEL.finditer(fold(line)))
    ends = [*(each.start() for each in found), len(line)]
    pairs = [
        (each[each.lastindex or 0], line[each.end() : end].strip(_EDGES))
        for each, end in zip(found, ends[1:], strict=True)
    ]
    front = line[: ends[0]].strip(_EDGES)
    if pairs and front.endswith(("(", "（")):
        front, (word, value) = front[:-1], pairs[-1]
        pairs[-1] = word, value.rstrip(")）")
    return front, pairs


def _begun(front: str) -> ListEntry:
    """`《軋む爪》 LV3 メジャー`, or `軋む爪：ダイス+2個。`."""
    entry, folded = ListEntry(), fold(front)
    level, named = _LEVEL.search(folded), _BRACKETED.match(folded)
    if named:
        entry.name, start = front[1 : named.end() - 1], named.end()
    else:
        colon = re.search(r"[:/|]|$", folded)
        start = min(each.start() for each in (level, colon) if each)
        aside = re.search(r"\([^()]*\) ?$", folded[:start])
        start = aside.start() if aside and aside.start() and colon and colon[0] else start
        entry.name = front[:start]
    entry.name, rest = entry.name.strip(_EDGES)[:LINE_LIMIT], front[start:]
    if level := _LEVEL.search(fold(rest)):
        entry.values["level"] = "LV", level[1]
        rest = f"{rest[: level.start()]} {rest[level.end() :]}"
    rest = rest.strip(_EDGES + ":：")
    while word := re.match(r"\(?([^\s/、,|():。+\d-]{1,10})(?:[\s/,|():]+|$)", fold(rest)):
        entry.loose.append(word[1])
        rest = rest[word.end() :]
    entry.lines += [rest] if rest else []
    return entry


def _lines(text: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it was marked as a heading."""
    for line in lines_of("\n".join(_rows(text).splitlines())):
        if found := not line.verbatim and heading(line.text):
            yield (line.text if found[0] == "【" else found[1]), True
        else:
            yield unbulleted(line.text), heading(line.text[:2] + "x") is not None


def entries(text: str) -> tuple[list[ListEntry], list[str]]:
    """And the lines that belong to no entry, such as a title."""
    if len(text) > PARAGRAPH_LIMIT:
        raise Error(_TOO_LONG(limit=PARAGRAPH_LIMIT))
    lines = [(*_cut(line), marked) for line, marked in _lines(text)]
    found, waiting, apart = [ListEntry()], "", True
    for at, (front, pairs, marked) in enumerate(lines):
        entry = found[-1]
        awaited = waiting and (not marked or front.startswith("【"))  # `【肉体】` looks like a heading.
        begins = bool(front) and not awaited and _begins(front, entry, lines[at : at + 2], apart=apart)
        if begins:
            found.append(_begun(front))
        elif front and waiting and _FIELD_OF[key(waiting)] != "name":
            _put(entry, waiting, front)
        elif front:
            entry.lines.append(front)
        for word, value in pairs:
            label = _FIELD_OF[key(word)]
            if label == "name":
                found.append(_begun(value))
                continue
            if label == "timing" and label in found[-1].values:  # A name was not recognised: never merge two.
                found.append(ListEntry())
            _put(found[-1], word, value)
        if front or pairs:
            waiting = pairs[-1][0] if pairs and not pairs[-1][1] else ""
        # An entry that had its effect on its first line is whole.
        apart = not (front or pairs) or (begins and bool(found[-1].lines))
    kept = [each for each in found if each.values or (each.name and (each.lines or each.loose))]
    if not kept:
        raise Error(_EMPTY)
    return kept, [each.name or each.text for each in found if each not in kept and (each.name or each.text)]


def _begins(
    front: str, entry: ListEntry, lines: list[tuple[str, list[tuple[str, str]], bool]], *, apart: bool
) -> bool:
    (_, pairs, marked), folded = lines[0], fold(front)
    level = _LEVEL.search(folded)
    if marked or _BRACKETED.match(folded) or (level and "。" not in folded[: level.end()]):
        return True
    if ":" in folded:  # `名前：効果`, unless it is one more label of an entry that has them.
        return (apart or not entry.name) and not pairs
    labels = pairs or (lines[1][1] if len(lines) > 1 and not lines[1][0] else [])
    repeats = any(_FIELD_OF[key(word)] in entry.values for word, _ in labels)
    fresh = apart or repeats or not entry.name or bool(labels and entry.lines and not entry.values)
    return is_short(front) and fresh


def _put(entry: ListEntry, word: str, value: str) -> None:
    label = _FIELD_OF[key(word)]
    if not value:
        return
    if label in ("cost", "level") and (more := re.match(r"(\d+)[\s/、,|]+(?=\D)", fold(value))):
        entry.lines.append(value[more.end() :])
        value = more[1]
    if label == "text":
        entry.lines.append(value)
    elif label == "note":
        entry.notes.append(f"{word}：{value}")
    elif label in entry.values and label != "level":
        entry.lines.append(f"{word}：{value}")
    else:
        entry.values[label] = word, value


def accepted(record: Any, name: str, value: object) -> bool:
    try:
        specs(type(record))[name].check(value)
    except Error:
        return False
    return True


@dataclass(frozen=True)
class ListReader(Generic[R]):
    """How a game reads one kind of entry, which is `Worded` and has a `name` and a `text`."""

    blank: R
    labels: Callable[[ListEntry], dict[str, Any]]
    """The fields that an entry's labels give."""
    reread: Callable[[R], R]
    """With the clauses, and whatever else, that its text gives."""
    in_play: tuple[str, ...] = ("id",)
    """What an entry keeps when a list replaces it."""

    def differs(self, entry: R) -> bool:
        """Whether its text gives numbers, and not the ones that it has."""
        return _differs(entry, self.reread)

    def listed(self, text: str, present: Iterable[Any]) -> tuple[list[R], list[str]]:
        """A list's entries, and its stray lines. One that has the name of a `present` one is to replace it."""
        found, stray = entries(text)
        known, records = {key(each.name): each for each in present if each.name}, []
        for entry in found:
            old: Any = known.pop(key(entry.name), self.blank)
            fields = self.labels(entry) | {name: getattr(old, name) for name in self.in_play}
            blank: Any = self.blank
            new: Any = self.reread(replace(blank, **fields, name=entry.name, text=entry.text))
            # The same words again, say at a higher level, keep the player's corrections and switches.
            is_same = old.is_reviewed and (old.text, old.timing) == (new.text, new.timing) and old.text
            records.append(replace(new, clauses=old.clauses, covered=old.covered) if is_same else new)
        return records, stray


@per_record
def _differs(entry: Any, reread: Callable[[Any], Any]) -> bool:
    def numbers(each: Any) -> object:
        clauses = (replace(c, words="", switch="off" if c.is_offer else c.switch) for c in each.clauses)
        return Counter(clauses), replace(each, clauses=(), covered=(), reviewed=0)

    read = reread(entry)
    return bool(read.clauses or not entry.clauses) and numbers(read) != numbers(entry)
