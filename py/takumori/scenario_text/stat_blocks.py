"""Finding the stat blocks among a section's lines, and the name that stands above each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from takumori.scenario_text.context import At, Names
from takumori.scenario_text.inline import hear
from takumori.scenario_text.labels import label_at_start
from takumori.scenario_text.lines import Line, is_aside, is_short, labelled, unbulleted
from takumori.scenario_text.stat_lines import StatValue, looks_like_stats, may_have_stats
from takumori.scenario_text.stat_rows import Row, rows_of, stats_of, whole_line, without_data_word
from takumori.scenario_text.vocabulary import Entries, PartFormat
from takumori.scenario_text.words import COPIES, fold

PROFILE = re.compile(r"(?:^|[ 、,/]+)(?=[男女]性?(?:$|[ 、,/・])|\d+ ?[歳才]|age \d)", re.I)
"""Where `女性／19歳` begins, after a name or on a line of its own."""
_NO_NAME = re.compile(r"^[!※]|^<[a-z/!]|\d ?%|[!?]$")
_REACH = 12
"""Lines. A name may stand so far above its block, with a description between."""


@dataclass
class StatBlock:
    name: str = ""
    """Blank where only its heading names it."""
    above: list[Line] = field(default_factory=list)
    """The line that names it and the description after that, if the name is not on the line of its stats."""
    lines: list[Line] = field(default_factory=list)
    majors: dict[str, StatValue] = field(default_factory=dict)
    """By field, in the order of the text."""

    @property
    def line(self) -> int:
        return self.lines[0].number

    def is_repeated_by(self, stats: Sequence[StatValue], name: str) -> bool:
        """Then they are somebody else's."""
        again = {each.label.field for each in stats if not each.is_entry} & self.majors.keys()
        return len(again) >= (1 if name else 2) or next(iter(self.majors)) in again

    def is_whole(self, least: int) -> bool:
        """Dice alone, as in `STR 3D6 CON 3D6`, may only say how a PC is made."""
        count = len(self.majors) + (not self.above and bool(COPIES.search(fold(self.name))))
        return count >= least and (least < 2 or not all(each.is_rolled for each in self.majors.values()))


def is_mark(sheet: PartFormat, text: str) -> bool:
    """It says what kind of sheet this is, as `非公開` does."""
    return bool(hear(sheet, sheet.phrases, text, At(Names())))


def blocks_in(
    sheet: PartFormat, lines: Sequence[Line], host: PartFormat | None = None, least: int = 2
) -> tuple[list[StatBlock], list[Line]]:
    """And the lines that belong to none. A block has at `least` so many stats that only a sheet would give.

    Within another part, its `host`, a block ends at the first line that is no sheet's.
    """
    if least and not any(may_have_stats(sheet, line.text) for line in lines):
        return [], [*lines]
    blocks: list[StatBlock] = []
    rest: list[Line] = []
    block = None
    rows = rows_of(sheet, [_without_host(sheet, each, host) for each in lines], host)
    for (line, found, label), is_adrift in _adrift(rows):
        majors = [each for each in found.stats if not each.label.minor] if found else []
        if host and not line.listed and label_at_start(host, line.text) and not (block and found):
            block = None
        elif found and majors:
            before = block.lines if block else rest
            name, at = (found.lead, len(before)) if found.lead else _name_above(sheet, before, host)
            if not block or found.lead or block.is_repeated_by(majors, name):
                blocks.append(block := StatBlock(name, before[at:]))
                del before[at:]
            for each in majors:
                block.majors.setdefault(each.label.field, each)
        elif host and line.text and not (found or label or looks_like_stats(sheet, line.text)):
            block = None
        if is_adrift and not host and (least >= 2 or not block):
            line = line._replace(verbatim=True)
        (block.lines if block else rest).append(line)
    scraps = (line for each in blocks if not each.is_whole(least) for line in (*each.above, *each.lines))
    return [each for each in blocks if each.is_whole(least)], sorted([*rest, *scraps], key=lambda x: x.number)


def _adrift(rows: Iterable[Row]) -> Iterator[tuple[Row, bool]]:
    """And whether it is a minor stat, such as a check's number, that the story has come before: it may be the room's."""
    is_story = is_labels = False
    for row in rows:
        line, found, label = row
        is_prose = bool(line.text) and not (found and not found.rest)
        is_labels = is_prose and (is_labels or bool(label or labelled(line.text)) or is_aside(line.text))
        is_story = is_story or (not (found or is_labels) and line.text.endswith(("。", ".")))
        is_story = is_story and not (line.heads or (found and found.majors))
        labels = [each.label for each in found.stats] if found else [label] if label else []
        yield row, is_story and any(each.minor and not isinstance(each.value, Entries) for each in labels)


def _without_host(sheet: PartFormat, line: Line, host: PartFormat | None) -> Line:
    """`敵：時計守 STR18 CON15` is a block after the host's label."""
    start = host and not (line.verbatim or line.listed) and label_at_start(host, line.text)
    return line._replace(text=start[1]) if start and start[0].gathers and stats_of(sheet, start[1]) else line


def _name_above(sheet: PartFormat, lines: Sequence[Line], host: PartFormat | None) -> tuple[str, int]:
    """A name on a line of its own, and that line's place. In a host, also the one that `敵：車掌` has just given."""
    recent = [*enumerate(lines[-_REACH:], max(len(lines) - _REACH, 0))]
    told = [(at, line) for at, line in recent if without_data_word(line.text) and line.text[:2] != "!["]
    for distance, (at, line) in enumerate(reversed(told)):
        if line.listed:
            break
        before = distance + 1 < len(told) and told[-distance - 2][1]
        start = before and label_at_start(host or sheet, before.text)
        if before and start and not start[0].gathers and (before.heads or not start[1]):
            break  # It is that label's value.
        link = host and label_at_start(host, line.text)
        if link and link[0].gathers and not re.search("[、,]", fold(link[1])) and _is_name(sheet, link[1]):
            return link[1], len(lines)
        name = without_data_word(unbulleted(line.text))
        opens_paragraph = (not at or lines[at - 1].blank) and not name.endswith("」")
        if not line.verbatim and _is_name(sheet, name) and (not distance or opens_paragraph):
            return name, at
        if host or line.heads or line.verbatim or stats_of(sheet, line.text):
            break
    return "", len(lines)


def _is_name(sheet: PartFormat, text: str) -> bool:
    is_other = labelled(text) or label_at_start(sheet, text) or _NO_NAME.search(fold(text))
    is_plain = is_short(text) and len(text) <= 40 and not (is_other or PROFILE.match(fold(text)))
    return is_plain and not is_mark(sheet, text) and not (stats_of(sheet, text) or whole_line(sheet, text))
