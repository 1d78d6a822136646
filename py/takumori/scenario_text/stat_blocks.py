"""Finding the stat blocks among a section's lines, and the name of each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from takumori.scenario_text.labels import LOOSE, LabelledLines, by_label, label_at_start
from takumori.scenario_text.lines import Line, is_short, labelled, unbulleted
from takumori.scenario_text.stat_lines import Block, stat_block
from takumori.scenario_text.vocabulary import Entries, PartFormat
from takumori.scenario_text.words import any_of, fold, key, spellings

_DATA = "能力値|ステータス|戦闘データ|戦闘用データ|データ|基本データ|副能力値|特性値|戦闘|stats|statistics|stat block|characteristics|abilities"
_SKILLS = ("技能", "skills")
_DATA_WORD = re.compile(rf"(?:の|\s|^)[(【]?(?:{_DATA})[)】]?$", re.I)


@dataclass
class StatBlock:
    line: Line
    """Where it begins."""
    name: str
    """Blank where only its heading names it."""
    is_sure: bool = False
    """The name stands on the line of its stats. One on the line above may only describe what the heading names."""
    lines: list[Line] = field(default_factory=list)
    majors: set[str] = field(default_factory=set)


def without_data_word(name: str) -> str:
    """`グールのステータス` is グール's, and `ステータス` is nobody's name."""
    found = _DATA_WORD.search(fold(name))
    return name[: found.start()].strip() if found else name


def is_data_word(sheet: PartFormat, heading: str) -> bool:
    """It heads a piece of a stat block, as `ステータス` and `技能` do."""
    return bool(heading and (sheet.label(heading) or not without_data_word(heading)))


def is_mark(sheet: PartFormat, text: str) -> bool:
    """It says what kind of sheet this is, as `非公開` does."""
    return any(key(text) in map(key, spellings(each.say)) for each in sheet.phrases if each.say)


@cache
def _major(sheet: PartFormat) -> re.Pattern[str]:
    labels = (each for each in sheet.table if each.field in sheet.stats and not each.minor)
    return re.compile(
        rf"(?:{any_of([word for each in labels for word in spellings(each.words)])})[】 :=各(]*\d", re.I
    )


def _stats(sheet: PartFormat, text: str) -> Block | None:
    """Unless the line is a sentence that mentions a number or two, or has a label of another kind."""
    block, start = stat_block(sheet, text), label_at_start(sheet, text)
    if key(block.lead) in _SKILLS or not without_data_word(block.lead):
        block = block._replace(lead="")
    if not block.stats or (start and (block.lead or start[0].field not in sheet.stats)):
        return None
    is_sentence = len(block.lead) > 40 or re.search("[ぁ-ゖ].*[ぁ-ゖ]|。", block.rest)
    is_plain = not block.lead and (not is_sentence or (labelled(text) and start))
    is_whole = len(block.majors) >= (3 if is_sentence else 2) and "。" not in block.lead
    return block._replace(lead=without_data_word(block.lead)) if is_plain or is_whole else None


def _with_stats(
    sheet: PartFormat, lines: Sequence[Line], host: PartFormat | None = None
) -> Iterator[tuple[Line, Block | None, bool]]:
    """And whether it is a label's. Under one such as 呪文, a number or two are not the sheet's."""
    is_told = False
    for line in lines:
        start = label_at_start(sheet, line.text) if line.text and not line.verbatim else None
        if start or line.heads:
            is_told = bool(start and start[0].field not in sheet.stats and (line.heads or not start[1]))
        if host and not line.verbatim and (own := label_at_start(host, line.text)):
            is_told = isinstance(own[0].value, Entries) and not own[1]
        block = _stats(sheet, line.text) if line.text and not line.verbatim else None
        is_told = is_told and not (block and len(block.majors) >= 3 and unbulleted(line.text) == line.text)
        yield line, None if is_told else block, is_told or bool(start)


def _is_name(sheet: PartFormat, text: str) -> bool:
    is_other = labelled(text) or label_at_start(sheet, text) or re.search(r"^[!※<]|\d ?[歳才%]", fold(text))
    return is_short(text) and len(text) <= 40 and not is_mark(sheet, text) and not is_other


def blocks_in(
    sheet: PartFormat, lines: Sequence[Line], host: PartFormat | None = None, least: int = 2
) -> tuple[list[StatBlock], list[Line]]:
    """And the lines that belong to none. A block has at `least` so many stats that only a sheet would give.

    Within another part, its `host`, a block ends at the first line that is no sheet's.
    """
    if least and not any(_major(sheet).search(fold(line.text)) for line in lines):
        return [], [*lines]
    blocks: list[StatBlock] = []
    rest: list[Line] = []
    block = None
    for line, stats, is_labelled in _with_stats(
        sheet, [_without_host(sheet, each, host) for each in lines], host
    ):
        if host and label_at_start(host, line.text) and not (block and stats):
            block = stats = None
        elif stats and stats.majors:
            again = len(stats.majors & block.majors) if block else 2
            name = stats.lead or (_take_name(sheet, block.lines if block else rest, host) if again else "")
            if name or again >= 2:
                blocks.append(block := StatBlock(line, name, is_sure=bool(stats.lead)))
        elif host and line.text and not (stats or is_labelled):
            block = None
        (block.lines if block else rest).append(line)
        if block and stats:
            block.majors |= stats.majors
    scraps = (line for each in blocks if len(each.majors) < least for line in each.lines)
    return [each for each in blocks if len(each.majors) >= least], sorted(
        [*rest, *scraps], key=lambda line: line.number
    )


def _without_host(sheet: PartFormat, line: Line, host: PartFormat | None) -> Line:
    """`敵：時計守 STR18 CON15` is a block after the host's label."""
    start = host and not line.verbatim and label_at_start(host, line.text)
    return line._replace(text=start[1]) if start and start[0].gathers and _stats(sheet, start[1]) else line


