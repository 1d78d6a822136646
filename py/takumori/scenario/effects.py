"""Damage, losses, recoveries and rewards in a scenario's text. A game lists its gauges, and what changes each."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.dice.formula import check_formula, roll_formula
from takumori.engine.commands import Step
from takumori.engine.rolling import log_roll
from takumori.engine.roster import resource_of, set_resource
from takumori.scenario.book_rules import AskedRoll, RollPattern, sentence_of
from takumori.scenario.book_rules import T as T

Apply = Callable[[Any, Step, str, str], Any]
"""Given the state, the step, a PC's id and a formula, the next state."""

_TERM = r"\d{1,6}(?:D\d{1,3})?"
_START = r"(?<![\d/.*~〜+])(?<![/*~〜+] )(?<![\dA-Z]-)(?<![\dB] - )(?<!\d,)(?<!\dD)"
_AMOUNT = (
    rf"(?>{_TERM}(?: {{0,2}}[-+*] {{0,2}}{_TERM}){{0,3}})"
    r"(?![\dD+*÷]|[.,]\d| {1,2}[+*÷]| {0,2}[-+*/÷~〜x] ?(?:[\d({]|DB|ダメ|[A-Z]{3}\b))"
)
"""After `_START` or a name it is a whole formula, and never a part of `1D3+DB`, `1/1D4`, `1〜3` or `1,000`."""
COUNTER = r"(?:ラウンド|ターン|シーン|時間|[日分人体個倍割万千秒年つ]|回(?![避復]))"
COUNTED = rf" ?(?:[%A-Z]{{1,3}}(?![a-z])|{COUNTER}|以[上下]|未満|ごと|毎|につき|まで|になる|の ?(?:[A-Z]{{3}}|半分|確率|\d))"
"""After a number, it shows that the number counts something else."""
HP = "HP|耐久力|耐久値|ヒット・?ポイント|hit points?"

_UNIT = r"(?: ?(?:ポイント|点|円|個|pt|points?(?: of)?|(?P<percent>%)))?+"
_SUM = rf"(?P<amount>{_AMOUNT}){_UNIT}"
_END = rf"(?!(?-i:{COUNTED}))"
_VERB = (
    r"(?:(?P<heals>回復|\b(?:regain|recover|heal|restore)(?:s|y)?\b)"
    r"|(?P<rises>獲得|報酬|得[るらてた]|増[加え]|上昇|上が[るりっ]|成長|\b(?:gain|reward)s?\b)"
    r"|(?P<falls>喪失|減少|減[るりら]|失[ういわ]|失って|消費|支払[ういっ]|低下|下が[るりっ]|\b(?:loses?|loss|spends?|costs?)\b))"
    r"(?!し?な[いか]|せず|され[なず])"
)
_IN_A_ROW = r"(?:^|(?<=[:…→])|(?<=[:…→] ))"
_UNARMOURED = re.compile(r"(?:装甲|防御|軽減)[^、]{0,8}(?:無視|無効|不可|ない|貫通)|ignor\w+ armou?r")

_DEAD = Text("すでに死亡しています。", "That character is already dead.")
_SIGNED = Text("{gauge} {sign}{amount}", "{gauge} {sign}{amount}")
_ARMOURED = Text("{amount}のダメージ（{armour}で軽減）", "{amount} damage, less {armour}")
_BARE = Text("{amount}のダメージ（軽減なし）", "{amount} damage, unreduced")


class Gauge(NamedTuple):
    """A number on a sheet that the text may raise or lower."""

    names: str
    """A pattern, with no group of its own."""
    label: Param
    up: Apply | None
    down: Apply | None = None
    reward: bool = False
    """The ending offers its gains."""
    percent: bool = False
    """It is counted so. For any other gauge, 10% is not ten points."""
    harmful: bool = False
    """To recover is to lower it."""
    named_is_gained: bool = False
    """`経験点：5` needs no verb."""


class _Change(NamedTuple):
    apply: Apply
    who: str
    formula: str

    def refusal(self, state: Any) -> Text | None:
        return _DEAD if state.get(self.who).gone else None

    def run(self, state: Any, step: Step) -> Any:
        told = len(step.events)
        state = self.apply(state, step, self.who, self.formula)
        if len(step.events) == told:
            step.log(T.nothing, who=state.get(self.who))
        return state


def rolled(state: Any, step: Step, who: str, label: Param, formula: str) -> int:
    """A plain number needs no roll in the log."""
    if formula.isdecimal():
        return int(formula)
    roll = roll_formula(formula, step.dice_for(pc := state.get(who), label))
    log_roll(step, pc, label, replace(roll, command=formula))
    return max(roll.total or 0, 0)


def by_resource(field: str, sign: int) -> Apply:
    """For a resource that has no rule but its limits."""

    def apply(state: Any, step: Step, who: str, formula: str) -> Any:
        old = resource_of(state.get(who), field)
        amount = rolled(state, step, who, (T.gain if sign > 0 else T.loss)(gauge=old.label), formula)
        return set_resource(state, step, who, field, old.value + sign * amount)

    return apply


