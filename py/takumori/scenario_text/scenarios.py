"""Text in and out by a game's id: what the screens and the command line call."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from takumori.base.errors import Error
from takumori.base.kinds import entry_kind, field_kinds
from takumori.base.records import replace, specs
from takumori.base.text import Language, Text
from takumori.engine.book import PC_MARK, SHEET_PREFIX, ScenarioFile
from takumori.engine.game import load_game
from takumori.engine.registry import part_of
from takumori.exchange.documents import CHARACTER_LIMIT
from takumori.saves.documents import EMPTY, NOT_UTF8, as_text
from takumori.saves.pictures import KeepPicture
from takumori.saves.scenario import read_scenario
from takumori.scenario.merging import merged, with_marks_of
from takumori.scenario.rules import scenario_rules
from takumori.scenario_text.book import PC_KIND, sheet_part, template
from takumori.scenario_text.headings import lexicon_of
from takumori.scenario_text.reading import Reading, read_chapters
from takumori.scenario_text.sections import chapters_of
from takumori.scenario_text.vocabulary import PartFormat, Vocabulary, word_of
from takumori.scenario_text.writing import write_text

_TOO_LONG = Text(
    "シナリオのテキストが長すぎます（{limit}文字まで、いま{length}文字）。分けて取り込んでください。",
    "The scenario’s text is too long: the limit is {limit} characters, and this has {length}. Split it.",
)
_SHEET_MARKS = {SHEET_PREFIX: Text("ステータス", "Stat block"), PC_MARK: PC_KIND}
_GLANCE = 30_000
"""Characters that are enough to tell a scenario from anything else."""


@cache
def vocabulary_of(game_id: str) -> Vocabulary:
    """A game that supplies none gets the labels of its forms."""
    if load := part_of(game_id, "vocabulary"):
        own: Vocabulary = load()
        return own
    game = load_game(game_id)
    kind = entry_kind(field_kinds(game.state)["book_sheets"])
    numbers = tuple(name for name, spec in specs(kind).items() if spec.kind == "number" and name != "copies")
    mechanics = PartFormat(rules.kind()) if (rules := scenario_rules(game_id)) else None
    return Vocabulary(sheet_part(kind(side="enemy"), stats=numbers), template(Text("", "")), mechanics)


def is_file(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*"', text))


def from_text(
    data: bytes | str,
    game_id: str,
    present: ScenarioFile | None = None,
    keep: KeepPicture | None = None,
    *,
    whole: bool = False,
) -> Reading:
    """A scenario's text, or its file. Only an empty text or one past the limit is refused.

    As a revision of the `present` one, it keeps the GM's marks and what was made or changed in forms. If the text
    is the `whole` of it, having been written out by `to_text`, a part that it lacks was deleted.
    """
    text = as_text(data)
    if is_file(text):
        return Reading(read_scenario(text, game_id, keep), ())
    text = text.replace("\r\n", "\n").replace("\r", "\n").encode(errors="replace").decode()
    if len(text) > CHARACTER_LIMIT:
        raise Error(_TOO_LONG(limit=CHARACTER_LIMIT, length=len(text)))
    if "\0" in text or not text.strip():
        raise Error(NOT_UTF8 if "\0" in text else EMPTY)
    vocabulary = vocabulary_of(game_id)
    if present is None:
        return read_chapters(chapters_of(text), vocabulary)
    whole = whole or not any(each.depth for each in present.book.chapters)
    before, after = (
        read_chapters(with_marks_of(present, chapters_of(each)), vocabulary)
        for each in (write_text(present, vocabulary), text)
    )
    old, stored = before.file, {each.name: each for each in present.sheets}
    if editions := vocabulary.editions:
        sheets = (editions.as_stored(each, stored.get(each.name, each)) for each in old.sheets)
        old = replace(old, sheets=tuple(sheets))
    return after._replace(file=merged(old, present, after.file, whole=whole))


kept_reading = lru_cache(maxsize=2)(from_text)
"""The last two readings: a preview is drawn at every tap, and may switch between them."""


def to_text(file: ScenarioFile, game_id: str, language: Language = "ja") -> str:
    return write_text(file, vocabulary_of(game_id), language)


def template_of(game_id: str, language: Language) -> str:
    return vocabulary_of(game_id).template.render(language)


def looks_like_scenario(text: str, game_id: str) -> bool:
    """Whether it has prose, a part, or the terms of the game's mechanics."""
    chapters, vocabulary = chapters_of(text[:_GLANCE]), vocabulary_of(game_id)
    sentences = sum(len(re.findall(r"。|」$|[a-z]{2}\.(?!\S)", each.text, re.M)) for each in chapters)
    has_prose = sentences >= (1 if len(chapters) > 1 else 2)
    if has_prose or lexicon_of(vocabulary).terms_in(text[:_GLANCE]) >= 2:
        return True
    return any(each.parts for each in read_chapters(chapters, vocabulary).file.book.chapters)


def marks_for(game_id: str) -> Mapping[str, Text]:
    """What the GM may mark a section as, by the kind of part."""
    kinds = lexicon_of(vocabulary_of(game_id)).markable
    return {kind: _SHEET_MARKS.get(kind) or word_of(part) for kind, part in kinds.items()}


def with_mark(file: ScenarioFile, game_id: str, chapter_id: str, mark: str) -> Reading:
    """The scenario with one section marked, to be put on the table as a revision."""
    before = tuple(replace(each, parts=()) for each in file.book.chapters)
    after = tuple(replace(each, mark=mark) if each.id == chapter_id else each for each in before)
    old, new = (read_chapters(each, vocabulary_of(game_id)) for each in (before, after))
    return new._replace(file=merged(old.file, file, new.file, whole=False, marked=chapter_id))
