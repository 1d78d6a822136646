"""One line as a name and its stats: `深きもの×3 STR14 かぎ爪25% 1D6 鱗がある`."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from takumori.base.text import Text
from takumori.scenario_text.lines import unbulleted
from takumori.scenario_text.values import Number
from takumori.scenario_text.vocabulary import Entries, Label, PartFormat, pattern_of
from takumori.scenario_text.words import PHRASE_LIMIT, any_of, fold, key, spellings

_GAP = re.compile(r"[\s、,/|;:。・()]*")
_WORD = re.compile(r'[《〈<][^》〉>]{1,40}[》〉>]|「[^」]{1,40}」|"(?:[^"\\]|\\.){0,200}"|[^\s、,/|;:。()]+')
_ONE_WORD = r"[^\s、,/|;:。%]{1,20}?"
_DIGIT = re.compile(r"\d")
_AFTER_A_LABEL = re.compile(r"[各約(]?\d+(?![\d%])")
_UNIT = re.compile(r" ?(?:%|点|ポイント)")
_IN_PROSE = re.compile(
    r"[とをがはにで]| ?(?:との|の(?:対抗|ダメージ)|以[上下]|未満|対抗|(?:回復|消費|減少|ラウンド)(?![\w ]{0,3}[:\d]))"
)
"""What follows a number in a sentence, as in `STR18との対抗`, and never in a block."""
_AMOUNT = re.compile(r"[-+]?\d++(?:dx?\d*+)?+(?:[-+][\dd]++)*+(?: ?(?:%|点|ポイント))?+", re.I)
_DICE = re.compile(rf"(?<![a-z\d])(?=\d++d[x\d]){_AMOUNT.pattern}", re.I)
_A_SENTENCE = re.compile(r"[ぁ-ゖ][)」]?(?:。|$)|[ぁ-ゖ]、|\b[a-z]+ [a-z]+ [a-z]+\b")

_ROLLED = r"\(?\d{1,2}d\d{1,3}(?: ?[-+] ?\d{1,3})?\)?(?: ?[×*x] ?\d{1,2})?"
_LACKING = r"(?:[-―—ー─?]+|(?:該当)?なし|不明|n/a)(?! ?\d)|\d+ ?[→⇒] ?\d+"
"""No number, or two of which either may be meant."""
_WORKED = (
    rf"{_LACKING}|[各約]?(?:{_ROLLED}[ =(→]+)?\d+(?:,\d{{3}})*(?:(?: - |[-~〜]| ?\+ ?)\d{{1,3}})?(?![d\d])"
    rf"|{_ROLLED}"
)
"""A sheet's number as authors give it: `14`, `3D6 11`, `80 - 5`, `10-11`, `2D6` or `-`. `-2` is a change, and none."""
_AVERAGE = Text("「{text}」は、平均の値にしました。", "“{text}” was taken at its average.")


class StatValue(NamedTuple):
    label: Label
    text: str

    @property
    def is_entry(self) -> bool:
        return isinstance(self.label.value, Entries)

    @property
    def is_lacking(self) -> bool:
        return type(self.label.value) is Number and bool(re.fullmatch(_LACKING, fold(self.text), re.I))

    @property
    def is_rolled(self) -> bool:
        return type(self.label.value) is Number and bool(re.fullmatch(_ROLLED, fold(self.text), re.I))


class StatLine(NamedTuple):
    lead: str
    """What stands before the first stat: all of a line that has none."""
    stats: tuple[StatValue, ...] = ()
    rest: str = ""
    """The other words between and after the stats."""
    tail: str = ""
    """What follows the last stat, as it was written."""
    unbroken: int = 0
    """How many stats come before any other word."""

    @property
    def majors(self) -> set[str]:
        """The fields that only a sheet would give."""
        return {each.label.field for each in self.stats if not each.label.minor}


