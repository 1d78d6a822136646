"""The sheets that a passage gives, and who each is."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from takumori.engine.book import NO_PART
from takumori.scenario_text.book import ENEMY_WORDS, NPC_WORDS
from takumori.scenario_text.gathering import Gathered, group_of
from takumori.scenario_text.headings import Lexicon, Title, title_of
from takumori.scenario_text.labels import FOR_GM, is_header, label_at_start, label_called
from takumori.scenario_text.lines import Line, unbulleted
from takumori.scenario_text.passages import Passage
from takumori.scenario_text.stat_blocks import blocks_in, is_data_word, is_mark, without_data_word
from takumori.scenario_text.stat_lines import stat_block
from takumori.scenario_text.words import any_of, fold, mask, spellings

_ALLY, _ENEMY = (re.compile(any_of(spellings(words)), re.I) for words in (NPC_WORDS, ENEMY_WORDS))
_ASPECT = re.compile("(?:セリフ|台詞|描写|概要|解説|説明|設定|外見|性格|特徴|プロフィール).?")
"""Headings that tell of somebody, and name nobody."""
_PERSON = re.compile(r"([^:。、(「]{1,20})(?=\(.{1,40}\)|:.)")


class FoundSheet(NamedTuple):
    title: Title
    line: int
    lines: Sequence[Line]
    is_ally: bool = False


def sheets_in(passage: Passage, group: Passage | None, lexicon: Lexicon) -> list[FoundSheet]:
    """One for each stat block. The first is its heading's, unless a line names it or the heading names nobody."""
    sheet, is_marked = lexicon.sheet, bool(passage.mark)
    is_aspect = is_data_word(sheet, passage.title) or _ASPECT.fullmatch(passage.title)
    owner = (
        next((each for each in passage.above() if not _is_nameless(each, lexicon)), None)
        if is_aspect
        else passage
    )
    if owner and owner is not passage and owner.mark == NO_PART and not is_marked:
        return []
    gathered, is_ally = Gathered(sheet, passage, lexicon), _is_ally(passage, group, lexicon)
    is_listed = sheet in (group_of(group, lexicon), lexicon.title(passage.title).part)
    has_stats = re.search(r"\d", mask(passage.title)) and len(stat_block(sheet, passage.title).majors) > 1
    own = [Line(passage.line, passage.title)] if has_stats and not lexicon.title(passage.title).quoted else []
    blocks, rest = blocks_in(sheet, [*own, *gathered.lines], least=0 if is_marked else 2 - is_listed)
    if not blocks and not is_marked:
        is_list = is_ally and group_of(passage, lexicon) is sheet and not passage.children
        return [*_people(passage, lexicon)] if is_list else []
    gathered.take()
    heading = lexicon.title((owner or passage).title)
    if not (heading.part and (heading.name or heading.quoted)):
        heading = title_of(without_data_word((owner or passage).title) or passage.title, True)
    if not blocks:
        return [FoundSheet(heading, passage.line, gathered.lines, is_ally)]
    sheets = [
        FoundSheet(title_of(each.name, True) if each.name else heading, each.line.number, each.lines, is_ally)
        for each in blocks
    ]
    above = [line for line in rest if line.text and line.number < blocks[0].line.number]
    is_theirs = is_marked or is_listed or len(above) <= 1 or any(line.heads for line in above)
    is_named = owner and not _is_nameless(owner, lexicon) and not (owner.is_title and len(blocks) > 1)
    if not blocks[0].name or (is_named and is_theirs and not blocks[0].is_sure):
        marks = (*heading.marks, *(line.text for line in above if is_mark(sheet, line.text)))
        told = [*_without_numbers([line for line in above if line.text not in marks], lexicon)]
        sheets[0] = sheets[0]._replace(title=heading._replace(marks=marks), lines=[*told, *blocks[0].lines])
    return sheets


def _without_numbers(lines: Sequence[Line], lexicon: Lexicon) -> Iterator[Line]:
    """Above a block, a number such as a SAN loss may be the room's, unless it has a heading among the block's."""
    is_headed = False
    for line in lines:
        start, is_headed = label_at_start(lexicon.sheet, line.text), is_headed or line.heads
        is_told = start and start[0].field not in lexicon.sheet.stats
        yield line if is_told or is_headed else line._replace(verbatim=True)


def _is_nameless(passage: Passage, lexicon: Lexicon) -> bool:
    return bool(is_data_word(lexicon.sheet, passage.title) or not passage.title or group_of(passage, lexicon))


def _is_ally(passage: Passage, group: Passage | None, lexicon: Lexicon) -> bool:
    """By the nearest heading that says."""
    own = [passage] if lexicon.title(passage.title).part else []
    for each in (*own, *filter(None, [group]), *passage.above()):
        words = "" if each.is_title else fold(each.title).partition(":")[0]
        if _ENEMY.search(words) or _ALLY.search(words):
            return not _ENEMY.search(words)
    return False


def _people(passage: Passage, lexicon: Lexicon) -> Iterator[FoundSheet]:
    """`浜野由紀（26）依頼人。`, each on a line under the heading of the NPCs."""
    for line in passage.body:
        found = _PERSON.match(fold(text := unbulleted(line.text)))
        if found and not (
            is_header(found[1]) or label_called(lexicon.sheet, found[1]) or FOR_GM.search(found[1])
        ):
            told = Line(line.number, text[found.end() :].lstrip(":： "), verbatim=True)
            yield FoundSheet(Title(text[: found.end()].strip()), line.number, [told], is_ally=True)
