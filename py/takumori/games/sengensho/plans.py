"""What a character is about to roll: its check value, its dice, and whether the rules allow it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypeAlias

from takumori.base.fields import choice, line, number, optional_number
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.engine.edits import read
from takumori.engine.events import Contribution
from takumori.engine.statuses import status_parts
from takumori.games.sengensho.character import Hero, Move, Power, Skill
from takumori.games.sengensho.character import T as Sheet
from takumori.games.sengensho.check import SGS, USUAL_DICE, Mode
from takumori.games.sengensho.state import TARGET, State
from takumori.games.sengensho.terms import ACTIONS, DP_LIMIT, KINDS, LUCK_TRAITS, MOST_DP, TRAITS, Kind, Trait

if TYPE_CHECKING:
    from fractions import Fraction

Odds: TypeAlias = Callable[[SGS], "Fraction | None"]
Way: TypeAlias = Literal["usual", "careful", "slow", "token", "granted"]
"""The last two succeed with no roll: by a 刻符, or by a spell card or the like."""

UNROLLED: tuple[Way, ...] = ("token", "granted")

_MOST_SUGGESTED = 12
_RESISTING = ("抵抗", "resist", "resistance")
_BARE = {kind: Move(kind=kind) for kind in KINDS}
NOT_SO = Text("この判定には使えません。", "That is of no use in this check.")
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


@record("sengensho.Plan")
class Plan:
    """What a player chooses for one roll. It names a power or a move, whose numbers are on the sheet."""

    trait: Trait = choice(Sheet.trait, TRAITS)
    skill: str = line(Sheet.skill)
    modifier: int = number(Sheet.modifier, low=-99, high=99)
    target: int | None = optional_number(TARGET)
    dp: int = number(Text("使うDP", "DP to spend"), USUAL_DICE, low=1, high=MOST_DP)
    way: Way = "usual"
    kind: Kind = "other"
    power: str = ""
    """The id of the ability or spell to activate."""
    move: str = ""
    """The id of one of the sheet's moves."""
    luck: bool = False
    resists: bool = False
    entry: str = ""
    """The skill's id, which tells it from another of the same name."""


@record
class Asked(Plan):
    """A plan on the terms of the GM's call. The table makes these, and no command takes one."""

    name: str = ""
    free: bool = False
    """Three dice and no DP, even in a fight."""


def plan_of(source: Skill | Power | Move) -> Plan:
    if isinstance(source, Skill):
        return Plan(source.trait, source.title, entry=source.id)
    if isinstance(source, Power):
        return Plan(source.trait, power=source.id)
    return Plan(source.trait, source.skill, kind=source.kind, move=source.id)


def source_of(hero: Hero, plan: Plan) -> Power | Move:
    """Where the cost and the damage are. A plan that names nothing has a bare move, with neither."""
    if plan.power:
        return hero.power(plan.power)
    move: Move = read(hero, ("moves", plan.move)) if plan.move else _BARE[plan.kind]
    return move


def resistance(hero: Hero) -> Plan:
    """The chapter names no pair for it, so this is only what the screens suggest."""
    own = hero.skill_named(*_RESISTING)
    return Plan(own.trait, own.title, resists=True) if own else Plan("will", resists=True)


def pair_name(trait: Trait, skill: str) -> Text:
    return T.pair(trait=TRAITS[trait], skill=skill) if skill else TRAITS[trait]


def name_of(hero: Hero, plan: Plan) -> Param:
    """Empty for a check that is known by its pair alone."""
    if isinstance(plan, Asked):
        return plan.name
    if plan.resists:
        return T.resist
    named = plan.power or plan.move or plan.kind != "other"
    return source_of(hero, plan).name or (KINDS[plan.kind] if named else "")


def label_of(hero: Hero, plan: Plan) -> Text:
    name = name_of(hero, plan)
    if plan.power or plan.kind != "other":
        return T.own(name=name)
    pair = T.luck(trait=TRAITS[plan.trait]) if plan.luck else pair_name(plan.trait, plan.skill)
    return T.named(name=name, pair=pair) if name else pair


def parts_of(hero: Hero, plan: Plan) -> tuple[Contribution, ...]:
    """The terms of the check value (S1)."""
    source = source_of(hero, plan)
    if isinstance(source, Power):
        level, modifier = Contribution(Sheet.level, source.level), plan.modifier
    else:
        level = Contribution(plan.skill, 0 if plan.luck else hero.level(plan.skill, plan.entry))
        modifier = source.modifier + plan.modifier
    trait = Contribution(TRAITS[plan.trait], hero.score(plan.trait))
    return (trait, level, Contribution(Sheet.modifier, modifier), *status_parts(hero))


def value_of(hero: Hero, plan: Plan) -> int:
    return sum(part.amount for part in parts_of(hero, plan))


def is_aimed(hero: Hero, plan: Plan) -> bool:
    return plan.kind in ACTIONS or bool(source_of(hero, plan).damage)


def takes_dp(state: State, hero: Hero, plan: Plan) -> bool:
    free = plan.luck or (isinstance(plan, Asked) and plan.free)
    return plan.way == "usual" and state.fighting(hero.id) and not free


def dp_limit(plan: Plan) -> int:
    return DP_LIMIT if plan.kind == "other" else MOST_DP


def check_of(state: State, hero: Hero, plan: Plan) -> SGS:
    value = value_of(hero, plan)
    if takes_dp(state, hero, plan):
        return SGS(value, plan.target, "ordinary" if plan.kind == "other" else "unlimited", plan.dp)
    mode: Mode = plan.way if plan.way == "careful" or plan.way == "slow" else "ordinary"
    return SGS(value, plan.target, mode)


def most_dp(hero: Hero, plan: Plan) -> int:
    """At least 1, so that there is always a roll to offer or to refuse."""
    return max(min(dp_limit(plan), hero.dp), 1)


def usual_dp(hero: Hero, plan: Plan) -> int:
    """What was declared for an action, and three for anything else."""
    return min(hero.declared if plan.kind in ACTIONS and hero.declared else USUAL_DICE, most_dp(hero, plan))


def even_dp(state: State, hero: Hero, plan: Plan, odds: Odds) -> int:
    """The fewest DP that give even odds, or 0 where none do."""
    counts = range(1, min(most_dp(hero, plan), _MOST_SUGGESTED) + 1)
    return next((n for n in counts if (odds(check_of(state, hero, replace(plan, dp=n))) or 0) * 2 >= 1), 0)


def spirit_refusal(hero: Hero, plan: Plan) -> Text | None:
    cost = source_of(hero, plan).cost
    return NO_SPIRIT(cost=cost, left=hero.spirit) if cost > hero.spirit else None


def _is_one_thing(hero: Hero, plan: Plan) -> bool:
    """A spell that passed for a shot would have no DP limit, and a shot that passed for luck would take no DP."""
    source = source_of(hero, plan)
    is_move = bool(plan.move) or plan.kind != "other"
    claims = bool(plan.power) + is_move + plan.luck + plan.resists
    return claims <= 1 and (isinstance(source, Power) or source.kind == plan.kind)


def refusal(state: State, hero: Hero, plan: Plan, *, unhurried: bool = False) -> Text | None:
    """`unhurried` is the GM's leave to take time in a fight."""
    if not _is_one_thing(hero, plan):
        return NOT_SO
    spell = source_of(hero, plan).kind == "spell"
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
    return spirit_refusal(hero, plan)
