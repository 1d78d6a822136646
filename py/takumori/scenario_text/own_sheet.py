"""A PC that its player typed out, for a game that no sheet site exports."""

import re
from functools import partial
from typing import Any

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT, PARAGRAPH_LIMIT
from takumori.base.records import replace
from takumori.engine.book import SHEET_PREFIX, Chapter
from takumori.exchange.reading import OwnCharacter
from takumori.scenario_text.context import At, Names
from takumori.scenario_text.lines import is_short, labelled
from takumori.scenario_text.reading import read_chapters
from takumori.scenario_text.scenarios import vocabulary_of
from takumori.scenario_text.vocabulary import Vocabulary
from takumori.scenario_text.words import fold

_NAME = re.compile(r"名前|氏名|(?:キャラクター|キャラ|pc) ?名|(?:character )?name", re.IGNORECASE)


class _NoSheet(Exception):
    pass


def _name_at(lines: list[str]) -> tuple[int, str] | None:
    pairs = ((at, labelled(line)) for at, line in enumerate(lines[:3]))
    return next(((at, pair[1]) for at, pair in pairs if pair and _NAME.fullmatch(fold(pair[0]))), None)


def own_sheet(text: str, game_id: str, *, expected: bool) -> OwnCharacter | None:
    """Unless a PC is `expected`, the text must label its name: a monster's stat block starts with a bare one."""
    if not game_id or len(text) > PARAGRAPH_LIMIT:
        return None
    vocabulary, lines = vocabulary_of(game_id), text.strip().splitlines()
    if vocabulary.own_sheet is None or not lines:
        return None
    named = _name_at(lines)
    if not named and expected and is_short(lines[0]) and not re.search(r"\d", lines[0]):
        named = 0, lines[0].strip("■◆●#【】 　")
    if not named:
        return None
    at = At(Names())
    del lines[named[0]]
    try:
        sheet = vocabulary.own_sheet("\n".join(lines), partial(_read, vocabulary, at), at)
    except (_NoSheet, Error):
        return None
    doubts = tuple(each.text for each in at.findings if each.kind != "understood")
    pc = replace(sheet, id="", name=named[1][:LINE_LIMIT], side="pc", copies=1)
    return OwnCharacter(game_id, pc, doubts)


def _read(vocabulary: Vocabulary, at: At, text: str) -> Any:
    chapter = Chapter("chapter1", "-", text, 1, "■-\n", mark=SHEET_PREFIX)
    file, findings = read_chapters((chapter,), vocabulary)
    if [each.name for each in file.sheets] != ["-"] or file.book.handouts:
        raise _NoSheet
    (sheet,), blank = file.sheets, vocabulary.sheet.blank
    if all(getattr(sheet, name) == getattr(blank, name) for name in vocabulary.sheet.stats):
        raise _NoSheet
    at.findings += findings
    return sheet
