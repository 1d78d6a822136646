"""The 6th edition's parts of the sheet: modifiers, multiples of a characteristic, and resistance."""

from collections.abc import Callable
from functools import partial

from takumori.base.fields import number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.coc6.sheet.character import Investigator, QuickEnemy
from takumori.games.coc6.sheet.rolls import Resist
from takumori.games.coc6.sheet.skills import FIST
from takumori.games.coc6.state import State
from takumori_ui.context import UI
from takumori_ui.games.coc6.combat.attacking import blow_card, blow_dock, weapon_button
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.systems.percentile.health import condition_badges, condition_row
from takumori_ui.systems.percentile.parts import RollOptions, SheetParts, roll_options
from takumori_ui.systems.percentile.party import party_calls
from takumori_ui.systems.percentile.play import combined_dialog, roller, sheet_of_edition
from takumori_ui.widgets.basics import button, choices, signed
from takumori_ui.widgets.forms import Draft, draft

_USUAL_MODIFIERS = {n: signed(n) if n else "±0" for n in (-20, -10, 0, 10, 20)}


@record
class _Contest:
    against: int = number(Text("相手の値", "The opposing value"), 10)
    characteristic: str = "STR"


def _options_bar(ui: UI[State], form: Draft[RollOptions], more: Callable[..., Node]) -> Node:
    name, now = ui.t("補正", "Modifier"), form.value.modifier
    usual = choices(ui, name, _USUAL_MODIFIERS, now, lambda n: partial(form.put, "modifier", n))
    return div(".joined.roll-options")[usual, more(shown=now in _USUAL_MODIFIERS)]


def _characteristics(ui: UI[State], character: Investigator) -> Node:
    times, who = ui.var("coc6/times", 5), character.id
    tiles = [
        roller(ui, who, f"{name}×{times.value}", f"{name} {value}", tile=True)
        for name, value in character.characteristics().items()
    ]
    multiples = choices(
        ui, ui.t("倍率", "Multiplier"), {n: f"×{n}" for n in range(1, 7)}, times.value, times.set
    )
    combined = ui.opens(combined_dialog, who, FIST, "マーシャルアーツ")
    others = (
        ui.plays(who)
        and div(".grid.two")[
            button(
                ui, ui.t("抵抗ロール", "Resistance roll"), ui.opens(_resistance_dialog, who), icon="scale"
            ),
            button(ui, ui.t("組み合わせ", "Combined"), combined, icon="link"),
        ]
    )
    return [multiples, div(".grid.four")[tiles], others]


def _resistance_dialog(ui: UI[State], who: str) -> Dialog:
    character, form = ui.state.get(who), draft(ui, "coc6/contest", _Contest())
    command = Resist(who, form.value.characteristic, form.value.against, roll_options(ui, who).value.secret)
    options = {name: f"{name} {value}" for name, value in character.characteristics().items()}
    own = choices(
        ui,
        ui.t("能動側", "Active side"),
        options,
        command.characteristic,
        lambda name: partial(form.put, "characteristic", name),
        look="chips",
    )
    # The odds of a roll against an NPC would tell a player its number, so only the KP is offered these.
    rivals = [
        button(ui, f"{ui.say(each.title)} {value}", partial(form.put, "against", value), look="chip")
        for each in ui.state.characters
        if ui.gm and each.is_pc != character.is_pc
        if (value := each.characteristics().get(command.characteristic))
    ]
    with ui.afterwards(roll_options(ui, who).clear):
        roll = form.submit(ui.t("振る", "Roll"), command, chance=command.check(ui.state).chance(), keep=True)
    body = [own, form.field("against"), rivals and div(".chips")[rivals]]
    return Dialog(ui.t("抵抗ロール", "Resistance roll"), body, roll)


def _pending(ui: UI[State]) -> Node:
    return (
        ui.state.blow is not None
        and div(".stack", data_reveal="blow")[blow_card(ui), div(".actions")[blow_dock(ui)]]
    )


SHEET = sheet_of_edition(Investigator(), QuickEnemy())
PARTS = SheetParts(
    condition_badges,
    condition_row,
    party_calls,
    options_bar=_options_bar,
    characteristics=_characteristics,
    weapon_button=weapon_button,
    pending=_pending,
    healing=Text("成功するとHPが1D3回復します。", "A success heals 1D3."),
    conditions={"stunned": Text("気絶", "Knocked out")},
    formulas=Text("ポイント：EDU×20か、(EDU＋能力値)×10", "Points: EDU×20, or (EDU + another)×10"),
    occupation=Text(
        "ルールブックを見て、職業技能にチェックを付けます。",
        "Tick the skills that your rulebook gives the occupation.",
    ),
    recount=Text("不定の狂気リセット", "Reset the SAN count"),
    growing=Text(
        "チェックした技能は、1D100がいまの値を超えると1D10成長します。",
        "A ticked skill gains 1D10 if 1D100 comes up over its value.",
    ),
)
