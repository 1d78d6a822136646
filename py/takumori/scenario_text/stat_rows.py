"""What each line is to a sheet: its numbers, one of its labels, or prose that only mentions a number."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from takumori.scenario_text.context import At, Names
from takumori.scenario_text.inline import goes_on
from takumori.scenario_text.labels import LOOSE, LabelledLines, by_label, is_prose, label_at_start
from takumori.scenario_text.lines import Line, labelled, unbulleted
from takumori.scenario_text.stat_lines import StatLine, lists_of, stat_line
from takumori.scenario_text.values import Number
from takumori.scenario_text.vocabulary import NOTES, Entries, Label, PartFormat, word_of
from takumori.scenario_text.words import COPIES, bracketed, fold

_DATA = re.compile(
    r"(?:との|の|\s|^)[(【〈<\[]?(?:能力値|ステータス|(?:戦闘用?|基本)?データ|副能力値|特性値|戦闘"
    r"|stats|statistics|stat block|characteristics|abilities|combat)[)】〉>\]]?:?(?= ?\([^()]*\)$|$)",
    re.I,
)
_EDITION = r"(?:(?:第|coc ?)?[67](?:版|th(?: ed(?:ition|\.)?)?)|coc ?[67]|[新旧]版)(?:用|の場合|対応)?"
_EDITION_TAG = re.compile(
    rf" ?[(【〈<\[](?:{_EDITION}|[^\s()]{{1,12}}trpg[版用]?)[)】〉>\]]:? ?|(?:^|の| ){_EDITION}(?:[ :]+|$|の?(?=[ァ-ヴ能]))",
    re.I,
)
"""Beside a name or above a block, where a text prints each NPC for two editions."""
_SENTENCE = re.compile(r"[ぁ-ゖ].*[ぁ-ゖ]|。|\b[a-z]+ [a-z]+ [a-z]+\b")
_NO_NAME = re.compile(
    r"(?:技能|skills)$|(?:移動|mov|ビルド|build|年齢|age|攻撃回数)\D{0,3}\d|[^:]{1,20}: ?[-+]?\d++(?![体匹人])",
    re.I,
)
"""Before a line's stats: numbers that the sheet has no field for."""
_TORN = re.compile(r"\d%[、,] ?[^\d、,。]{1,20}$")


class Row(NamedTuple):
    line: Line
    stats: StatLine | None = None
    label: Label | None = None
    """The one that it begins with, or that stands alone above it."""


def without_data_word(name: str) -> str:
    """`グールのステータス` is グール's, and `ステータス` is nobody's name."""
    if tag := _EDITION_TAG.search(fold(name)):
        name = f"{name[: tag.start()]} {name[tag.end() :]}".strip()
    found = _DATA.search(fold(name))
    return (name[: found.start()] + name[found.end() :]).strip() if found else name


def is_data_word(sheet: PartFormat, heading: str) -> bool:
    """It heads a piece of a stat block, as `ステータス（変身後）` and `技能` do."""
    word = bracketed(heading)[0] or heading
    return bool(word and (sheet.label(word) or not without_data_word(word)))


def stats_of(sheet: PartFormat, text: str) -> StatLine | None:
    """Unless the line is a sentence that mentions a number or two, or has a label of another kind."""
    found = stat_line(sheet, text)
    if not found.stats or "。" in found.lead:
        return None
    lead, is_sentence, start = fold(found.lead), _SENTENCE.search(found.rest), label_at_start(sheet, text)
    is_own = start and start[0].field in sheet.stats
    if not without_data_word(lead) or (is_own and sheet.label(lead)):
        found = found._replace(lead="")
    elif _NO_NAME.match(lead) and not is_own and (not start or len(found.majors) >= 2):
        found = found._replace(lead="", rest=f"{found.lead} {found.rest}")
    elif start:
        return None
    if len(found.majors) >= 3 or not (found.lead or is_sentence):
        return found._replace(lead=without_data_word(found.lead))
    if found.lead:
        is_whole = len(found.majors) >= (1 if COPIES.search(lead) else 2)
        is_named = is_whole and len(lead) <= 40 and not is_sentence
        return found._replace(lead=without_data_word(found.lead)) if is_named else None
    is_stated = found.stats[0].is_entry or labelled(text)
    return found._replace(stats=found.stats[: found.unbroken]) if is_stated else None


def whole_line(sheet: PartFormat, text: str) -> Label | None:
    """What takes all of it, as an attack's line is taken."""
    return next((each for each in sheet.whole_lines if goes_on(each, unbulleted(text), At(Names()))), None)


