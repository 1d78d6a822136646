"""Attacks and their answers (I20). The order and the rounds are the shared tracker's."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from takumori.base.errors import Error
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.formula import formula_odds, parse_formula
from takumori.games.coc6.character import Investigator
from takumori.games.coc6.rolls import (
    RollSkill,
    RollWeapon,
    damage_of,
    parts_for,
    plays,
    roll_as,
    weapon_of,
)
from takumori.games.coc6.rolls import T as Rolls
from takumori.games.coc6.skills import DODGE, HEALING_SKILLS, skill_label
from takumori.games.coc6.state import Blow, State
from takumori.games.coc6.wounds import CANNOT_ACT, FirstAid, wound
from takumori.games.commands import Command, Step
from takumori.games.events import Viewer
from takumori.games.tracker import (
    NO_FIGHT,
    EndTurn,
    NextRound,
    StartFight,
    able,
    end_fight,
    finish_turn,
    whose_turn,
)
from takumori.games.world import Missing

_ANSWER_FIRST = Text("先に、命中した攻撃を解決してください。", "Settle the attack that has hit first.")
_NO_SKILL = Text("その技能を持っていません。", "The character does not have that skill.")
_NO_EVADING = Text("回避も受け流しもできません。", "It can no longer be dodged or parried.")


class T(Catalog, prefix="coc6.combat"):
    attacks = Text("{who}が{target}を攻撃。", "{who} attacks {target}.")
    avoided = Text("{who}は攻撃をしのいだ。", "{who} avoids the attack.")
    impale = Text("貫通ダメージ", "Impaling damage")


def blow_of(state: State) -> Blow:
    if state.blow is None:
        raise Missing
    return state.blow


def _acted(state: State, who: str) -> State:
    """Acting out of turn, as a firearm's first shot may, costs nothing by itself."""
    return finish_turn(state, who) if state.fight and state.fight.current == who else state


def _settled(state: State, blow: Blow) -> State:
    state = replace(state, blow=None)
    return _acted(state, blow.by) if blow.ends_turn else state


def targets_for(state: State, attacker: Investigator) -> list[Investigator]:
    """The other side first, and of each side those who still stand."""
    out = state.fight.out if state.fight else ()
    others = [c for c in state.turn_order() or state.characters if c.id != attacker.id and c.id not in out]
    return sorted(others, key=lambda c: (not are_foes(attacker, c), not c.standing))


def are_foes(first: Investigator, second: Investigator) -> bool:
    return (first.side == "enemy") != (second.side == "enemy")


def one_side_left(state: State) -> bool:
    return len({c.side == "enemy" for c in able(state)}) < len(
        {c.side == "enemy" for c in state.turn_order()}
    )


@lru_cache(maxsize=64)
def _mean_damage(formula: str) -> Fraction:
    """A formula that is blank, or too large to work out, counts for nothing."""
    try:
        return max(Fraction(0), formula_odds(formula).mean())
    except Error:
        return Fraction(0)


def best_weapon(character: Investigator) -> int | None:
    """The position of the loaded weapon that deals most on average, misses included."""

    def worth(at: int) -> tuple[Fraction, int]:
        weapon = character.weapons[at]
        chance = min(character.chance_with(weapon), 99)
        return chance * _mean_damage(damage_of(character, weapon)), chance

    loaded = [at for at, weapon in enumerate(character.weapons) if weapon.ammunition != 0]
    return max(loaded, key=worth, default=None)


@record
class Attack(RollWeapon):
    target: str = ""
    ends_turn: bool = True

    def refusal(self, state: State) -> Text | None:
        attacker, _ = state.get(self.who), state.get(self.target)
        if state.blow:
            return _ANSWER_FIRST
        return super().refusal(state) if attacker.standing else CANNOT_ACT

    def run(self, state: State, step: Step) -> State:
        attacker, target = state.get(self.who), state.get(self.target)
        step.log(T.attacks, who=attacker, target=target)
        state, roll = self.use(state, step, secret=target.hidden)
        damage = damage_of(attacker, weapon_of(attacker, self.weapon))
        blow = Blow(self.who, self.target, damage, roll.special, self.ends_turn)
        return replace(state, blow=blow) if roll.success else _settled(state, blow)


