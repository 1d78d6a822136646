"""What only a person can settle on their own phone: a field that two copies changed, and whether namesakes are one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from takumori.base.text import Text
from takumori.copies.meeting import Meeting
from takumori.engine.world import required
from takumori_ui.campaign.common import day
from takumori_ui.context import UI, Action
from takumori_ui.markup import Node, div, p
from takumori_ui.own.store import HeldCharacter
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, hint
from takumori_ui.widgets.meeting import MERGE, THIS_PHONE, THIS_TABLE, forget_answers, review

_CAME_HOME = Text("持ち帰ったシート", "What came home")


def held_at(ui: UI[Any], table: str, who: str = "") -> HeldCharacter:
    return required(each for each in ui.own.everyone() if each.table == table and who in ("", each.sheet.id))


def arrival_banner(ui: UI[Any], table: str, sheet: Any) -> Node:
    text = ui.t(
        "{who}の持ち帰ったシートに、この端末と食い違う項目があります。選ぶまでは両方を保存しています。",
        "{who} came home with something that differs from what you changed here. Both are kept until you choose.",
        who=sheet.title,
    )
    go = button(
        ui, ui.t("見比べる", "Compare"), ui.opens(_arrival, table, sheet.id), look="primary", testid="compare"
    )
    return div(".banner", data_testid="came-home")[p[text], div(".row")[go]]


def _arrival(ui: UI[Any], table: str, who: str) -> Dialog:
    held = held_at(ui, table, who)
    return _answering(ui, held, required(held.arrivals), _CAME_HOME)


def _answering(
    ui: UI[Any], held: HeldCharacter, copy: Any, source: Text, then: Callable[[], None] = lambda: None
) -> Dialog:
    shown = review(ui, held.game, Meeting(held.sheet, copy), THIS_PHONE, source)

    def confirm() -> None:
        ui.own.answer(held, copy, shown.answers)
        then()
        forget_answers(ui)
        ui.close()

    return Dialog(ui.say(held.sheet.full_title), shown.body, _confirm(ui, confirm, shown.refusal))


def namesake_banner(ui: UI[Any], held: HeldCharacter, other: HeldCharacter) -> Node:
    text = ui.t(
        "「{who}」が2人います。同じキャラクターですか？",
        "There are two called {who}. Are they one character?",
        who=held.sheet.full_title,
    )
    return _asking(
        ui, text, ui.opens(merging, held.table, other.table), partial(ui.own.tell_apart, held, other.sheet)
    )


def _asking(ui: UI[Any], question: str, same: Action, different: Action) -> Node:
    answers = [
        button(ui, ui.t("同じ：まとめる", "Yes, merge"), same, testid="same"),
        button(ui, ui.t("別人", "No"), different, testid="different"),
    ]
    return div(".banner", data_testid="namesakes")[p[question], div(".row")[answers]]


def merging(ui: UI[Any], table: str, other_table: str) -> Dialog:
    held, double = held_at(ui, table), held_at(ui, other_table)
    marks = ui.t("1人目", "The first"), ui.t("2人目", "The second")
    names = [_source(ui, each, mark) for each, mark in zip((held, double), marks, strict=True)]
    shown = review(ui, held.game, Meeting(held.sheet, double.sheet), *names)

    def confirm() -> None:
        ui.own.merge(held, double, shown.answers)
        forget_answers(ui)
        ui.close_all()

    stays = ui.t(
        "経歴と資料は両方のものが残ります。{source}のダイスのログは消えます。",
        "The history and papers of both are kept. The dice log of {source} goes.",
        source=names[1],
    )
    title = ui.t("{who}を1人にまとめる", "Merge: {who}", who=held.sheet.full_title)
    return Dialog(title, [shown.body, hint(stays)], _confirm(ui, confirm, shown.refusal))


def seat_banner(ui: UI[Any], held: HeldCharacter, look_again: Callable[[], None]) -> Node:
    """Asked on sitting down, so that what was changed at home can enter this evening's play."""

    def apart() -> None:
        ui.own.tell_apart(held, ui.state.get(ui.viewer))
        look_again()

    text = ui.t(
        "この端末にも「{who}」がいます。同じキャラクターですか？",
        "This device has a {who} too. Is it the same character?",
        who=held.sheet.full_title,
    )
    return _asking(ui, text, ui.opens(_at_a_seat, held.table, look_again), apart)


def _at_a_seat(ui: UI[Any], table: str, look_again: Callable[[], None]) -> Dialog:
    return _answering(ui, held_at(ui, table), ui.state.get(ui.viewer), THIS_TABLE, look_again)


def _source(ui: UI[Any], held: HeldCharacter, mark: str) -> str:
    return ui.t("{mark}（{day}）", "{mark} ({day})", mark=held.table_name or mark, day=day(ui, held.saved))


def _confirm(ui: UI[Any], action: Any, refusal: Text | None) -> Node:
    return button(ui, MERGE, action, look="primary", icon="check", refusal=refusal, testid="merge")
