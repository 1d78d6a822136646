"""What a game adds to the book: the rolls that its scenarios ask for, and the papers that its players get."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from takumori.base.text import Catalog, Param, Text
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.events import Viewer
from takumori.engine.registry import part_of

if TYPE_CHECKING:
    from fractions import Fraction

OPEN, SHUT = r"[〈<《【{\[]", r"[〉>》】}\]]"
"""The brackets around a skill's name."""
OR = r" ?(?:または|又は|もしくは|あるいは|or|か) ?"
_AROUND = 60

HANDOUTS = Text("ハンドアウト", "Handouts")


class T(Catalog, prefix="text_effect"):
    """What `effects.py` logs. A stored log needs these before that module is loaded."""

    damage = Text("ダメージ", "Damage")
    experience = Text("経験点", "Experience")
    nothing = Text("{who}には変化がなかった。", "Nothing changes for {who}.")
    gain = Text("{gauge}の増加", "{gauge} gained")
    loss = Text("{gauge}の減少", "{gauge} lost")


class Paper(NamedTuple):
    """Anything that a player was given to read."""

    section: Text
    """Its part of the folder."""
    title: Param
    text: Param = ""
    secret: Param = ""
    picture: str = ""


class Doable(Protocol):
    """A command, or a part of one."""

    def refusal(self, state: Any) -> Text | None: ...
    def run(self, state: Any, step: Step) -> Any: ...


class AskedRoll(NamedTuple):
    """A check or an effect that the text has for characters. Each function takes the state and their ids."""

    commands: Callable[[Any, tuple[str, ...], bool], Iterable[Doable]]
    """The flag is for a secret roll. There are none while one of the `others` must be chosen."""
    chance: "Callable[[Any, tuple[str, ...]], Fraction | None]" = lambda state, who: None
    """That at least one of them succeeds."""
    call: Callable[[tuple[str, ...]], AnyCommand] | None = None
    """Leaves the roll to their players, who may bring more to it than the text knows."""
    label: Param = ""
    """Exactly what will be done, unless the words themselves say just that."""
    caveat: Param = ""
    """What the text says besides, and the roll leaves out."""
    others: "Callable[[], Iterable[AskedRoll]]" = tuple
    """Other ways to take the words, for the GM to choose from."""
    dice: str = ""
    """An effect's formula, which may be meant for a car or a door."""
    is_reward: bool = False
    at_table: "Callable[[Any], Iterable[AskedRoll]]" = lambda state: ()
    """More `others`, which depend on who is there. They are listed first."""


class RollPattern(NamedTuple):
    regex: str
    """It ignores case, and meets a text whose full-width letters, digits and signs are half-width, with `*` for ×.

    Every repeat must have a bound, so that any text is read in linear time.
    """
    read: Callable[..., AskedRoll | None]
    """Given the match, and that of `under` if there is one."""
    sign: str = ""
    """Something plain that the text must hold, in any case. It spares most paragraphs the search."""
    under: str = ""
    """What the heading must hold."""


class BookRules(NamedTuple):
    """`BOOK` in a game's `book` module."""

    patterns: Sequence[RollPattern] = ()
    """Where two overlap, the earlier in this list wins."""
    papers: Callable[[Any, Viewer], Iterable[Paper]] = lambda view, viewer: ()
    """What the game's own rules have given a player to read, from that player's view."""
    checks: Sequence[Text] = ()
    """The log's words for a check that may have no verdict. After one, nobody has just failed."""
    calls: Sequence[Text] = ()
    """The log's words for calling a check, where the game has its own."""


def sentence_of(found: re.Match[str]) -> str:
    """What stands before and after a match in its sentence."""
    before = found.string[max(found.start() - _AROUND, 0) : found.start()]
    after = found.string[found.end() : found.end() + _AROUND]
    return re.split("[。\n]", before)[-1] + "\0" + re.split("[。\n]", after)[0]


def difficulty(names: str) -> str:
    """A pattern for the label before a check's number: `難易度：` or `[難易度] `."""
    return rf"{OPEN}?(?:{names}){SHUT}?[ :は]{{0,3}}(?=\d)"


def book_rules(game_id: str) -> BookRules:
    load = part_of(game_id, "book")
    return load() if load else BookRules()


def any_succeeds(chances: "Iterable[Fraction | None]") -> "Fraction | None":
    total = None
    for chance in chances:
        if chance is None:
            return None
        total = chance if total is None else total + chance - total * chance
    return total