@record
class _Answer(Command[State]):
    def open_to(self, state: State, viewer: Viewer) -> bool:
        return state.blow is not None and plays(state, viewer, state.blow.target)

    def refusal(self, state: State) -> Text | None:
        blow_of(state)
        return None


@record
class TakeBlow(_Answer):
    """An impale, which the KP may rule for a special, rolls the damage twice."""

    impales: bool = False

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and not self.impales

    def run(self, state: State, step: Step) -> State:
        blow = blow_of(state)
        if blow.damage:
            formula = f"({blow.damage})+({blow.damage})" if self.impales else blow.damage
            label, unseen = T.impale if self.impales else Rolls.damage, state.get(blow.target).hidden
            rolled = roll_as(step, state.get(blow.by), label, parse_formula(formula), secret=unseen)
            state = wound(state, step, blow.target, rolled.total or 0)
        return _settled(state, blow)


@record
class Evade(_Answer):
    """A dodge, or a parry with another skill. After a failure the blow lands, unless it may yet impale."""

    skill: str = DODGE

    def roll(self, state: State) -> RollSkill:
        return RollSkill(blow_of(state).target, self.skill)

    def refusal(self, state: State) -> Text | None:
        blow = blow_of(state)
        target = state.get(blow.target)
        if not target.standing or blow.answered:
            return _NO_EVADING
        return _NO_SKILL if target.value(self.skill) is None else None

    def run(self, state: State, step: Step) -> State:
        blow = blow_of(state)
        target, check = state.get(blow.target), self.roll(state).check(state)
        if roll_as(step, target, skill_label(self.skill), check, parts_for(target)).success:
            step.log(T.avoided, who=target)
            return _settled(state, blow)
        return (
            replace(state, blow=replace(blow, answered=True)) if blow.special else TakeBlow().run(state, step)
        )


@record
class CancelBlow(_Answer):
    """The KP's call that nothing comes of it."""

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return False

    def run(self, state: State, step: Step) -> State:
        blow = blow_of(state)
        step.log(T.avoided, who=state.get(blow.target))
        return _settled(state, blow)


@record
class TreatInTurn(FirstAid):
    def refusal(self, state: State) -> Text | None:
        return _ANSWER_FIRST if state.blow else super().refusal(state)

    def run(self, state: State, step: Step) -> State:
        return _acted(super().run(state, step), self.who)


@record
class PassTurn(Command[State]):
    def open_to(self, state: State, viewer: Viewer) -> bool:
        return state.fight is not None and plays(state, viewer, state.fight.current)

    def refusal(self, state: State) -> Text | None:
        return _ANSWER_FIRST if state.blow else EndTurn().refusal(state)

    def run(self, state: State, step: Step) -> State:
        return EndTurn().run(state, step)


@record
class EndCombat(Command[State]):
    def refusal(self, state: State) -> Text | None:
        return None if state.fight else NO_FIGHT

    def run(self, state: State, step: Step) -> State:
        return end_fight(replace(state, blow=None), step)


def candidates(state: State) -> Iterator[Command[State]]:
    if blow := state.blow:
        yield from (Evade(), TakeBlow(), CancelBlow())
        if blow.special:
            yield TakeBlow(impales=True)
    elif state.fight is None:
        yield StartFight(tuple(c.id for c in state.characters if c.is_pc or c.side == "enemy"))
    elif (actor := whose_turn(state)) is None:
        yield from (NextRound(), EndCombat())
    else:
        for target in targets_for(state, actor):
            yield from (Attack(actor.id, at, target=target.id) for at in range(len(actor.weapons)))
            yield from (TreatInTurn(actor.id, target.id, skill) for skill in HEALING_SKILLS)
        yield from (PassTurn(), EndCombat())


def settle(state: State, step: Step) -> State:
    if state.blow and not (state.find(state.blow.by) and state.find(state.blow.target)):
        return replace(state, blow=None)
    return state


def veil(state: State, view: State, viewer: Viewer) -> State:
    """Players see a blow between two whom they can see, without an NPC's formula."""
    blow = state.blow
    if blow is None or not (view.find(blow.by) and view.find(blow.target)):
        return view
    return replace(view, blow=blow if state.get(blow.by).is_open else replace(blow, damage=""))
