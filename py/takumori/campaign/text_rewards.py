"""The rewards that a scenario's own text names, for its ending to offer."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from takumori.base.records import per_record
from takumori.base.text import Param
from takumori.engine.book import Book, Chapter
from takumori.engine.world import World
from takumori.scenario.inline_rolls import RollInline, asks_in

_MARKUP = re.compile(r"\*\*|__|[`\\]|^[ >]{0,12}(?:[-*+] )?")


class TextReward(NamedTuple):
    key: str
    """It holds its words, so that a revision moves no pick to another reward."""
    section: tuple[Chapter, ...]
    """The chapter that it stands in, after the one above that."""
    label: Param
    line: str
    command: RollInline
    """For nobody yet."""

    def already_given(self, state: World[Any]) -> set[str]:
        """From the text, where a table's cell has its labels after its section's name."""
        this, name = self.command.grant(state, ""), self.section[-1].name
        return {
            each.who
            for each in state.campaign.granted
            if (each.what, each.lead) == (this.what, this.lead) and f"{each.heading} ".startswith(f"{name} ")
        }


def _pieces(chapter: Chapter, heading: str) -> Iterator[tuple[str, str, str]]:
    """Each line, or cell of a table, with its whole line and what it stands under."""
    columns: list[str] = []
    for raw in (chapter.name, *chapter.text.splitlines()):
        line = _MARKUP.sub("", raw).strip()
        if "|" not in line:
            columns = []
            yield line, line, heading
            continue
        cells = [cell.strip() for cell in line.strip("|").split("|")]
        columns = columns or cells
        for cell, column in zip(cells, columns, strict=False):
            yield cell, " ".join(cells), f"{column}\n{cells[0] * (cell != cells[0])}\n{heading}"


def _rewards(book: Book, game_id: str) -> Iterator[TextReward]:
    above: list[Chapter] = []
    for chapter in book.chapters:
        if chapter.name or not above:  # A nameless one goes on from the one before.
            above = [*(each for each in above if each.depth < chapter.depth), chapter]
        section, seen = tuple(above[-2:]), defaultdict[str, Iterator[int]](count)
        for words, line, heading in _pieces(chapter, "\n".join(each.name for each in section[::-1])):
            for inline in asks_in(words, heading, game_id) if re.search(r"\d", words) else ():
                ways = (inline.ask, *inline.ask.others()) if inline.ask and inline.ask.is_reward else ()
                for way, ask in enumerate(ways):
                    command = RollInline(words, (), heading=heading, at=inline.start, way=way)
                    yield TextReward(
                        f"{chapter.id}.{zlib.crc32(line.encode()):x}.{next(seen[line])}",
                        section,
                        ask.label,
                        line,
                        command,
                    )


@per_record
def text_rewards(book: Book, game_id: str) -> tuple[TextReward, ...]:
    return tuple(_rewards(book, game_id))
