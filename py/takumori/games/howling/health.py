"""Damage, falling, death (H17) and healing."""

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.dice.formula import roll_formula
from takumori.engine.commands import Command, Step
from takumori.engine.features import Feature
from takumori.engine.meanings import FALL
from takumori.engine.roster import log_damage
from takumori.engine.tracker import finish_turn
from takumori.games.howling.state import State

_DEAD = Text("すでに死亡しています。", "That character is already dead.")
_NO_DAMAGE = Text("ダメージは1以上にしてください。", "Damage must be 1 or more.")


class T(Catalog, prefix="howling.health"):
    hurt = Text(
        "{who}に{amount}点のダメージ（HP {old} → {new}）", "{who} takes {amount} damage (HP {old} → {new})."
    )
    hurt_veiled = Text("{who}に{amount}点のダメージ。", "{who} takes {amount} damage.")
    down = Text("{who}は戦闘不能になった。", "{who} is down.")
    died = Text("{who}は死亡した。", "{who} dies.")
    healed = Text("{who}のHPが回復（{old} → {new}）", "{who} is healed (HP {old} → {new})")
    healed_veiled = Text("{who}のHPが回復した。", "{who} is healed.")
    lost = Text("{who}はHPを失った（{old} → {new}）", "{who} loses HP ({old} → {new})")
    lost_veiled = Text("{who}はHPを失った。", "{who} loses HP.")
    up = Text("{who}は立ち上がった。", "{who} is up again.")


def counted_as_acted(state: State, who: str) -> State:
    """Whoever has been down has no turn in this round."""
    return finish_turn(state, who) if state.fight and who in state.fight.fighters else state


def hurt(state: State, step: Step, who: str, amount: int) -> State:
    hero = state.get(who)
    after = replace(hero, wounds=min(hero.wounds + amount, hero.full_hp), dead=amount > 0 and not hero.hp)
    log_damage(step, (T.hurt, T.hurt_veiled), hero, amount, (hero.hp, after.hp))
    if after.dead or (hero.hp and not after.hp):
        step.log(T.died if after.dead else T.down, who=hero)
        return counted_as_acted(state.put(after), who)
    return state.put(after)


def lose(state: State, step: Step, who: str, amount: int) -> State:
    """HP that is lost is no damage, and so kills nobody (H17)."""
    hero = state.get(who)
    if amount < 1 or not hero.hp:
        return state
    after = hero.with_resource("hp", max(hero.hp - amount, 0))
    step.log(T.lost, who=hero, old=hero.hp, new=after.hp, sheet_of=hero, otherwise=T.lost_veiled)
    if after.hp:
        return state.put(after)
    step.log(T.down, who=hero)
    return counted_as_acted(state.put(after), who)


def heal(state: State, step: Step, who: str, formula: str, source: Param, *, up_to: bool = False) -> State:
    """By the formula, or `up_to` it."""
    hero = state.get(who)
    rolled = roll_formula(formula, step.dice_for(hero, source))
    after = hero.with_resource("hp", max((0 if up_to else hero.hp) + (rolled.total or 0), hero.hp))
    step.log(
        T.healed, who=hero, old=hero.hp, new=after.hp, roll=rolled, sheet_of=hero, otherwise=T.healed_veiled
    )
    if after.hp and not hero.hp:
        step.log(T.up, who=hero)
        state = counted_as_acted(state, who)
    return state.put(after)


@record
class Hurt(Command[State], wire_name="takumori.games.howling.health.Hurt"):
    """Damage from a trap, a fall or a skill's free text. Unlike lowering HP by hand, it can kill."""

    who: str
    amount: int

    def refusal(self, state: State) -> Text | None:
        return _DEAD if state.get(self.who).dead else _NO_DAMAGE if self.amount < 1 else None

    def run(self, state: State, step: Step) -> State:
        return hurt(state, step, self.who, self.amount)


FEATURE = Feature[State](commands=(Hurt,), meanings={T.down: FALL, T.died: FALL})
