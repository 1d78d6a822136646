"""What a use leaves behind: who gets each clause, how a sheet carries it, and how it is used up."""

from collections.abc import Collection, Hashable, Iterable
from itertools import groupby
from typing import Any, TypeVar

from takumori.base.records import replace
from takumori.base.text import Catalog, Text
from takumori.dice.formula import roll_formula
from takumori.effects.clauses import LASTS, OF_CHECKS, OF_SHEETS, STATS, Clause, Lasts
from takumori.effects.conditions import OUTCOMES, Condition
from takumori.effects.entries import Carried, Limited, Period, Worded
from takumori.effects.formulas import has_dice, whole_number, with_total
from takumori.effects.terms import C, Term, keeping, switched_back, terms_of
from takumori.engine.character import Character, Duration, Status
from takumori.engine.commands import Step

E = TypeVar("E", bound=Worded | Carried)
L = TypeVar("L", bound=Limited)

_UNTIL: dict[Lasts, Duration] = {"use": "scene", "scene": "scene", "session": "lasting"}


class T(Catalog, prefix="effect.carried"):
    gained = Text("{who}に「{what}」の効果がかかった（{span}）。", "{who} is under {what} ({span}).")
    gained_one = Text("{who}に効果がかかった（{span}）。", "{who} is under an effect ({span}).")
    rolled = Text("{who}の{stat}（{what}）", "{who}: {stat} ({what})")


def is_for_target(term: Term, *, attack: bool, aimed: bool) -> bool:
    """Whether it lands on the targets, rather than on its user. `aimed` says that some were chosen."""
    clause = term.clause
    if clause.whose == "either":
        return term.hinders if attack else aimed
    return clause.whose == "target" or (clause.is_for_opponent and clause.is_instant)


def left_by(terms: Collection[Term], user: Character, *, attack: bool, aimed: bool) -> tuple[Term, ...]:
    """Those of a use's terms that happen or linger. Each is now `target`'s, or else stays with the user.

    The user's condition is decided here, unless the user will carry it. A hit is still to be waited for.
    A lasting offer that is off goes along as a switch, unless an alternative to it was chosen.
    """
    chosen = {(t.path[:-1], t.clause.option) for t in terms if t.clause.option and t.clause.is_on}
    left = []
    for term in terms:
        clause, given = term.clause, is_for_target(term, attack=attack, aimed=aimed)
        waits = clause.lingers and (term.path[:-1], clause.option) not in chosen
        if clause.is_blank or not (clause.lingers or clause.is_instant) or not (clause.is_on or waits):
            continue
        if (given or clause.is_instant) and clause.when.kind not in OUTCOMES:
            if not clause.is_open(user):
                continue
            clause = replace(clause, when=Condition())
        whose = "target" if given else clause.whose if clause.is_for_opponent else "user"
        switch = "on" if clause.switch == "once" else clause.switch
        left.append(term._replace(clause=replace(clause, whose=whose, switch=switch)))
    return tuple(left)


def packed(terms: Iterable[Term], *, words: bool = True, names: bool = True) -> tuple[Carried, ...]:
    """To be stored. What comes from a sheet that is not open goes without its words, or even its name."""
    return tuple([
        Carried(
            name if names and isinstance(name, str) else "",
            level,
            tuple([each.clause if words else replace(each.clause, words="") for each in group]),
        )
        for (name, level, _), group in groupby(terms, lambda term: (term.name, term.level, term.path[:-2]))
    ])  # fmt: skip


def unpacked(entries: Iterable[Carried]) -> tuple[Term, ...]:
    return tuple([term for entry in entries for term in terms_of(entry)])


def rolled_amount(step: Step, who: Character, term: Term, sides: int, total: int = 0) -> int:
    """Its amount now. Dice are rolled as this character's, and logged."""
    formula = with_total(term.formula, total)
    if not has_dice(formula):
        return whole_number(formula, term.level)
    stat = STATS[term.clause.stat]
    roll = roll_formula(formula, step.dice_for(who, stat), sides)
    step.log(T.rolled, who=who, stat=stat, what=term.title, roll=roll, sheet_of=who)
    return roll.total or 0