def _joined(sheet: PartFormat, lines: Iterable[Line]) -> list[Line]:
    """An attack's damage may have a line of its own, and a narrow page may break a list within a name."""
    parts = [part for each in lists_of(sheet) if isinstance(each.value, Entries) for part in each.value.parts]
    joined: list[Line] = []
    for line in lines:
        at = len(joined) - 1 - (len(joined) > 1 and joined[-1].blank)
        if (
            joined
            and line.text
            and not (line.verbatim or line.heads or line.listed or joined[at].verbatim or joined[at].listed)
        ):
            above, text = joined[at].text, unbulleted(line.text)
            word = re.match(r"[^\d :]*", fold(text))
            labels = ((part, part.label(word[0] if word else "")) for part in parts)
            is_more = text[:1] in "→⇒" or any(label and label.field in part.stats for part, label in labels)
            if (is_more and not stats_of(sheet, text)) or ("%" in fold(text) and _TORN.search(fold(above))):
                whole = above + " " * (is_more or above[-1:].isascii()) + text
                found = stats_of(sheet, whole) if len(above) < 200 else None
                if found and found.stats[-1].is_entry:
                    joined[at] = Line(joined[at].number, whole)
                    continue
        joined.append(line)
    return joined


def rows_of(sheet: PartFormat, lines: Iterable[Line], host: PartFormat | None = None) -> Iterator[Row]:
    """Under a label that is no stat, such as 呪文, a number or two are not the sheet's."""
    under, is_headed = None, False
    for line in _joined(sheet, lines):
        if line.listed:
            under = None
            yield Row(line, label=sheet.by_field[line.listed[0]])
            continue
        if not line.text or line.verbatim:
            yield Row(line)
            continue
        if (not under or under.field in sheet.stats) and (whole := whole_line(sheet, line.text)):
            yield Row(line, label=whole)
            continue
        start, stats = label_at_start(sheet, line.text), stats_of(sheet, line.text)
        is_whole = stats and len(stats.majors) >= 3 and unbulleted(line.text) == line.text
        is_new = is_whole or (line.heads and (start or is_data_word(sheet, line.text)))
        is_cost = not start or (start[0].minor and isinstance(start[0].value, Number))
        if under and is_prose(under) and under.field != NOTES and not is_new and (is_headed or is_cost):
            yield Row(line._replace(verbatim=True), label=under)
            continue
        if host and (own := label_at_start(host, line.text)):
            under = own[0] if isinstance(own[0].value, Entries) and not own[1] else None
        elif start and (line.heads or not start[1]):
            under, is_headed = start[0], line.heads
        elif start or is_new:
            under = None
        is_told = under and under.field not in sheet.stats
        yield Row(line, None if is_told else stats, start[0] if start else under)


def sheet_entries(sheet: PartFormat, lines: Iterable[Line]) -> list[LabelledLines]:
    """Each stat under its label. The lines between them are placed as any part's are."""
    entries: list[LabelledLines] = []
    waiting: list[Line] = []
    above: Label | None = None  # The bare label whose list is under way.
    for line, found, label in rows_of(sheet, lines):
        if line.listed and label:
            if waiting or not entries or entries[-1].label is not label or not entries[-1].lines[-1].listed:
                entries += (*by_label(sheet, waiting, LOOSE), LabelledLines(label, []))
            entries[-1].lines.append(line)
            waiting = []
            continue
        if label and label in sheet.whole_lines:
            own = LabelledLines(label, [line._replace(text=unbulleted(line.text))])
            entries += (*by_label(sheet, waiting, LOOSE), own)
            waiting = [line._replace(text=word_of(above).ja)] if above and above in lists_of(sheet) else []
            continue
        above = label if label and not (label_at_start(sheet, line.text) or (label, ""))[1] else None
        if not found:
            is_heading = line.text and not (line.verbatim or label or without_data_word(line.text))
            waiting += [line] * (not is_heading)
            continue
        entries += by_label(sheet, waiting, LOOSE)
        start = label_at_start(sheet, line.text)
        # A list under a bare label goes on past the entries that are stats.
        is_listed = label in lists_of(sheet) and not start and unbulleted(line.text) != line.text
        waiting = [line._replace(text=word_of(label).ja)] if label and is_listed else []
        text = start[1] if start else unbulleted(line.text)
        if label and label in lists_of(sheet) and len(found.stats) == 1 and goes_on(label, text, At(Names())):
            entries.append(LabelledLines(label, [line._replace(text=text)]))
            continue
        stats = [each for each in found.stats if not each.is_lacking]
        entries += (LabelledLines(each.label, [line._replace(text=each.text)]) for each in stats)
        entries += [LabelledLines(LOOSE, [line])] * bool(found.rest or len(stats) < len(found.stats))
    return entries + by_label(sheet, waiting, LOOSE)
