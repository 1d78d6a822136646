"""What the editions' fights share. The order and the rounds are the tracker's, and a blow is each edition's own."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

from takumori.base.errors import Error
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.formula import formula_odds
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.events import Viewer
from takumori.engine.tracker import (
    CANNOT_ACT,
    EndTurn,
    InFight,
    NextRound,
    StartFight,
    end_fight,
    finish_turn,
    unseen_actor,
    whose_turn,
)
from takumori.systems.percentile.character import Investigator, Weapon
from takumori.systems.percentile.rolls import WeaponRoll, damage_of
from takumori.systems.percentile.skills import HEALING_SKILLS
from takumori.systems.percentile.state import PercentileState, S, SharedState
from takumori.systems.percentile.wounds import Treatment

C = TypeVar("C", bound=Investigator)
W = TypeVar("W", bound=Weapon)

ANSWER_FIRST = Text("先に、いまの攻撃を解決してください。", "Settle the attack first.")


class T(Catalog, prefix="coc6.combat"):
    attacks = Text("{who}が{target}を攻撃。", "{who} attacks {target}.")
    avoided = Text("{who}は攻撃をしのいだ。", "{who} avoids the attack.")
    harmless = Text("{who}には効果がなかった。", "It has no effect on {who}.")
    impale = Text("貫通ダメージ", "Impaling damage")


def acted(state: S, who: str) -> S:
    """Acting out of turn, as a firearm's first shot may, costs nothing by itself."""
    return finish_turn(state, who) if state.fight and state.fight.has_turn(who) else state


def targets_for(state: PercentileState[C], attacker: Investigator) -> list[C]:
    """The other side first, and of each side those who still stand."""
    out = state.fight.out if state.fight else ()
    others = [c for c in state.turn_order() or state.characters if c.id != attacker.id and c.id not in out]
    return sorted(others, key=lambda c: (not attacker.opposes(c), not c.standing))


@lru_cache(maxsize=64)
def _mean_damage(formula: str) -> Fraction:
    """A formula that is blank, or too large to work out, counts for nothing."""
    try:
        return max(Fraction(0), formula_odds(formula).mean())
    except Error:
        return Fraction(0)


def best_of(character: Investigator, weapons: Iterable[W]) -> W | None:
    """The usable weapon that deals most on average, misses included."""

    def worth(weapon: Weapon) -> tuple[Fraction, int]:
        chance = min(character.chance_with(weapon), 99)
        return chance * _mean_damage(damage_of(character, weapon)), chance

    return max((weapon for weapon in weapons if weapon.usable), key=worth, default=None)


@record
class OnTarget(WeaponRoll):
    """A weapon's roll as an attack in a fight."""

    target: str = ""

    def open_to(self, state: SharedState, viewer: Viewer) -> bool:
        """Out of turn too (I20), but only on someone who is in the fight."""
        if not super().open_to(state, viewer) or state.fight is None:
            return False
        return any(each.id == self.target for each in targets_for(state, state.get(self.who)))

    def stale_if_changed(self, view: SharedState) -> object:
        return super().stale_if_changed(view), view.fight, view.blow

    def refusal(self, state: Any) -> Text | None:
        attacker, _ = state.get(self.who), state.get(self.target)
        if state.blow:
            return ANSWER_FIRST
        return super().refusal(state) if attacker.standing else CANNOT_ACT


@record
class InTurn(Treatment):
    """Listed before an edition's first aid among a command's bases, it makes that the healer's turn."""

    def stale_if_changed(self, view: SharedState) -> object:
        return super().stale_if_changed(view), view.fight

    def refusal(self, state: Any) -> Text | None:
        return ANSWER_FIRST if state.blow else super().refusal(state)

    def run(self, state: Any, step: Step) -> Any:
        return acted(super().run(state, step), self.who)


@record
class PassTurn(AnyCommand, wire_name="takumori.games.coc6.combat.PassTurn"):
    def open_to(self, state: SharedState, viewer: Viewer) -> bool:
        return state.fight is not None and state.plays(viewer, state.fight.current)

    def refusal(self, state: SharedState) -> Text | None:
        return ANSWER_FIRST if state.blow else EndTurn().refusal(state)

    def run(self, state: S, step: Step) -> S:
        return EndTurn().run(state, step)


@record
class EndCombat(InFight, wire_name="takumori.games.coc6.combat.EndCombat"):
    def run(self, state: Any, step: Step) -> Any:
        return end_fight(replace(state, blow=None), step)


def turn_candidates(
    state: PercentileState[C], attacks: Callable[[C, C], Iterable[AnyCommand]], treat: type[InTurn]
) -> Iterator[AnyCommand]:
    """What may be done while no blow waits. `attacks` gives one fighter's on another."""
    if state.fight is None:
        yield StartFight(tuple(c.id for c in state.characters if c.is_pc or c.side == "enemy"))
        return
    for actor in filter(None, (whose_turn(state), unseen_actor(state))):
        for target in targets_for(state, actor):
            yield from attacks(actor, target)
            yield from (treat(actor.id, target.id, skill) for skill in HEALING_SKILLS)
    yield from (PassTurn() if whose_turn(state) else NextRound(), EndCombat())