def _take_name(sheet: PartFormat, lines: list[Line], host: PartFormat | None) -> str:
    """The name on a line of its own just above, or the one that `敵：車掌` has given. A host does not keep the former."""
    above = [line for line in lines[-4:] if without_data_word(unbulleted(line.text))]
    if not above or above[-1].verbatim:
        return ""
    before = len(above) > 1 and label_at_start(host or sheet, above[-2].text)
    if before and not before[0].gathers and (above[-2].heads or not before[1]):  # It is that label's value.
        return ""
    start = host and label_at_start(host, above[-1].text)
    is_link = start and start[0].gathers and not re.search("[、,]", fold(start[1]))
    name = without_data_word(start[1] if start and is_link else unbulleted(above[-1].text))
    if not _is_name(sheet, name):
        return ""
    if host and not is_link:
        lines.remove(above[-1])
    return name


def sheet_entries(sheet: PartFormat, lines: Sequence[Line]) -> list[LabelledLines]:
    """Each stat under its label. The lines between them are placed as any part's are."""
    entries: list[LabelledLines] = []
    waiting: list[Line] = []
    for line, block, is_labelled in _with_stats(sheet, lines):
        if block and not (block.rest and is_labelled and not block.majors):
            entries += (placed := by_label(sheet, waiting, LOOSE))
            entries += (LabelledLines(label, [line._replace(text=text)]) for label, text in block.stats)
            entries += [LabelledLines(LOOSE, [line])] * bool(block.rest)
            # A list under a bare label goes on past the entries that are stats.
            is_list = placed and placed[-1].lines[0].blank and unbulleted(line.text) != line.text
            waiting = (
                [each for each in waiting if each.number == placed[-1].lines[0].number] if is_list else []
            )
        elif is_labelled or line.verbatim or not line.text or without_data_word(line.text):
            waiting.append(line)
    return entries + by_label(sheet, waiting, LOOSE)
