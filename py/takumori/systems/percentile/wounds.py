"""Wounds and first aid, as far as the editions agree."""

from typing import Any

from takumori.base.fields import flag, line
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.formula import parse_formula
from takumori.engine.commands import Step
from takumori.engine.events import Contribution, Viewer
from takumori.engine.features import Feature
from takumori.engine.meanings import FALL
from takumori.engine.roster import log_damage, set_resource
from takumori.engine.tracker import CANNOT_ACT
from takumori.systems.investigation.formulas import check_harm
from takumori.systems.percentile.character import Investigator
from takumori.systems.percentile.rolls import OwnCommand, roll_as
from takumori.systems.percentile.rolls import T as Rolls
from takumori.systems.percentile.skills import HEALING_SKILLS
from takumori.systems.percentile.state import S, SharedState

_NO_FORMULA = Text("ダメージの数か式を入力してください。", "Enter the damage, as a number or dice.")
_UNHURT = Text("手当ての必要がありません。", "There is no wound to treat.")


class T(Catalog, prefix="coc6.wounds"):
    hurt = Text(
        "{who}に{amount}点のダメージ（HP {old} → {new}）", "{who} takes {amount} damage (HP {old} → {new})."
    )
    struck = Text("{who}に攻撃が当たった。", "{who} is hit.")
    armour = Text("装甲", "Armour")
    shock = Text("ショックロール（CON×5）", "Shock (CON×5)")
    unconscious = Text("{who}は意識を失った。", "{who} falls unconscious.")
    dying = Text("{who}は瀕死だ。", "{who} is dying.")
    fallen = Text("{who}は倒れた。", "{who} is down.")
    woke = Text("{who}は意識を取り戻した。", "{who} comes round.")
    healing = Text("回復", "Recovery")


def take_hit(
    step: Step, before: Investigator, damage: int, *, armoured: bool, floor: int | None = None
) -> int:
    """Logs a hit, and gives what gets through the armour. HP stops at the `floor`."""
    armour = before.armour if armoured else 0
    amount = max(0, damage - armour)
    left = before.hp - amount if floor is None else max(floor, before.hp - amount)
    log_damage(
        step, (T.hurt, T.struck), before, amount, (before.hp, left), (Contribution(T.armour, -armour),)
    )
    return amount


def rolled_damage(state: SharedState, step: Step, who: str, formula: str) -> int:
    """Of damage that no character deals, such as a fall or a trap."""
    if formula.isdecimal():
        return int(formula)
    return roll_as(step, state.get(who), Rolls.damage, parse_formula(formula)).total or 0


def heal(state: S, step: Step, who: str, amount: int) -> S:
    patient = state.get(who)
    state = set_resource(state.put(replace(patient, stunned=False)), step, who, "hp", patient.hp + amount)
    if not patient.standing and state.get(who).standing:
        step.log(T.woke, who=patient)
    return state


@record("coc6.Hurt")
class Hurt(OwnCommand, wire_name="takumori.games.coc6.wounds.Hurt"):
    formula: str = line(
        Text("ダメージ", "Damage"),
        hint=Text("例：4、1D6+2", "For example 4, or 1D6+2"),
        validate=check_harm,
    )
    armoured: bool = flag(Text("装甲で軽減する", "Armour counts"), True)

    def refusal(self, state: SharedState) -> Text | None:
        return None if self.formula else _NO_FORMULA

    def run(self, state: S, step: Step) -> S:
        hurt = state.edition.damage if self.armoured else state.edition.bare_damage
        return hurt(state, step, self.who, self.formula)


@record
class Treatment(OwnCommand):
    """`skill` is 応急手当 or 医学. Each edition says what comes of it."""

    patient: str
    skill: str

    def open_to(self, state: SharedState, viewer: Viewer) -> bool:
        offered = self.skill in HEALING_SKILLS and state.get(self.patient).is_open
        return super().open_to(state, viewer) and offered

    def stale_if_changed(self, view: Any) -> object:
        return view.find(self.who), view.find(self.patient)

    def refusal(self, state: Any) -> Text | None:
        patient = state.get(self.patient)
        if not state.get(self.who).standing:
            return CANNOT_ACT
        return None if patient.wounds > 0 or patient.stunned else _UNHURT


FEATURE = Feature[Any](commands=(Hurt,), meanings={T.unconscious: FALL, T.dying: FALL, T.fallen: FALL})
