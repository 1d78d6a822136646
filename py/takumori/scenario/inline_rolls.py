"""Finding what can be rolled in a scenario's text: dice commands, and each game's checks and effects."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT
from takumori.base.records import record, replace
from takumori.base.text import Text, render
from takumori.dice.check import Notation
from takumori.dice.language import parse
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.features import Feature
from takumori.engine.history import Granted
from takumori.engine.registry import table_notation
from takumori.engine.world import W, World, required
from takumori.scenario.book_rules import AskedRoll, Doable, RollPattern, book_rules

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "　\xa0\\−×✕\u2329\u232a⟨⟩", "   -**〈〉〈〉"
)
"""Letter for letter, so that positions hold. Markdown's backslash in `1D6\\+1D4` becomes a space."""
_WORD = re.compile(
    r"(?<![A-Za-z0-9])[A-Za-z0-9(]"
    r"(?:[A-Za-z0-9+\-*/<>=()\[\]@]|(?<=\d) {1,2}[-+*] {0,2}(?=\d)|(?<=\d[-+*]) (?=\d)){1,59}"
)
_DICE = re.compile(
    r"(?<![0-9.])[0-9]{1,4}D[0-9]{1,4}(?: {0,2}[-+*] {0,2}[0-9]{1,4}(?:D[0-9]{1,4})?)*", re.IGNORECASE
)
_POOL = re.compile(r"[0-9][DBRU][0-9]|[0-9]D[-+][0-9]|^D(66|100)", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"/(?=[0-9]+D[0-9])", re.IGNORECASE)
"""Prose means “or” by the stroke in 4D6/2D6."""
_PIECE = re.compile(r"[^()]+")
_LEAD = 12
_MOST_GRANTED = 200
_NO_WAY = Text("先に、上の欄で振り方を選んでください。", "First choose how it is rolled, above.")
_NOBODY = Text("振る人を選んでください。", "Choose who rolls.")


class InlineRoll(NamedTuple):
    start: int
    end: int
    ask: AskedRoll | None
    """None for a dice command, which is nobody's roll."""
    line: str = ""
    """That command."""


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
            if _is_command(line := word.replace(" ", ""), notation):
                yield InlineRoll(found.start(), found.start() + len(word), None, line)
            elif len(patterns) > 1:
                yield from within(*found.span(), patterns[1:])

    return within(0, len(text), (_WORD, _PIECE, _DICE))


@lru_cache(maxsize=64)
def _compiled(regex: str) -> re.Pattern[str]:
    """When it is first needed, since most texts need few."""
    return re.compile(regex, re.IGNORECASE | re.MULTILINE)


@lru_cache(maxsize=64)
def _sign(regex: str) -> re.Pattern[str]:
    """For lowered text: a search that ignores case is many times slower."""
    return re.compile(regex.lower())


@cache
def _patterns(game_id: str) -> Sequence[RollPattern]:
    return book_rules(game_id).patterns


@lru_cache(maxsize=64)
def _read(text: str, heading: str, game_id: str) -> tuple[tuple[InlineRoll, ...], str]:
    """What the game's patterns find, and the text with that blanked out."""
    inlines, text, heading = [], text.translate(_NARROW), heading.translate(_NARROW)
    lowered = text.lower()
    for pattern in _patterns(game_id):
        if not _sign(pattern.sign).search(lowered):
            continue
        under = [_compiled(pattern.under).search(heading)] if pattern.under else []
        if None in under:
            continue
        pieces, at = [], 0
        for found in _compiled(pattern.regex).finditer(text):
            if ask := pattern.read(found, *under):
                inlines.append(InlineRoll(*found.span(), ask))
                pieces += [text[at : found.start()], "\0" * len(found[0])]
                at = found.end()
        text = "".join([*pieces, text[at:]])
    return tuple(sorted(inlines, key=lambda inline: inline.start)), text


def asks_in(text: str, heading: str, game_id: str) -> tuple[InlineRoll, ...]:
    return _read(text, heading, game_id)[0]


def rolls_in(text: str, state: World[Any], heading: str = "") -> list[InlineRoll]:
    """In order, and none overlapping. `heading` is the name of its section, or its labels in a table."""
    asks, rest = _read(text, heading, state.game_id)
    commands = _commands(rest, table_notation(state.game_id, state.settings)) if _WORD.search(rest) else ()
    return sorted([*asks, *commands], key=lambda inline: inline.start)


@record
class RollInline(AnyCommand, wire_name="takumori.engine.cues.RollCue"):
    """Have characters make the check, or take the effect, that some words of the scenario hold."""

    words: str
    """A whole paragraph, since what a number means depends on what stands round it."""
    who: tuple[str, ...]
    secret: bool = False
    heading: str = ""
    at: int = 0
    """The first that starts from here on is meant."""
    way: int = 0
    """A position in `ways`."""

    def inline(self, state: World[Any]) -> InlineRoll:
        asks = asks_in(self.words, self.heading, state.game_id)
        return required(each for each in asks if each.start >= self.at)

    def ways(self, state: World[Any]) -> list[AskedRoll]:
        ask = self.inline(state).ask
        return [ask, *ask.at_table(state), *ask.others()] if ask else []

    def ask(self, state: World[Any]) -> AskedRoll:
        return required(ask for way, ask in enumerate(self.ways(state)) if way == self.way)

    def grant(self, state: World[Any], who: str) -> Granted:
        """The letters before it tell it from a like reward in its section, whatever marks stood between them."""
        before = self.words[: self.inline(state).start].rpartition("\n")[2]
        lead, what = "".join(filter(str.isalpha, before))[-_LEAD:], self.ask(state).label
        return Granted(who, render(what, "ja"), self.heading[:LINE_LIMIT], lead)

    def _commands(self, state: W) -> list[Doable]:
        return list(self.ask(state).commands(state, tuple(dict.fromkeys(self.who)), self.secret))

    def refusal(self, state: W) -> Text | None:
        """One who cannot roll holds up nobody else."""
        if not self.who:
            return _NOBODY
        reasons = [command.refusal(state) for command in self._commands(state)]
        return None if None in reasons else next(iter(reasons), _NO_WAY)

    def run(self, state: W, step: Step) -> W:
        with step.secret_roll(when=self.secret):
            for command in self._commands(state):
                if command.refusal(state) is None:
                    state = command.run(state, step)
        if not self.ask(state).is_reward:
            return state
        granted = (*state.campaign.granted, *(self.grant(state, who) for who in self.who))
        return replace(state, campaign=replace(state.campaign, granted=granted[-_MOST_GRANTED:]))


FEATURE = Feature[Any](commands=(RollInline,))
