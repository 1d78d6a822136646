"""Chat palettes: a command a line, with headings, `{variables}` and changes to resources."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from takumori.base.errors import Error
from takumori.base.fields import parse_integer
from takumori.base.text import Text
from takumori.dice.check import COMMON, Notation
from takumori.dice.grammar import read_expression
from takumori.dice.labels import read_label
from takumori.dice.language import Parsed, parse
from takumori.dice.scanner import MAX_LENGTH, NotationError, Scanner, half_width
from takumori.dice.sums import Sum

MAX_NESTING = 50

_HEADING = re.compile(r"(?:[#＃]{2,}|[/／]{2}\s*[-－ー]{3,}|[◆■])[\s◆■]*(.*?)[-－\s◆■]*")
_DEFINITION = re.compile(r"[/／]{2}([^=＝]+)[=＝](.*)")
VARIABLE = re.compile(r"[{｛]([^{}｛｝]*)[}｝]")
# ー is a minus only before a number or at the end, so that :パワー-1 changes パワー.
# A sign within brackets is part of a label, as in :ナイフ(ダメージ+1).
_CHANGE = re.compile(
    r"[:：]\s*((?:[^\s:：(（]|[(（][^\s:：()（）]*[)）])+?)\s*([-+=＋－＝−]|ー(?=[\d(（]|\s|$))"
)
_NEXT_CHANGE = re.compile(rf"(?<!\S)(?={_CHANGE.pattern})")
_JOINED_CHANGES = re.compile(r"(?<!\S)[:：]\S+")
_JOINT = re.compile(r"(?<=[\d)）])(?=[:：])")
_AMOUNT = re.compile(rf"(?<!\S){_CHANGE.pattern}((?:\s*\d[\ddDｄＤ]*)?)")
_NO_BONUS = ("", "-", "±0", "なし", "無し", "none")

_NO_SIGN = Text("増減は :HP-3、:HP+3、:HP=10 のように書きます。", "Write a change as :HP-3, :HP+3 or :HP=10.")
_UNKNOWN = Text(
    "「{name}」という変数は、パレットにもシートにもありません。",
    "Neither the palette nor the sheet has a value called “{name}”.",
)
_NO_SHEET = Text(
    "キャラクターが選ばれておらず、共通のパレットにも「{name}」という変数はありません。",
    "No character is chosen, and the table’s palette has no value called “{name}”.",
)
_CYCLE = Text(
    "変数「{name}」の参照が循環しています。", "The variable “{name}” is defined in terms of itself."
)
_TOO_LARGE = Text(
    "変数「{name}」は、中身が長すぎるか、変数の入れ子が深すぎます。",
    "The variable “{name}” grows too long or nests too deep.",
)


class PaletteSection(NamedTuple):
    heading: str
    lines: tuple[str, ...]


class Palette(NamedTuple):
    sections: tuple[PaletteSection, ...] = ()
    variables: Mapping[str, str] = {}
    """By `key_of` their names."""


class ResourceChange(NamedTuple):
    """`:HP-1D3`. The amount carries its sign, and is added unless it `sets` the value."""

    resource: str
    amount: Parsed
    sets: bool = False

    @property
    def command(self) -> str:
        """What makes the same change again."""
        amount = self.amount.command
        sign = "=" if self.sets else "+" * (not amount.startswith("-"))
        return f":{self.resource}{sign}{amount}"


class LineAction(NamedTuple):
    """What a line does: a roll, changes to resources, or both."""

    parsed: Parsed | None
    changes: tuple[ResourceChange, ...] = ()

    @property
    def label(self) -> str:
        parts = [self.parsed, *(change.amount for change in self.changes)]
        return " ".join(part.label for part in parts if part and part.label)


class Unfinished(NamedTuple):
    """A line such as `CCB<=` or `:HP-`, which waits for its number."""

    before: str
    after: str

    def completed(self, answer: str) -> str:
        """The line with the answer in place: a number, or dice where the line allows them."""
        try:
            answer = str(parse_integer(answer))
        except Error:
            if not answer.strip():
                raise
        answer = answer.strip()
        # 1D6+2 in answer to `:HP-` is all to be taken away.
        if half_width(self.before).endswith(tuple("-*/")) and re.search(r".[-+*/]", half_width(answer)):
            answer = f"({answer})"
        return f"{self.before}{answer} {self.after}".strip()


def key_of(name: str) -> str:
    """Names match whatever their width or case."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


@lru_cache(maxsize=32)
def read_palette(text: str) -> Palette:
    sections: list[tuple[str, list[str]]] = [("", [])]
    variables: dict[str, str] = {}
    for line in filter(None, map(str.strip, text.removeprefix("\ufeff").splitlines())):
        if heading := _HEADING.fullmatch(line[:200]):
            sections.append((heading[1], []))
        elif definition := _DEFINITION.fullmatch(line):
            variables.setdefault(key_of(definition[1]), definition[2].strip())
        elif not line.startswith(("//", "／／")):
            sections[-1][1].append(line)
    return Palette(
        tuple(PaletteSection(heading, tuple(lines)) for heading, lines in sections if lines), variables
    )


