"""One line as a name and its stats: `深きもの×3 STR14 かぎ爪25% 1D6 鱗がある`."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from takumori.base.text import Text
from takumori.scenario_text.lines import unbulleted
from takumori.scenario_text.phrases import patterns_of
from takumori.scenario_text.values import NUMBER, Number
from takumori.scenario_text.vocabulary import Entries, Label, PartFormat
from takumori.scenario_text.words import COPIES, PHRASE_LIMIT, any_of, fold, spellings

_GAP = re.compile(r"[\s、,/|;:。・()]*")
_TOKEN = re.compile(r"《[^》]{1,40}》|「[^」]{1,40}」|[^\s、,/|;:。()]+")
_UNIT = re.compile(r" ?(?:%|点|ポイント)")
_ROLLED = r"\(?\d{1,2}d\d{1,3}(?: ?[-+] ?\d{1,3})?\)?(?: ?[×*x] ?\d{1,2})?"
_WORKED = re.compile(
    rf"各?(?:{_ROLLED}[ =(→]+)?(?P<it>{NUMBER})(?:(?: - |[-~〜]| ?\+ ?)\d{{1,3}})?(?![d\d])|{_ROLLED}|[-―—](?![\w ]?\d)",
    re.I,
)
"""A sheet's number as authors give it: `14`, `3D6 11`, `80 - 5`, `10-11`, `2D6` or `-`."""


class Block(NamedTuple):
    lead: str
    stats: list[tuple[Label, str]]
    rest: str
    tail: str = ""
    """What follows the last stat, as it was written."""

    @property
    def majors(self) -> set[str]:
        """The fields that only a sheet would give."""
        own = {label.field for label, _ in self.stats if not label.minor}
        return own | {"copies"} if own and COPIES.search(fold(self.lead)) else own


def as_number(text: str) -> tuple[str, Text | None]:
    """And what was assumed, if the text names no one number."""
    folded = fold(text).upper()
    if found := re.search(r"(?<![D\d])(?<![-+×*X] )(?<![-+×*X])(\d+)( - |[-~〜]| ?\+ ?)(\d+)$", folded):
        left, sign, right = int(found[1]), found[2].strip(), int(found[3])
        if sign == "+" or (sign == "-" and right < left):
            return str(left + right if sign == "+" else left - right), None
        return str((left + right + 1) // 2), _MIDDLE(text=text)
    if re.fullmatch(_ROLLED, folded, re.I):
        count, sides, *more = map(int, re.findall(r"-?\d+", folded.replace(" ", "")))
        times = more.pop() if re.search("[×*X]", folded) else 1
        return str(((count * (sides + 1) + 1) // 2 + sum(more)) * times), _MIDDLE(text=text)
    found = _WORKED.fullmatch(folded)
    return (text if not found else found["it"] or "0"), None


_MIDDLE = Text("「{text}」は、平均の値にしました。", "“{text}” was taken at its average.")


@cache
def _stat_patterns(part: PartFormat) -> list[tuple[Label, re.Pattern[str]]]:
    """The value is the group `it`."""
    singles, lists = [], []
    for label in (label for label in part.table if label.field in part.stats):
        value = label.value or part.value(label.field)
        if isinstance(value, Entries):
            sources = [
                re.sub(r"\(\?P<g\d+>", "(?:", pattern.pattern).replace(".+?", r"[^\s、,/|;:。%]{1,20}?")
                for entry in value.parts
                for phrase in entry.phrases
                for pattern, _ in patterns_of(entry, phrase)
            ]
            lists.append((label, re.compile(f"(?P<it>{'|'.join(sources)})", re.I)))
        else:
            is_worked = part.has("side") and type(value) is Number
            own = _WORKED.pattern.replace("?P<it>", "?:") if is_worked else value.pattern
            source = rf"【?(?:{any_of(spellings(label.words))})】? *[:=]? *(?P<it>{own})(?!d?\d|\.\d|/\d+d)"
            singles.append((label, re.compile(source, re.I)))
    return singles + lists


def _stats_in(part: PartFormat, folded: str) -> Iterator[tuple[int, int, Label | None, tuple[int, int]]]:
    """Each stat, and each word between stats, with its span and the span of its value."""
    position = 0
    while (gap := _GAP.match(folded, position)) and (position := gap.end()) < len(folded):
        for label, pattern in _stat_patterns(part):
            found = pattern.match(folded, position, position + PHRASE_LIMIT)
            if found and (not isinstance(label.value, Entries) or re.search(r"\d", found[0])):
                end = (_UNIT.match(folded, found.end()) or found).end()
                yield position, end, label, found.span("it")
                break
        else:
            token = _TOKEN.match(folded, position)
            end = token.end() if token else position + 1
            yield position, end, None, (0, 0)
        position = end


@lru_cache(maxsize=64)
def stat_block(part: PartFormat, line: str) -> Block:
    text = unbulleted(line)
    stats: list[tuple[Label, str]] = []
    lead, rest, tail = text, [], ""
    if part.stats and (not part.words.ja or re.search(r"[\d:：]", text)):
        for start, end, label, (a, b) in _stats_in(part, fold(text)):
            if label:
                lead = lead if stats else text[:start].rstrip(" \u3000:：、,/／(（")
                stats.append((label, text[a:b]))
                tail = text[end:]
            elif stats:
                rest.append(text[start:end])
    return Block(lead, stats, " ".join(rest), tail.lstrip(" \u3000、,/／。)）"))