def resource(names: str, label: Param, field: str, *, reward: bool = False) -> Gauge:
    return Gauge(names, label, by_resource(field, 1), by_resource(field, -1), reward)


def formula_in(found: re.Match[str], group: str = "amount") -> str:
    """Blank for one that cannot be rolled, or that is 0."""
    try:
        check_formula(formula := found[group].replace(" ", "").upper())
    except Error:
        return ""
    return formula if formula.strip("0") else ""


def effect(label: Param, apply: Apply, formula: str, *, reward: bool = False) -> AskedRoll:
    return AskedRoll(
        lambda state, who, secret: [_Change(apply, each, formula) for each in who],
        label=label,
        dice=formula * ("D" in formula),
        is_reward=reward,
    )


def change_of(gauge: Gauge, formula: str, *, rises: bool) -> AskedRoll | None:
    if not formula or not (apply := gauge.up if rises else gauge.down):
        return None
    label = _SIGNED(gauge=gauge.label, sign="+" if rises else "−", amount=formula + "%" * gauge.percent)
    return effect(label, apply, formula, reward=rises and gauge.reward)


def gauge_patterns(*gauges: Gauge) -> Sequence[RollPattern]:
    """The name, the amount and the verb, in each of the orders that people write them."""
    names = "|".join(f"(?P<g{at}>{gauge.names})" for at, gauge in enumerate(gauges))
    name = rf"(?<![A-Z])(?<!最大)(?<!初期)(?<!使用)[〈<【]?(?:{names})(?![A-Z])(?:ポイント|値| points?)?+[〉>】]?"

    def read(found: re.Match[str], heading: re.Match[str] | None = None) -> AskedRoll | None:
        said = found.groupdict() | (heading.groupdict() if heading else {})
        gauge = next(gauge for at, gauge in enumerate(gauges) if said[f"g{at}"])
        if said["percent"] and not gauge.percent:
            return None
        if heading and found.string.isdecimal() and heading.string[heading.end() :].partition("\n")[0]:
            return None  # A cell of some other column, such as a row's number.
        if said.get("heals"):
            rises = not gauge.harmful
        elif said.get("falls") or said.get("sign") == "-":
            rises = False
        elif not (rises := bool(said.get("rises") or said.get("sign") or gauge.named_is_gained)):
            return None
        return change_of(gauge, formula_in(found), rises=rises)

    sign = "(?P<sign>[-+])? ?"
    forms = (
        rf"{name}[ のを]{{0,2}}{_VERB}量?[ :は(]{{0,3}}[-+]?{_SUM}{_END}",
        rf"{name}[ :をがはに]{{0,3}}[-+]?{_SUM}(?:[ をの]|だけ){{0,2}}{_VERB}(?! ?:)",
        rf"{_START}{_SUM}[ の]{{0,3}}{name}[ をがの]{{0,3}}{_VERB}(?! ?:)",
        rf"{_VERB} ?{_SUM} ?{name}",
        rf"(?<![一-龠]){_VERB} ?{name}[ :]{{0,3}}{_SUM}{_END}",
        rf"(?<!消費|必要){name}[ :をがはに]{{0,3}}{sign}{_SUM}{_END}",
    )
    return [
        *(RollPattern(form, read, "|".join(gauge.names for gauge in gauges)) for form in forms),
        RollPattern(
            rf"{_IN_A_ROW}\+?{_SUM} *$", read, r"\d *(?:\n|$|[点ポ%円個p])", rf"{name}[ のを]{{0,2}}{_VERB}?"
        ),
    ]


def damage_patterns(
    armour: Param, armoured: Apply, bare: Apply, *, usually: bool = True
) -> Sequence[RollPattern]:
    """Armour that `usually` counts does unless the sentence says otherwise. The GM can choose either way."""
    word = "ダメージ|damage"

    def read(found: re.Match[str], heading: re.Match[str] | None = None) -> AskedRoll | None:
        if found["percent"] or not (formula := formula_in(found)):
            return None
        ways = [
            effect(_ARMOURED(amount=formula, armour=armour), armoured, formula),
            effect(_BARE(amount=formula), bare, formula),
        ]
        first, other = ways[::-1] if not usually or _UNARMOURED.search(sentence_of(found)) else ways
        return first._replace(others=lambda: [other])

    return [
        RollPattern(
            rf"(?<![A-Z])(?<!(?-i:[A-Z])[にへ ]){_START}{_SUM}[ の]{{0,3}}(?:ダメージ(?!・?ボーナス|軽減|[のを](?:半|\d))|damage(?! bonus))",
            read,
            word,
        ),
        RollPattern(rf"(?<!追加)(?:{word})[ :はを]{{0,3}}{_SUM}{_END}(?! ?(?:軽減|[増減追も]))", read, word),
        RollPattern(rf"^{_SUM} *$", read, r"^\d", rf"(?:^| )(?:{word})(?:$| )"),
    ]
