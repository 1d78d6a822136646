"""The 7th edition's parts of the sheet."""

from takumori.base.records import specs
from takumori.base.text import Text
from takumori.engine.character import Status
from takumori.games.coc7.sheet.character import BODY_FLAGS, Investigator
from takumori.games.coc7.sheet.enemy import QuickEnemy
from takumori.games.coc7.state import State
from takumori_ui.context import UI
from takumori_ui.games.coc7 import opposed
from takumori_ui.games.coc7.bouts import bout_buttons
from takumori_ui.games.coc7.combat.answering import pending
from takumori_ui.games.coc7.combat.attacking import upkeep, weapon_button
from takumori_ui.games.coc7.options import Options, options_bar
from takumori_ui.games.coc7.setbacks import still_open
from takumori_ui.markup import Node, div
from takumori_ui.systems.percentile.health import condition_badges, condition_row
from takumori_ui.systems.percentile.parts import SheetParts
from takumori_ui.systems.percentile.party import party_calls
from takumori_ui.systems.percentile.play import combined_dialog, roller, sheet_of_edition
from takumori_ui.widgets.basics import button


def _characteristics(ui: UI[State], character: Investigator) -> Node:
    who = character.id
    tiles = [
        roller(ui, who, name, f"{name} {n}", tile=True) for name, n in character.characteristics().items()
    ]
    combined = ui.opens(combined_dialog, who, "機械修理", "電気修理")
    others = (
        ui.plays(who)
        and div(".grid.two")[
            button(ui, ui.t("対抗ロール", "Opposed roll"), ui.opens(opposed.dialog, who), icon="scale"),
            button(ui, ui.t("組み合わせ", "Combined"), combined, icon="link"),
        ]
    )
    return [div(".grid.four")[tiles], others]


def _figures(character: Investigator) -> dict[Text, int]:
    return {Text("ビルド", "Build"): character.build, Text("MOV", "MOV"): character.derived("own_move")}


def _age_step(ui: UI[State], character: Investigator) -> tuple[Node, Node]:
    from takumori_ui.games.coc7.ageing import age_step

    return age_step(ui, character)


SHEET = sheet_of_edition(Investigator(), QuickEnemy())._replace(
    dock=still_open, statuses=lambda ui: [Status(ui.t("組み付かれている", "Grappled"))]
)
PARTS = SheetParts(
    condition_badges,
    condition_row,
    party_calls,
    decision=still_open,
    roll_options=Options(),
    options_bar=options_bar,
    party_options=options_bar,
    characteristics=_characteristics,
    figures=_figures,
    formulas=Text("ポイント：EDU×4か、EDU×2＋能力値×2", "Points: EDU×4, or EDU×2 + another×2"),
    occupation=Text(
        "ルールブックを見て、職業技能8つにチェックを付けます。〈信用〉には自動で付きます。",
        "Tick the eight skills that your rulebook gives the occupation. Credit Rating comes with them.",
    ),
    age_step=_age_step,
    npc_fields=("attacks",),
    divisors=(2, 5),
    recount=Text("1日経過（不定リセット）", "A new day: reset the SAN count"),
    insanity_buttons=bout_buttons,
    growing=Text(
        "チェックした技能は、1D100がいまの値か95を超えると1D10成長します。90に達すると、正気度が2D6回復します。",
        "A ticked skill gains 1D10 if 1D100 comes up over its value, or over 95. Reaching 90 gives 2D6 SAN.",
    ),
    weapon_button=weapon_button,
    weapons_take_options=True,
    weapon_fields=("impales", "range", "shots"),
    pending=pending,
    healing=Text(
        "応急手当は1、医学は1D3回復します。瀕死は、応急手当で安定させてから医学で治します。",
        "First Aid heals 1 and Medicine 1D3. The dying need First Aid, and then Medicine.",
    ),
    conditions={name: specs(Investigator)[name].label for name in ("stunned", *BODY_FLAGS)},
    badged=("major_wound", "steadied"),
    reliefs=("steadied",),
    upkeep=upkeep,
)
