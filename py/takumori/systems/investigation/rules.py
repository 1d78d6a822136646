"""The 調査フェイズ's part of a game's rules page."""

from pathlib import Path

from takumori.base.records import record
from takumori.base.text import Text
from takumori.content.files import read_bilingual
from takumori.content.rulebook import Rulebook, RuleChapter


@record
class _RulesFile:
    chapters: tuple[RuleChapter, ...]
    glossary: tuple[Text, ...]


def with_investigation(book: Rulebook) -> Rulebook:
    """Its chapters go before the game's own, and its terms after."""
    part = read_bilingual(Path(__file__).with_name("rules.toml"), _RulesFile)
    return Rulebook(book.credit, part.chapters + book.chapters, book.glossary + part.glossary)