def as_number(text: str) -> tuple[str, Text | None]:
    """And what was assumed, if the text names no one number."""
    folded = fold(text).lstrip("各約")
    if not re.fullmatch(_WORKED, folded, re.I) or re.fullmatch(_LACKING, folded, re.I):
        return text, None
    if re.fullmatch(_ROLLED, folded, re.I):
        count, sides, *more = map(int, re.findall(r"-?\d+", folded.replace(" ", "")))
        times = more.pop() if re.search("[×*xX]", folded) else 1
        return str(((count * (sides + 1) + 1) // 2 + sum(more)) * times), _AVERAGE(text=text)
    plain = re.sub(rf"^{_ROLLED}[ =(→]+", "", folded, flags=re.I)
    if not (found := re.fullmatch(r"(\d{1,9}) ?([-+~〜]) ?(\d+)", plain)):
        return plain, None
    left, sign, right = int(found[1]), found[2], int(found[3])
    if sign == "+" or (sign == "-" and right < left):
        return str(left + right if sign == "+" else left - right), None
    return str((left + right + 1) // 2), _AVERAGE(text=text)


@cache
def label_pattern(part: PartFormat) -> re.Pattern[str]:
    """`STR`, `【STR】`, `STR（筋力）：` or `平均HP`, up to its value."""
    labels = (each for each in part.table if each.field in part.stats and not isinstance(each.value, Entries))
    words = any_of([word for each in labels for word in spellings(each.words)])
    return re.compile(
        rf"(?:平均|目撃時の?|average )?[【\[]?({words})(?: ?\([^\d()]{{1,12}}\))?[】\]]? *[:=…]* *", re.I
    )


@cache
def _value_patterns(part: PartFormat, label: Label) -> list[re.Pattern[str]]:
    """Compiled when the label is first met. Most of a sheet's labels share one, and a list's are its phrases' own."""
    value = label.value or part.value(label.field)
    if isinstance(value, Entries):
        entry = value.parts[0]
        wordings = (each for phrase in entry.phrases if not phrase.needs_label for each in phrase.wordings)
        sources = [pattern_of(entry, each).pattern.replace(".+?", _ONE_WORD) for each in wordings]
    else:
        is_worked = part.has("side") and type(value) is Number and value.spec.low >= 0
        sources = [rf"(?:{_WORKED if is_worked else label.looks})(?!d?\d|\.\d|/\d+d)"]
    return [re.compile(each, re.I) for each in sources]


@cache
def lists_of(part: PartFormat) -> list[Label]:
    """The stats whose entries need no label, as `かぎ爪25% 1D6` needs none."""
    return [each for each in part.table if each.field in part.stats and isinstance(each.value, Entries)]


def _stat_at(part: PartFormat, folded: str, start: int) -> tuple[Label, slice, int] | None:
    """Its label, the place of its value, and its end."""
    limit = start + PHRASE_LIMIT
    word = label_pattern(part).match(folded, start, limit)
    named = part.by_word.get(key(word[1]), ()) if word else ()
    options = [(label, word.end()) for label in named if word and label.field in part.stats]
    options += [(label, start) for label in lists_of(part) if _DIGIT.search(folded, start, start + 60)]
    for label, at in options:
        fits = (each.match(folded, at, limit) for each in _value_patterns(part, label))
        found = next(filter(None, fits), None)
        if found and (at > start or _DIGIT.search(found[0])):
            end = (_UNIT.match(folded, found.end()) or found).end()
            if not _IN_PROSE.match(folded, end) or (at == start and not label.minor):
                return label, slice(*found.span()), end
    return None


def may_have_stats(part: PartFormat, text: str) -> bool:
    """A quick look, which spares most sections the rest."""
    folded, label = fold(text), label_pattern(part)
    ends = (each.start() for each in _AFTER_A_LABEL.finditer(folded))
    return any(found.end() >= end for end in ends for found in label.finditer(folded, max(end - 32, 0), end))


def looks_like_stats(sheet: PartFormat, text: str) -> bool:
    """It opens with no sentence, but with dice, or a stat's word and a number."""
    entries = (
        part for each in lists_of(sheet) if isinstance(each.value, Entries) for part in each.value.parts
    )
    labels = [label_pattern(part) for part in (sheet, *entries)]
    opening = "".join(fold(text)[:PHRASE_LIMIT].partition("。")[:2])
    numbers = [_AMOUNT.match(opening, found.end()) for each in labels for found in each.finditer(opening)]
    told = filter(None, (*numbers, *_DICE.finditer(opening)))
    return not _A_SENTENCE.search(opening) and any(not _IN_PROSE.match(opening, each.end()) for each in told)


@lru_cache(maxsize=512)
def stat_line(part: PartFormat, line: str) -> StatLine:
    text = unbulleted(line)
    folded, position = fold(text), 0
    if not part.stats or (part.words.ja and not re.search(r"[\d:―—-]", folded)):
        return StatLine(text)
    stats: list[StatValue] = []
    rest: list[str] = []
    lead, last, unbroken = text, len(text), 0
    while (gap := _GAP.match(folded, position)) and (start := gap.end()) < len(folded):
        if found := _stat_at(part, folded, start):
            label, value, position = found
            lead = lead if stats else text[:start].rstrip(" \u3000:：、,/／(（")
            stats.append(StatValue(label, text[value]))
            last, unbroken = position, unbroken + (not rest)
        else:
            position = word.end() if (word := _WORD.match(folded, start)) else start + 1
            rest += [text[start:position]] * bool(stats)
    return StatLine(lead, tuple(stats), " ".join(rest), text[last:].lstrip(" \u3000、,/／。)）"), unbroken)
