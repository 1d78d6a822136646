"""Wounds and first aid (I18, I20)."""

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
from takumori.games.coc6.check import Percentile
from takumori.games.coc6.sheet.rolls import OwnCommand, RollSkill, roll_as
from takumori.games.coc6.sheet.rolls import T as Rolls
from takumori.games.coc6.sheet.skills import HEALING_SKILLS
from takumori.games.coc6.state import State
from takumori.systems.investigation.formulas import check_harm

HEALING = "1D3"

_NO_FORMULA = Text("ダメージの数か式を入力してください。", "Enter the damage, as a number or dice.")
_UNHURT = Text("手当ての必要がありません。", "There is no wound to treat.")


class T(Catalog, prefix="coc6.wounds"):
    hurt = Text(
        "{who}に{amount}ダメージ（HP {old} → {new}）", "{who} takes {amount} damage (HP {old} → {new})."
    )
    struck = Text("{who}に攻撃が当たった。", "{who} is struck.")
    armour = Text("装甲", "Armour")
    shock = Text("ショックロール（CON×5）", "Shock (CON×5)")
    unconscious = Text("{who}は意識を失った。", "{who} falls unconscious.")
    dying = Text("{who}は瀕死だ。", "{who} is dying.")
    fallen = Text("{who}は倒れた。", "{who} goes down.")
    woke = Text("{who}は意識を取り戻した。", "{who} comes round.")
    healing = Text("回復", "Healing")


def wound(state: State, step: Step, who: str, damage: int, *, armoured: bool = True) -> State:
    before = state.get(who)
    armour = before.armour if armoured else 0
    amount = max(0, damage - armour)
    after = replace(before, wounds=before.wounds + amount)
    parts = (Contribution(T.armour, -armour),)
    log_damage(step, (T.hurt, T.struck), before, amount, (before.hp, after.hp), parts)
    if after.standing and not after.unflinching and amount * 2 >= before.hp > 0:
        check = Percentile(after.constitution * 5, state.settings.criticals)
        after = replace(after, stunned=not roll_as(step, after, T.shock, check).success)
    if after.health != before.health:
        text = T.dying if after.health == "dying" else T.unconscious
        step.log(text, who=after, sheet_of=after, otherwise=T.fallen if before.standing else None)
    return state.put(after)


def roll_damage(state: State, step: Step, who: str, formula: str, *, armoured: bool = True) -> State:
    """Damage that no character deals, such as a fall or a trap."""
    if formula.isdecimal():
        return wound(state, step, who, int(formula), armoured=armoured)
    rolled = roll_as(step, state.get(who), Rolls.damage, parse_formula(formula))
    return wound(state, step, who, rolled.total or 0, armoured=armoured)


def heal(state: State, step: Step, who: str, amount: int) -> State:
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

    def refusal(self, state: State) -> Text | None:
        return None if self.formula else _NO_FORMULA

    def run(self, state: State, step: Step) -> State:
        return roll_damage(state, step, self.who, self.formula, armoured=self.armoured)


@record
class FirstAid(OwnCommand, wire_name="takumori.games.coc6.wounds.FirstAid"):
    """`skill` is 応急手当 or 医学. A success also brings round someone whom shock knocked out."""

    patient: str
    skill: str

    def open_to(self, state: State, viewer: Viewer) -> bool:
        offered = self.skill in HEALING_SKILLS and state.get(self.patient).is_open
        return super().open_to(state, viewer) and offered

    def stale_if_changed(self, view: State) -> object:
        return view.find(self.who), view.find(self.patient)

    def refusal(self, state: State) -> Text | None:
        patient = state.get(self.patient)
        if not state.get(self.who).standing:
            return CANNOT_ACT
        return None if patient.wounds > 0 or patient.stunned else _UNHURT

    def run(self, state: State, step: Step) -> State:
        healer = state.get(self.who)
        state, roll = RollSkill(self.who, self.skill).use(state, step)
        if not roll.success:
            return state
        healed = roll_as(step, healer, T.healing, parse_formula(HEALING)).total or 0
        return heal(state, step, self.patient, healed)


FEATURE = Feature[State](
    commands=(Hurt, FirstAid), meanings={T.unconscious: FALL, T.dying: FALL, T.fallen: FALL}
)
