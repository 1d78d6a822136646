"""Finding what can be rolled in a scenario's text: dice commands, and each game's own ways of asking."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Text
from takumori.dice.check import Notation
from takumori.dice.language import parse
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.features import Feature
from takumori.engine.registry import table_notation
from takumori.engine.world import Missing, W, World
from takumori.scenario.book_rules import AskedRoll, RollPattern, book_rules

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict(
    zip(map(ord, "　−\u2329\u232a⟨⟩"), map(ord, " -〈〉〈〉"), strict=True)
)
_WORD = re.compile(r"(?<![A-Za-z0-9])[A-Za-z0-9(][A-Za-z0-9+\-*/<>=()\[\]@]{1,59}")
_DICE = re.compile(r"(?<![0-9.])[0-9]{1,4}D[0-9]{1,4}(?:[-+*][0-9]{1,4}(?:D[0-9]{1,4})?)*", re.IGNORECASE)
_POOL = re.compile(r"[0-9][DBRU][0-9]|[0-9]D[-+][0-9]|^D(66|100)", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"/(?=[0-9]+D[0-9])", re.IGNORECASE)
"""Prose means “or” by the stroke in 4D6/2D6."""
_PIECE = re.compile(r"[^()]+")
_NOBODY = Text("振る人を選んでください。", "Choose who rolls.")


class InlineRoll(NamedTuple):
    start: int
    end: int
    ask: AskedRoll | None
    """None for a dice command, which is nobody's roll."""


def _is_command(word: str, notation: Notation) -> bool:
    """Prose is full of the likes of HO1, 3D and B2, so a command must show its dice or its game's name."""
    names = re.findall("[A-Z]+", word.upper())
    own = (
        bool(names)
        and not word.isalpha()
        and {names[0], names[0].removeprefix("S")} & notation.readers.keys()
    )
    try:
        return bool(own or _POOL.search(word)) and not parse(word, notation).label
    except Error:
        return False


def _commands(text: str, notation: Notation) -> Iterator[InlineRoll]:
    """A run of letters and signs is a command, or holds some between its brackets, or at least some dice."""
    text = _ALTERNATIVE.sub(" ", text)

    def within(start: int, end: int, patterns: tuple[re.Pattern[str], ...]) -> Iterator[InlineRoll]:
        for found in patterns[0].finditer(text, start, end):
            word = found[0].rstrip("+-*/<>=([@")
            if _is_command(word, notation):
                yield InlineRoll(found.start(), found.start() + len(word), None)
            elif len(patterns) > 1:
                yield from within(*found.span(), patterns[1:])

    return within(0, len(text), (_WORD, _PIECE, _DICE))


@lru_cache(maxsize=64)
def _rolls_in(text: str, game_id: str, settings: object) -> tuple[InlineRoll, ...]:
    inlines = []
    text = text.translate(_NARROW)

    def take(found: re.Match[str], pattern: RollPattern) -> str:
        if (ask := pattern.read(found)) is None:
            return found[0]
        inlines.append(InlineRoll(*found.span(), ask))
        return "\0" * len(found[0])

    for pattern in book_rules(game_id).patterns:
        text = pattern.regex.sub(lambda found: take(found, pattern), text)  # noqa: B023
    return tuple(
        sorted(
            [*inlines, *_commands(text, table_notation(game_id, settings))], key=lambda inline: inline.start
        )
    )


def rolls_in(text: str, state: World[Any]) -> tuple[InlineRoll, ...]:
    """In order, and none overlapping."""
    return _rolls_in(text, state.game_id, state.settings)


@record
class RollInline(AnyCommand, wire_name="takumori.engine.cues.RollCue"):
    """Have characters make the roll that some words of the scenario ask for."""

    words: str
    who: tuple[str, ...]
    secret: bool = False

    def ask(self, state: World[Any]) -> AskedRoll:
        for inline in rolls_in(self.words, state):
            if inline.ask:
                return inline.ask
        raise Missing

    def _commands(self, state: W) -> list[AnyCommand]:
        return list(self.ask(state).commands(state, self.who, self.secret))

    def refusal(self, state: W) -> Text | None:
        """One who cannot roll holds up nobody else."""
        reasons = [command.refusal(state) for command in self._commands(state)] if self.who else []
        return None if None in reasons else next(iter(reasons), _NOBODY)

    def run(self, state: W, step: Step) -> W:
        with step.secret_roll(when=self.secret):
            for command in self._commands(state):
                if command.refusal(state) is None:
                    state = command.run(state, step)
        return state


FEATURE = Feature[Any](commands=(RollInline,))
