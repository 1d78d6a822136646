"""Skills and items from their words. Loaded only when used."""

import re
from typing import Any, TypeVar

from takumori.base.records import replace
from takumori.effects.clauses import OF_ROLLS, Clause
from takumori.effects.conditions import Condition
from takumori.effects.formulas import with_total
from takumori.games.howling.belongings import CONDITIONS, STATS, Item, Skill, Usable
from takumori.games.howling.character import ABILITIES
from takumori.scenario_text.effects.reading import Dialect, EffectRead, EntryLabels, read_effect, read_limit
from takumori.scenario_text.list_entries import ListEntry
from takumori.scenario_text.list_rows import ALWAYS, SELF, TIMINGS
from takumori.scenario_text.listing import ListReader, one_of, whole_number

U = TypeVar("U", bound=Usable)

_SKILL_WORDS: dict[str, tuple[str, ...]] = {
    "weapon": ("武器", "weapon"),
    "melee": ("近接", "白兵", "melee"),
    "shooting": ("射撃", "shooting"),
    "magic": ("魔術", "魔法", "magic"),
    **{str(ability): (name.ja, name.en.lower()) for ability, name in ABILITIES.items()},
}
_DIALECT = Dialect(
    tuple((word, key) for key, words in _SKILL_WORDS.items() for word in words),
    6,
    STATS,
    power_skills=("weapon",),
)
_TIMINGS = {**TIMINGS, "passive": ALWAYS, "damage": r"ダメージ(?:ロール)?(?:時|直前)?|DR|damage(?: roll)?"}
_TARGETS = {
    "self": SELF,
    "one": r"単体|1[体人]|one|single",
    "all": r"範囲.*|全[体員]|複数|シーン.*|エリア|all|several|area",
}
_RANGES = {"near": r"至近|close|near", "scene": r"シーン|視界|武器|scene|weapon"}
_ATTACKS = {
    "none": r"自動(?:成功)?|auto\w*",
    "magic": r"\W*(?:魔術|魔法|magic)(?:攻撃|判定)?\W*",
    "weapon": r"\W*(?:命中|武器|近接|白兵|射撃|weapon)(?:攻撃|判定)?\W*",
}


def _labels(entry: ListEntry) -> dict[str, Any]:
    return {
        **entry.take("timing", one_of("timing", _TIMINGS)),
        **entry.take("skills", one_of("attack", _ATTACKS)),
        **entry.take("difficulty", lambda value: {} if re.fullmatch(r"対決|自動(?:成功)?", value) else None),
        **entry.take("target", one_of("target", _TARGETS)),
        **entry.take("range", one_of("range", _RANGES)),
        **entry.take("limit", read_limit),
    }


def _skill_labels(entry: ListEntry) -> dict[str, Any]:
    level, cost = (
        entry.take("level", whole_number("level", 99)),
        entry.take("cost", whole_number("cost", 999)),
    )
    return {**level, **cost, **_labels(entry)}


def _item_labels(entry: ListEntry) -> dict[str, Any]:
    return {**entry.take("count", whole_number("count", 999)), **_labels(entry)}


def _has_target(usable: Usable) -> bool:
    """Whether it is used on somebody who may not be its user, and is no attack."""
    is_aid = usable.timing == "damage" and not usable.is_cover
    return usable.target != "self" and (usable.is_action or is_aid)


def _reading(usable: Usable) -> EffectRead:
    """単体 is also what a skill has until something is chosen. So where it alone decides whose a number is, the user does."""
    heading = EntryLabels(
        "always" if usable.timing == "passive" else usable.timing,
        "self" if usable.target == "self" else "other" if usable.target == "all" else "",
        attack=usable.is_attack,
        skills=("magic",) if usable.is_attack and usable.attack == "magic" else (),
        rolled=usable.is_attack or usable.timing == "reaction",
        rationed=bool(usable.uses or getattr(usable, "cost", 0)),
    )
    reading = read_effect(usable.text, heading, _DIALECT)
    if heading.target or not _has_target(usable):
        return reading
    aimed = read_effect(usable.text, heading._replace(target="other"), _DIALECT)
    theirs = {(each.words, each.stat, each.amount) for each in aimed.clauses if each.whose == "target"}
    clauses = (
        replace(each, whose="either")
        if each.whose == "user" and (each.words, each.stat, each.amount) in theirs
        else each
        for each in reading.clauses
    )
    return reading._replace(clauses=tuple(clauses))


def _plainly(usable: Usable, clause: Clause) -> Clause:
    """Of the ways to say the same thing, the one that the forms and the migration use."""
    if clause.whose == "either" and not _has_target(usable):
        is_given = usable.is_attack and clause.hinders(1) and (clause.lingers or clause.is_instant)
        clause = replace(clause, whose="target" if is_given else "user")
    elif (
        clause.whose == "target"
        and _has_target(usable)
        and not (clause.hinders(1) or clause.stat == "status")
    ):
        clause = replace(clause, whose="either")
    if clause.stat == "damage" and clause.rolls == "attack":
        clause = replace(clause, rolls="any")
    if (clause.stat, clause.whose, clause.lasts, clause.rolls) == ("dice", "user", "use", "any"):
        rolls = "attack" if usable.is_attack else "dodge" if usable.timing == "reaction" else "any"
        clause = replace(clause, rolls=rolls)  # type: ignore[arg-type]
    return clause


def _as_known(usable: Usable, clause: Clause, *, counters: bool) -> Clause:
    """What depends on something that this game does not track is only offered."""
    if counters or clause.when.kind not in ("none", *CONDITIONS):
        return replace(clause, when=Condition(), switch="off")
    if usable.is_action and clause.lasts == "use" and clause.stat in OF_ROLLS:
        # The skill makes no roll here. It may be an attack that is not marked as one, or be meant for the next.
        return replace(clause, lasts="roll", switch="off")
    return clause


def _can_count(usable: Usable, clause: Clause) -> bool:
    """Only an attack has successes for an amount to read."""
    reads_total = with_total(clause.amount, 0) != with_total(clause.amount, 1)
    is_attackers = clause.stat == "damage" and not clause.is_for_opponent and usable.moment != "damage"
    return usable.has_use_for(clause) and (is_attackers or not reads_total)


def reread(usable: U) -> U:
    """The words of a clause that could never count here go back to the table."""
    reading = _reading(usable)
    if reading.attack and usable.is_action:
        usable = replace(usable, attack="magic" if "magic" in reading.skills else "weapon")
        reading = _reading(usable)
    if reading.shields and "shields" in usable.in_play:
        usable = replace(usable, shields=True)
    read: U = reading.onto(usable)
    # The game has no counter-attack, and covers only in a reaction or a damage roll.
    counters = reading.attack and usable.timing == "reaction"
    clauses = [_plainly(read, _as_known(read, each, counters=counters)) for each in read.clauses]
    idle = [each.words for each in clauses if not _can_count(read, each)]
    covered = () if counters or (reading.shields and not read.is_cover) else read.covered
    return replace(
        read,
        clauses=tuple(each for each in clauses if _can_count(read, each)),
        covered=tuple(each for each in covered if not any(each in words or words in each for words in idle)),
    )


SKILLS: ListReader[Usable] = ListReader(Skill(), _skill_labels, reread, ("id", "used"))
ITEMS: ListReader[Usable] = ListReader(Item(), _item_labels, reread, ("id", "used"))
