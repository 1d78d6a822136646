"""What a character is about to roll: its check value, its dice, and whether the rules allow it."""

from typing import Literal, TypeAlias

from takumori.base.fields import choice, line, number, optional_number
from takumori.base.records import record
from takumori.base.text import Catalog, Param, Text
from takumori.dice.formula import check_formula
from takumori.games.events import Part
from takumori.games.sengensho.character import Hero, Move, Power, Skill, skill_key
from takumori.games.sengensho.character import T as Sheet
from takumori.games.sengensho.check import SGS, USUAL_DICE, Mode
from takumori.games.sengensho.state import TARGET, State
from takumori.games.sengensho.terms import DP_LIMIT, KINDS, LUCK_TRAITS, MOST_DP, TRAITS, Kind, Trait
from takumori.games.statuses import status_parts

Way: TypeAlias = Literal["usual", "careful", "slow", "token", "granted"]
"""The last two succeed with no roll: by a 刻符, or by a spell card or the like."""

UNROLLED: tuple[Way, ...] = ("token", "granted")

_RESISTING = ("抵抗", "resist", "resistance")
_DOWN = Text("HPが0のため、判定できません。", "At 0 HP, no check can be made.")
_NOT_IN_COMBAT = Text("戦闘中は使えません。", "Not in a fight.")
_NOT_FOR_SPELLS = Text("スペルには使えません。", "Not for a spell.")
_NOT_FOR_LUCK = Text("幸運判定には使えません。", "Not for a luck check.")
_LUCK_TRAITS = Text("幸運判定は感覚か意志で行います。", "A luck check takes Sense or Will.")
_NO_TOKEN = Text("刻符がありません。", "No token is left.")
_DP_RANGE = Text("この判定に使えるDPは1〜{most}です。", "This check takes 1 to {most} DP.")
_NO_DP = Text("DPが足りません（残り{left}）。", "Not enough DP: {left} left.")
NO_SPIRIT = Text(
    "霊力が足りません（必要{cost}、残り{left}）。", "Not enough spirit: it takes {cost}, with {left} left."
)


class T(Catalog, prefix="sengensho.plan"):
    pair = Text("{trait}＋{skill}", "{trait} + {skill}")
    luck = Text("幸運（{trait}）", "Luck ({trait})")
    resist = Text("抵抗", "Resist")
    own = Text("{name}", "{name}")
    named = Text("{name}（{pair}）", "{name} ({pair})")


@record
class Plan:
    trait: Trait = choice(Sheet.trait, TRAITS)
    skill: str = line(Sheet.skill)
    modifier: int = number(Sheet.modifier, low=-99, high=99)
    target: int | None = optional_number(TARGET)
    dp: int = number(Text("使うDP", "DP to spend"), USUAL_DICE, low=1, high=MOST_DP)
    damage: str = line(Sheet.damage, validate=check_formula)
    way: Way = "usual"
    name: Param = ""
    kind: Kind = "other"
    power: str = ""
    """The id of the ability or spell to activate."""
    cost: int = 0
    luck: bool = False
    free: bool = False
    """Three dice and no DP, even in a fight."""


def plan_of(source: Skill | Power | Move) -> Plan:
    if isinstance(source, Skill):
        return Plan(source.trait, source.title)
    if isinstance(source, Power):
        return Plan(source.trait, name=source.name, power=source.id, cost=source.cost, damage=source.damage)
    return Plan(
        source.trait,
        source.skill,
        source.modifier,
        damage=source.damage,
        name=source.title,
        kind=source.kind,
        cost=source.cost,
    )


def resistance(hero: Hero) -> Plan:
    """The chapter names no pair for it, so this is only what the screens suggest."""
    own = next((skill for skill in hero.skills if skill_key(skill.title) in _RESISTING), None)
    return Plan(own.trait, own.title, name=T.resist) if own else Plan("will", name=T.resist)


def pair_name(trait: Trait, skill: str) -> Text:
    return T.pair(trait=TRAITS[trait], skill=skill) if skill else TRAITS[trait]


def label_of(plan: Plan) -> Text:
    if plan.power or plan.kind != "other":
        return T.own(name=plan.name) if plan.name else KINDS[plan.kind]
    pair = T.luck(trait=TRAITS[plan.trait]) if plan.luck else pair_name(plan.trait, plan.skill)
    return T.named(name=plan.name, pair=pair) if plan.name else pair


def parts_of(hero: Hero, plan: Plan) -> tuple[Part, ...]:
    """The terms of the check value (S1)."""
    level = Part(plan.skill, 0 if plan.luck else hero.level(plan.skill))
    if plan.power:
        level = Part(Sheet.level, hero.power(plan.power).level)
    trait = Part(TRAITS[plan.trait], hero.score(plan.trait))
    return (trait, level, Part(Sheet.modifier, plan.modifier), *status_parts(hero))


def value_of(hero: Hero, plan: Plan) -> int:
    return sum(part.amount for part in parts_of(hero, plan))


def takes_dp(state: State, hero: Hero, plan: Plan) -> bool:
    return plan.way == "usual" and state.fighting(hero.id) and not (plan.luck or plan.free)


def dp_limit(plan: Plan) -> int:
    return DP_LIMIT if plan.kind == "other" else MOST_DP


def check_of(state: State, hero: Hero, plan: Plan) -> SGS:
    value = value_of(hero, plan)
    if takes_dp(state, hero, plan):
        return SGS(value, plan.target, "ordinary" if plan.kind == "other" else "unlimited", plan.dp)
    mode: Mode = plan.way if plan.way == "careful" or plan.way == "slow" else "ordinary"
    return SGS(value, plan.target, mode)


def refusal(state: State, hero: Hero, plan: Plan, *, unhurried: bool = False) -> Text | None:
    """`unhurried` is the GM's leave to take time in a fight."""
    spell = bool(plan.power) and hero.power(plan.power).kind == "spell"
    if state.fighting(hero.id):
        if not hero.standing:
            return _DOWN
        if plan.way == "careful" or (plan.way == "slow" and not unhurried):
            return _NOT_IN_COMBAT
    if plan.way == "slow" and (spell or plan.luck):
        return _NOT_FOR_SPELLS if spell else _NOT_FOR_LUCK
    if plan.luck and plan.trait not in LUCK_TRAITS:
        return _LUCK_TRAITS
    if plan.way == "token" and not hero.tokens:
        return _NO_TOKEN
    if takes_dp(state, hero, plan):
        if not 1 <= plan.dp <= dp_limit(plan):
            return _DP_RANGE(most=dp_limit(plan))
        if plan.dp > hero.dp:
            return _NO_DP(left=hero.dp)
    return NO_SPIRIT(cost=plan.cost, left=hero.spirit) if plan.cost > hero.spirit else None
