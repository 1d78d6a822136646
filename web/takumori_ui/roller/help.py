"""The commands, each with an example to tap."""

from collections.abc import Callable
from functools import partial
from typing import Any

from takumori.base.text import Text
from takumori.engine.registry import NAMES, qualifier, table_notation
from takumori_ui.context import UI
from takumori_ui.markup import div, h3
from takumori_ui.page import Dialog
from takumori_ui.roller.lines import preview
from takumori_ui.roller.pads import pad_of
from takumori_ui.widgets.basics import button, hint

_COMMON = (
    ("2D6+3", Text("6面ダイス2個の合計に3を足す", "Two six-sided dice, plus 3")),
    ("2D6>=7", Text("目標値と比べる（>= <= > < = <>）", "Compare with a target (>= <= > < = <>)")),
    (
        "3D6/2U",
        Text(
            "割り算。U 切り上げ、R 四捨五入、なしは切り捨て",
            "Divide: U rounds up, R to the nearest, otherwise down",
        ),
    ),
    (
        "4D6KH3",
        Text(
            "大きい出目を3個残す（KL 小さい方、DH・DL は除く）",
            "Keep the highest 3 (KL the lowest; DH and DL drop)",
        ),
    ),
    ("D66", Text("十の位と一の位（D66A 昇順、D66D 降順）", "Tens and units (D66A rising, D66D falling)")),
    ("5B6>=4", Text("4以上の出目を数える", "Count the dice that show 4 or more")),
    ("3R6>=5", Text("成功した数だけ振り足す", "Roll one more die for each success")),
    ("2U6[6]", Text("6が出たら振り直して足す（上方無限）", "A 6 rolls again and adds to itself")),
    (
        "10TY6",
        Text("出目ごとの個数（TZ は0個の目も表示）", "Tally the faces (TZ lists the missing ones too)"),
    ),
    ("C(10+5*2)", Text("計算だけをする", "Calculate, with no dice")),
    ("choice[A,B,C]", Text("1つ選ぶ（choice2 なら2つ）", "Pick one (choice2 picks two)")),
    ("x3 3D6", Text("3回繰り返す", "Repeat three times")),
    (
        "S1D100",
        Text(
            "シークレットダイス。プレイヤー画面には出ない", "A secret roll, which the player view never shows"
        ),
    ),
    ("1D6 HP", Text("空白のあとはコメント", "What follows a space is a label")),
)


def sections(ui: UI[Any]) -> list[tuple[Text, tuple[tuple[str, Text], ...]]]:
    common = Text("どのゲームでも", "In every game"), _COMMON
    notation = table_notation(ui.game.id, ui.state.settings)
    games = [
        (name, tuple((qualifier(each, notation) + line, text) for line, text in pad_of(each).examples))
        for each, name in NAMES.items()
        if ui.game.id in ("", each)
    ]
    return [*games, common] if ui.game.id else [common, *games]


def help_dialog(ui: UI[Any], roll: Callable[[UI[Any], str], None]) -> Dialog:
    lead = ui.t(
        "BCDiceと同じコマンドが使えます。全角でも、空白が入っていても大丈夫です。タップすると振ります。",
        "These are BCDice’s commands; full-width text and spaces are fine. Tap one to roll it.",
    )
    lists = [
        [
            h3[ui.say(heading)],
            div(".list.examples")[
                [
                    button(
                        ui,
                        command,
                        partial(roll, ui, command),
                        detail=meaning,
                        look="row",
                        chance=preview(ui, command).chance,
                    )
                    for command, meaning in examples
                ]
            ],
        ]
        for heading, examples in sections(ui)
    ]
    return Dialog(ui.t("コマンドの書き方", "Help with commands"), [hint(lead), lists])
