"""Text in and out by a game's id: what the screens and the command line call."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from takumori.base.kinds import entry_kind, field_kinds
from takumori.base.records import specs
from takumori.base.text import Language, Text
from takumori.engine.book import ScenarioFile
from takumori.engine.edits import write
from takumori.engine.game import load_game
from takumori.engine.registry import part_of
from takumori.saves.documents import as_text
from takumori.saves.pictures import KeepPicture
from takumori.saves.scenario import read_scenario
from takumori.scenario.rules import scenario_rules
from takumori.scenario_text.bodies import whole_block
from takumori.scenario_text.book import root_of, sheet_part, template
from takumori.scenario_text.headings import lexicon_of
from takumori.scenario_text.lines import labelled, sections
from takumori.scenario_text.reading import Reading, read_text
from takumori.scenario_text.vocabulary import PartFormat, Vocabulary
from takumori.scenario_text.words import key
from takumori.scenario_text.writing import write_text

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


def from_text(
    data: bytes | str,
    game_id: str,
    present: ScenarioFile | None = None,
    spent: Iterable[str] = (),
    keep: KeepPicture | None = None,
) -> Reading:
    """A scenario's text, or its file. `read_text` has the details."""
    text = as_text(data)
    if re.match(r'\s*\{\s*"', text):
        return Reading(read_scenario(text, game_id, keep), ())
    return read_text(text, vocabulary_of(game_id), present, spent)


def to_text(file: ScenarioFile, game_id: str, language: Language = "ja") -> str:
    return write_text(file, vocabulary_of(game_id), language)


def template_of(game_id: str, language: Language) -> str:
    return vocabulary_of(game_id).template.render(language)


def looks_like_scenario(text: str, game_id: str) -> bool:
    """Whether it has a stat block, or a heading and another sign of a scenario."""
    lexicon = lexicon_of(root_of(vocabulary_of(game_id)))
    found = sections(text[:_GLANCE])
    lines = [line.text for section in found for line in section.body if line.text]
    headings = [section.title for section in found[1:]]
    return (
        any(lexicon.title(each).part for each in headings)
        or any(lexicon.opened_by(line) or whole_block(lexicon, line) for line in lines)
        or (bool(headings) and any(line.endswith(("。", ".")) for line in lines))
        or any(
            (label := part.label(pair[0])) and label.sign
            for pair in map(labelled, lines)
            if pair and key(pair[0]) in lexicon.label_words
            for part in lexicon.parts
        )
    )


def marks_for(game_id: str) -> Mapping[str, Text]:
    """What the GM may mark a section as, by the kind of part."""
    return {"sheet": Text("ステータス", "Stat block"), "paper": Text("ハンドアウト", "Handout")}


def with_mark(file: ScenarioFile, game_id: str, chapter_id: str, mark: str) -> Reading:
    """The scenario with one section marked, to be put on the table as a revision."""
    return Reading(write(file, ("book", "chapters", chapter_id, "mark"), mark), ())