class Variables:
    """What `{name}` stands for: a palette's own variable, or else a value of the sheet."""

    def __init__(self, palette: str = "", sheet: Mapping[str, str] | None = None) -> None:
        self._written = {key_of(name): value for name, value in (sheet or {}).items()}
        self._written.update(read_palette(palette).variables)
        self._unknown = _NO_SHEET if sheet is None else _UNKNOWN
        self._expanded: dict[str, str] = {}

    def expand(self, text: str, within: tuple[str, ...] = ()) -> str:
        done, end = "", 0
        for found in VARIABLE.finditer(text):
            done += text[end : found.start()]
            done += _fitted(self._value(found[1], within), done)
            end = found.end()
            if len(done) > MAX_LENGTH:
                raise Error(_TOO_LARGE(name=found[1]))
        return done + text[end:]

    def _value(self, name: str, within: tuple[str, ...]) -> str:
        key = key_of(name)
        if key not in self._expanded:
            if key not in self._written:
                raise Error(self._unknown(name=name))
            if key in within:
                raise Error(_CYCLE(name=name))
            if len(within) >= MAX_NESTING:
                raise Error(_TOO_LARGE(name=name))
            self._expanded[key] = self.expand(self._written[key], (*within, key))
        return self._expanded[key]


def _fitted(value: str, before: str) -> str:
    """A value as it must be written after `before`, so that `1D3{DB}` and `1D3+{DB}` take any bonus."""
    plain = half_width(before)
    if not plain.isascii() and not plain.startswith(":"):
        return value  # In a label.
    none = half_width(value).strip().lower() in _NO_BONUS
    if plain.rstrip().endswith(("+", "-")):
        return "0" if none else value
    if re.search(r"[0-9)]\Z", plain):
        return "" if none else "+" * bool(re.match(r"[0-9(]", half_width(value))) + value
    return value


def needs_sheet(line: str) -> bool:
    """Whether a line reads a character's values or changes them."""
    return bool(VARIABLE.search(line[:MAX_LENGTH]) or _NEXT_CHANGE.search(line[:MAX_LENGTH]))


def changed_names(line: str) -> list[str]:
    """The resources that a line changes, as it writes them."""
    return [found[1] for found in _NEXT_CHANGE.finditer(_with_changes_apart(line[:MAX_LENGTH]))]


def rename_changes(line: str, rename: Callable[[str], str]) -> str:
    """Each change under another name, in half-width letters."""
    return _AMOUNT.sub(
        lambda found: f":{rename(found[1])}{half_width(found[2] + found[3].lstrip())}",
        _with_changes_apart(line),
    )


def _with_changes_apart(line: str) -> str:
    """`:HP-1:MP-2` is two changes, while a colon inside a label is only text."""
    return _JOINED_CHANGES.sub(lambda found: _JOINT.sub(" ", found[0]), line)


def resolve(line: str, variables: Variables, notation: Notation = COMMON) -> LineAction | Unfinished:
    """What a line of a palette, or a typed one, does. Raises `Error` for one that is no command."""
    return read_line(variables.expand(line), notation)


def read_line(expanded: str, notation: Notation) -> LineAction | Unfinished:
    text = _with_changes_apart(expanded.strip())
    starts = [found.start() for found in _NEXT_CHANGE.finditer(text[: MAX_LENGTH + 1])]
    if text.startswith((":", "：")) and 0 not in starts:
        raise Error(_NO_SIGN)
    parsed, changes = None, []
    for start, end in zip([0, *starts], [*starts, len(text)], strict=True):
        if starts and start == end:
            continue
        try:
            if start in starts:
                changes.append(_read_change(text[start:end], notation))
            else:
                parsed = parse(text[start:end], notation)
        except NotationError as error:
            before, after = text[: start + error.position].rstrip(), text[start + error.position :]
            if error.wants_number and half_width(before).endswith(tuple("+-*/<>=≤≥(,@")):
                return Unfinished(before, after)
            raise
    return LineAction(parsed, tuple(changes))


def _read_change(text: str, notation: Notation) -> ResourceChange:
    found = _CHANGE.match(text)
    assert found
    sets = found[2] in "=＝"
    scan = Scanner(text, notation.default_sides)
    scan.position = start = found.end() if sets else found.start(2)
    read = partial(read_expression, dice=True)
    tree = read(scan)
    label = read_label(scan, start, read)
    return ResourceChange(
        found[1], Parsed(Sum(tree), str(tree) if scan.throws else f"C({tree})", label), sets
    )
