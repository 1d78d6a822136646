"""Attacks and their answers (I20). The order and the rounds are the shared tracker's."""

from collections.abc import Iterator

from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.dice.formula import parse_formula
from takumori.engine.commands import Command, Step
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.world import Missing
from takumori.games.coc6.combat.wounds import FirstAid, wound
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.sheet.rolls import RollWeapon
from takumori.games.coc6.sheet.skills import SKILLS
from takumori.games.coc6.state import Blow, State
from takumori.systems.investigation.formulas import with_bonus
from takumori.systems.percentile.fights import (
    EndCombat,
    InTurn,
    OnTarget,
    PassTurn,
    T,
    acted,
    turn_candidates,
)
from takumori.systems.percentile.rolls import RollSkill, damage_of, roll_as, weapon_of
from takumori.systems.percentile.rolls import T as Rolls
from takumori.systems.percentile.skills import DODGE

_NO_SKILL = Text("その技能を持っていません。", "The character does not have that skill.")
_NO_EVADING = Text("回避も受け流しもできません。", "It can no longer be dodged or parried.")


def blow_of(state: State) -> Blow:
    if state.blow is None:
        raise Missing
    return state.blow


def _settled(state: State, blow: Blow) -> State:
    state = replace(state, blow=None)
    return acted(state, blow.by) if blow.ends_turn else state


@record
class Attack(OnTarget, RollWeapon, wire_name="takumori.games.coc6.combat.Attack"):
    ends_turn: bool = True

    def run(self, state: State, step: Step) -> State:
        attacker, target = state.get(self.who), state.get(self.target)
        step.log(T.attacks, who=attacker, target=target)
        state, roll = self.use(state, step, secret=target.hidden)
        weapon = weapon_of(attacker, self.weapon)
        damage, bare = damage_of(attacker, weapon), with_bonus(weapon.damage, "")
        blow = Blow(self.who, self.target, damage, roll.special, self.ends_turn, bare=bare * (bare != damage))
        return replace(state, blow=blow) if roll.success else _settled(state, blow)


@record
class _Answer(Command[State]):
    def open_to(self, state: State, viewer: Viewer) -> bool:
        return state.blow is not None and state.plays(viewer, state.blow.target)

    def refusal(self, state: State) -> Text | None:
        blow_of(state)
        return None


@record
class TakeBlow(_Answer, wire_name="takumori.games.coc6.combat.TakeBlow"):
    """An impale, which the KP may rule for a special, rolls the damage twice (I24)."""

    impales: bool = False

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and not self.impales

    def run(self, state: State, step: Step) -> State:
        blow = blow_of(state)
        if blow.damage:
            again = blow.bare if blow.bare and state.settings.impale_bonus == "once" else blow.damage
            formula = f"({blow.damage})+({again})" if self.impales else blow.damage
            label, unseen = T.impale if self.impales else Rolls.damage, state.get(blow.target).hidden
            rolled = roll_as(step, state.get(blow.by), label, parse_formula(formula), secret=unseen)
            state = wound(state, step, blow.target, rolled.total or 0)
        return _settled(state, blow)


def parries(character: Investigator) -> list[str]:
    """The skills that the KP might let parry, best first."""
    names = (skill.name for skill in character.all_skills() if skill.name != DODGE)
    usable = (name for name in names if SKILLS.group_of(name) in ("combat", "own"))
    return sorted(usable, key=lambda name: -(character.value(name) or 0))


@record
class Evade(_Answer, wire_name="takumori.games.coc6.combat.Evade"):
    """A dodge, or a parry with another skill. After a failure the blow lands, unless it may yet impale."""

    skill: str = DODGE

    def open_to(self, state: State, viewer: Viewer) -> bool:
        if not super().open_to(state, viewer):
            return False
        return self.skill == DODGE or self.skill in parries(state.get(blow_of(state).target))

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
        state, roll = self.roll(state).use(state, step)
        if roll.success:
            step.log(T.avoided, who=state.get(blow.target))
            return _settled(state, blow)
        return (
            replace(state, blow=replace(blow, answered=True)) if blow.special else TakeBlow().run(state, step)
        )


@record
class CancelBlow(_Answer, wire_name="takumori.games.coc6.combat.CancelBlow"):
    """The KP's call that nothing comes of it."""

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return False

    def run(self, state: State, step: Step) -> State:
        blow = blow_of(state)
        step.log(T.harmless, who=state.get(blow.target))
        return _settled(state, blow)


@record
class TreatInTurn(InTurn, FirstAid, wire_name="takumori.games.coc6.combat.TreatInTurn"):
    pass


def _attacks(actor: Investigator, target: Investigator) -> list[Attack]:
    return [Attack(actor.id, weapon.id, target=target.id) for weapon in actor.weapons]


def candidates(state: State) -> Iterator[Command[State]]:
    if blow := state.blow:
        yield from (Evade(), TakeBlow(), CancelBlow())
        if blow.special:
            yield TakeBlow(impales=True)
    else:
        yield from turn_candidates(state, _attacks, TreatInTurn)


def after_command(state: State, step: Step) -> State:
    if state.blow and not (state.find(state.blow.by) and state.find(state.blow.target)):
        return replace(state, blow=None)
    return state


def player_view(state: State, view: State, viewer: Viewer) -> State:
    """Players see a blow between two whom they can see, without an NPC's formula."""
    blow = state.blow
    if blow is None or not (view.find(blow.by) and view.find(blow.target)):
        return view
    return replace(view, blow=blow if state.get(blow.by).is_open else replace(blow, damage="", bare=""))


FEATURE = Feature[State](
    commands=(Attack, TakeBlow, Evade, CancelBlow, TreatInTurn, PassTurn, EndCombat),
    candidates=candidates,
    after_command=after_command,
    player_view=player_view,
)