def status_of(term: Term) -> Status:
    """One that names no duration lasts for the scene."""
    lasts = term.clause.lasts
    return Status(term.clause.name, _UNTIL.get(lasts, "rounds"), 1 + (lasts == "next_round"), term.number)


def sameness(term: Term) -> Hashable:
    """Terms that agree in this are one effect, which is renewed and never doubled."""
    clause = term.clause
    lasts = "round" if clause.lasts == "next_round" else clause.lasts
    source = term.name or (clause.amount, term.level)
    opponent = clause.is_for_opponent and clause.whose
    return source, clause.stat, clause.rolls, clause.skills, opponent, lasts, term.hinders


def carry(step: Step, bearer: C, field: str, entry: Carried, sides: int, total: int = 0) -> C:
    """Put lingering clauses in the bearer's `field`. Dice that no later roll could throw are thrown now."""

    def landed(term: Term) -> Clause:
        clause = term.clause
        amount = with_total(clause.amount, total) if term.formula != with_total(term.formula, 0) else ""
        if clause.stat in (*OF_CHECKS, *OF_SHEETS) and has_dice(clause.formula):
            amount = str(rolled_amount(step, bearer, term, sides, total))
        when = Condition() if clause.when.kind in OUTCOMES else clause.when
        whose = clause.whose if clause.is_for_opponent else "user"
        return replace(clause, amount=amount or clause.amount, when=when, whose=whose)

    new = replace(entry, id="", clauses=tuple(map(landed, terms_of(entry))))
    terms, old = terms_of(new), getattr(bearer, field)
    if spans := tuple(dict.fromkeys(LASTS[each.lasts] for each in new.clauses if each.is_on)):
        if new.name:
            step.log(T.gained, who=bearer, what=new.name, span=spans, sheet_of=bearer)
        else:
            step.log(T.gained_one, who=bearer, span=spans, sheet_of=bearer)
    renewed = set(map(sameness, terms))
    gone = {
        t.path[1:] for at, e in enumerate(old) for t in terms_of(e, (field, at)) if sameness(t) in renewed
    }
    changes: dict[str, Any] = {field: (*keeping(old, lambda path, _: path not in gone), new)}
    return replace(bearer, **changes)


def left_with(bearer: C, field: str, carried: tuple[Carried, ...]) -> C:
    """With only these in its `field`. A maximum that falls back takes only the HP above it."""
    if carried == getattr(bearer, field):
        return bearer
    changes: dict[str, Any] = {field: carried}
    new = replace(bearer, **changes)
    if not [
        clause for entry in getattr(bearer, field) for clause in entry.clauses if clause.stat == "max_hp"
    ]:
        return new
    old, most = bearer.resources()[0], new.resources()[0].maximum or 0
    return new if most == old.maximum else new.with_resource("hp", min(old.value, most))


def used_up(bearer: C, field: str, counted: Collection[Term]) -> C:
    """After these have counted: a switch for this once goes off, and what was carried for one roll is gone."""
    bearer = switched_back(bearer, counted)
    if gone := {t.path[1:] for t in counted if t.clause.lasts == "roll" and t.path[:1] == (field,)}:
        return left_with(bearer, field, keeping(getattr(bearer, field), lambda path, _: path not in gone))
    return bearer


def switched_off(entries: tuple[E, ...]) -> tuple[E, ...]:
    """A switch for this once does not outlast its scene. If there is none, this is the same tuple."""
    if not [clause for entry in entries for clause in entry.clauses if clause.switch == "once"]:
        return entries

    def off(clause: Clause) -> Clause:
        return replace(clause, switch="off") if clause.switch == "once" else clause

    return tuple(replace(entry, clauses=tuple(map(off, entry.clauses))) for entry in entries)


def with_uses_back(entries: tuple[L, ...], periods: Collection[Period]) -> tuple[L, ...]:
    """If no use returns, this is the same tuple."""
    if not [entry for entry in entries if entry.used and entry.per in periods]:
        return entries
    return tuple(replace(entry, used=0) if entry.per in periods else entry for entry in entries)


def stored_clause(stat: str, amount: object, **fields: object) -> dict[str, object]:
    """For a migration: a clause as it is saved, which is without its defaults."""
    blank, given = vars(Clause()), {"stat": stat, "amount": amount, **fields}
    return {name: value for name, value in given.items() if value not in (blank[name], [], None)}
