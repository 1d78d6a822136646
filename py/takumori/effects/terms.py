"""Clauses as rules count them: each with its level, its name, and its place on the sheet."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from takumori.base.records import replace
from takumori.base.text import Catalog, Param, Text
from takumori.effects.clauses import Clause, Lasts, Stat
from takumori.effects.entries import Carried, Worded
from takumori.effects.formulas import at_level, whole_number, with_scores
from takumori.engine.character import Character
from takumori.engine.edits import Path, read, write

C = TypeVar("C", bound=Character)


class T(Catalog, prefix="effect.term"):
    unnamed = Text("効果", "Effect")


class Term(NamedTuple):
    clause: Clause
    level: int = 1
    name: Param = ""
    path: Path = ()
    """From its character to the clause. A term that is only passing through has none."""

    @property
    def title(self) -> Param:
        return self.name or T.unnamed

    @property
    def number(self) -> int:
        return whole_number(self.clause.formula, self.level)

    @property
    def formula(self) -> str:
        return at_level(self.clause.formula, self.level)

    @property
    def hinders(self) -> bool:
        return self.clause.hinders(self.level)


def terms_of(entry: Worded | Carried, path: Path = (), name: Param = "") -> tuple[Term, ...]:
    """`path` leads from a character to the entry: `("assets", 3)`."""
    level, name = getattr(entry, "level", 1), name or getattr(entry, "name", "")
    return tuple([
        Term(clause, level, name, path and (*path, "clauses", at)) for at, clause in enumerate(entry.clauses)
    ])  # fmt: skip


def scored(terms: tuple[Term, ...], scores: Callable[[], Mapping[str, int]]) -> tuple[Term, ...]:
    """With their user's abilities filled in. So what they leave on another keeps those numbers."""
    if not [term for term in terms if "{" in term.clause.amount]:
        return terms
    amounts = (with_scores(term.clause.amount, scores()) for term in terms)
    return tuple(t._replace(clause=replace(t.clause, amount=n)) for t, n in zip(terms, amounts, strict=True))


def counting(terms: Iterable[Term], character: Character, *stats: Stat) -> tuple[Term, ...]:
    """Those that are on, and whose condition this character meets. Given `stats`, only those."""
    return tuple([
        term
        for term in terms
        if (not stats or term.clause.stat in stats) and term.clause.is_on and term.clause.is_open(character)
    ])  # fmt: skip


def offers(terms: Iterable[Term]) -> tuple[Term, ...]:
    return tuple([term for term in terms if term.clause.is_offer and term.path])


def switched_back(character: C, terms: Iterable[Term]) -> C:
    """A switch that was on for this once goes off."""
    for term in terms:
        if term.clause.switch == "once" and term.path and read(character, term.path).switch == "once":
            character = write(character, (*term.path, "switch"), "off")
    return character


def keeping(carried: tuple[Carried, ...], keep: Callable[[Path, Clause], Any]) -> tuple[Carried, ...]:
    """Without the clauses that `keep` refuses, and the entries that this empties. It is given their positions."""
    entries = [
        (entry, tuple([c for n, c in enumerate(entry.clauses) if keep((at, "clauses", n), c)]))
        for at, entry in enumerate(carried)
    ]
    return tuple([
        entry if len(left) == len(entry.clauses) else replace(entry, clauses=left)
        for entry, left in entries
        if left
    ])  # fmt: skip


_ENDED_BY: dict[Lasts, tuple[Lasts, ...]] = {
    "turn": ("use", "turn"),
    "round": ("use", "turn", "round"),
    "scene": ("use", "roll", "turn", "round", "next_round", "scene"),
    "session": ("use", "roll", "turn", "round", "next_round", "scene", "session"),
}


def after(
    period: Lasts, carried: tuple[Carried, ...], *, sparing: Lasts | None = None
) -> tuple[Carried, ...]:
    """What is left once a turn, a round, a scene or a session has ended."""
    left = keeping(
        carried, lambda _, clause: clause.lasts == sparing or clause.lasts not in _ENDED_BY[period]
    )
    if period != "round":
        return left
    return tuple(replace(entry, clauses=tuple(map(_a_round_on, entry.clauses))) for entry in left)


def _a_round_on(clause: Clause) -> Clause:
    return replace(clause, lasts="round") if clause.lasts == "next_round" else clause
