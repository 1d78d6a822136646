"""The shape of a game's rules page. One source serves the app and docs/rules/."""

from collections.abc import Iterator

from takumori.base.fields import Spec
from takumori.base.records import record, specs
from takumori.base.text import Text
from takumori.engine.registry import manifest_of


@record
class Rule:
    id: str
    text: Text
    rulings: tuple[Text, ...] = ()
    """Our choices where the author's text is unclear."""


@record
class RuleChapter:
    title: Text
    rules: tuple[Rule, ...] = ()
    note: Text | None = None
    """For facts from outside the text, and for what is the table's call."""


@record
class Rulebook:
    """What a game's `rules.toml` holds."""

    credit: Text
    chapters: tuple[RuleChapter, ...]
    glossary: tuple[Text, ...]
    """The game's terms, with the English that the app and the code use."""


def settings_of(rule: Rule, settings: type) -> Iterator[tuple[str, Spec]]:
    """The settings that switch a rule, by field name."""
    return ((name, spec) for name, spec in specs(settings).items() if spec.rule == rule.id)


def rulebook_of(game_id: str) -> Rulebook:
    book: Rulebook = manifest_of(game_id).parts["rulebook"]()
    return book
