"""Asking for the faces of real dice. The command is run again with each face until it needs no more."""

import re
from functools import partial
from typing import Any

from markupsafe import Markup

from takumori.base.errors import Error
from takumori.base.fields import parse_integer
from takumori.base.text import Text
from takumori.table.seat import NeedsDice, Order
from takumori_ui.context import UI
from takumori_ui.device.prompt import Prompt
from takumori_ui.markup import Node, div, input, label, p
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, hint, icon_button
from takumori_ui.widgets.dice import die, percentile_die
from takumori_ui.widgets.results import events_view

_KEYPAD_LIMIT = 20
_EVENTS_SHOWN = 3
_DICE_SHOWN = 24

_NO_SUCH_TENS = Text(
    "十の位のダイスに{face}はありません。十の位（00〜90）をすべて入れてから、一の位（0〜9）を入れてください。",
    "A tens die has no {face}. Give every tens die (00-90), and then the units die (0-9).",
)
_ONE_ROLL = Text("この判定の出目は、あと{count}個です。", "This roll needs only {count} more.")


def leave(ui: UI[Any]) -> None:
    """A tap beside the dialog, or Back, may be a slip. It drops the prompt only while nothing is typed."""
    prompt = ui.feedback.prompt
    if prompt and (prompt.order.faces or prompt.typed or prompt.sent):
        ui.tell(
            "入力した出目を捨てるには、「やめる」を押してください。",
            "To drop the faces that you typed, tap Cancel.",
        )
    else:
        ui.orders.ask(None)


def _run_together(word: str, need: NeedsDice) -> bool:
    """452 is three faces, but 12 may be a total typed by mistake."""
    one_each = need.sides < 10 and word.isdecimal() and len(word) == need.count
    return one_each and int(word) > need.sides * (need.count + need.given)


def _faces_of(words: list[str], need: NeedsDice) -> list[int]:
    """Real d10s show 0 for ten, and percentile dice 00 for a hundred."""
    if len(words) == 1 and _run_together(words[0], need):
        words = list(words[0])
    numbers = [parse_integer(word) for word in words]
    if need.percentile:
        if len(numbers) > need.count:  # A later 10 could be a tens die's, or a face of ten.
            raise Error(_ONE_ROLL(count=need.count))
        for at, number in enumerate(numbers[: need.count - 1]):
            if number not in (*range(10), *range(10, 100, 10)):
                raise Error(_NO_SUCH_TENS(face=number))
            numbers[at] = number // 10 or number
    return [number or (need.sides if need.sides in (10, 100) else 0) for number in numbers]


def _keys(need: NeedsDice) -> dict[int, str]:
    if need.percentile:
        return {digit or 10: f"{digit}{'0' * (need.count > 1)}" for digit in range(10)}
    return {face: str(face) for face in range(1, need.sides + 1)}


def _title(ui: UI[Any], need: NeedsDice) -> str:
    count, given = need.count, need.given
    if need.percentile and count == 1:
        return ui.t("一の位のダイスは？", "The units die")
    if need.percentile:
        return ui.t(
            "十の位のダイスは？（{n}/{all}個目）", "Tens die {n} of {all}", n=given + 1, all=given + count - 1
        )
    throw = f"{given + count}D{need.sides}"
    if given:
        return ui.t("{throw}の出目（あと{n}個）", "Roll {throw}: {n} to go", throw=throw, n=count)
    return ui.t("{throw}の出目は？", "Roll {throw}", throw=throw)


def _throw(need: NeedsDice, thrown: tuple[int, ...]) -> Markup:
    faces = [*thrown[-_DICE_SHOWN:], *[None] * min(need.count, _DICE_SHOWN)]
    dice = (
        percentile_die(face, look, tens=at < len(faces)) if need.percentile else die(need.sides, face, look)
        for at, face in enumerate(faces, 1)
        for look in ["" if face else "off"]
    )
    return Markup(" ".join(dice))


def _waiting(ui: UI[Any], prompt: Prompt, sent: Order) -> Dialog:
    text = ui.t(
        "GMの端末とつながりしだい、この出目を送ります。",
        "These faces go to the GM’s device as soon as it is back.",
    )
    body = [
        p(".lead")[ui.say(prompt.need.purpose.text)],
        p(data_testid="faces-waiting")[
            ui.t("出目：{faces}", "Faces: {faces}", faces=sent.faces[-_DICE_SHOWN:])
        ],
        hint(text),
    ]
    return Dialog(ui.t("GMを待っています", "Waiting for the GM"), body, _give_up(ui))


def _give_up(ui: UI[Any]) -> Node:
    return button(ui, ui.t("やめる", "Cancel"), partial(ui.orders.ask, None), look="quiet")


def prompt_dialog(ui: UI[Any], prompt: Prompt) -> Dialog:
    if prompt.sent and ui.cut_off:
        return _waiting(ui, prompt, prompt.sent)
    sides, faces = prompt.need.sides, prompt.order.faces
    answer = ui.orders.answer

    def hold(text: str) -> None:
        if ui.feedback.prompt:
            ui.orders.ask(ui.feedback.prompt._replace(typed=text))

    def enter(text: str) -> None:
        hold(text)
        words = [word for word in re.split(r"[\s,、，.。．]+", text) if word] or [""]
        answer((*faces, *_faces_of(words, prompt.need)))

    purpose = ui.say(prompt.need.purpose.text)
    keypad = (
        sides <= _KEYPAD_LIMIT
        and div(".keypad", data_sides=sides)[
            [button(ui, name, partial(answer, (*faces, face))) for face, name in _keys(prompt.need).items()]
        ]
    )
    field = div(".field")[
        label(for_="faces")[ui.t("出目を入力", "Type the faces")],
        div(".joined")[
            input(
                "#faces",
                type="text",
                inputmode="decimal",
                autocomplete="off",
                enterkeyhint="done",
                value=prompt.typed,
                data_value_rev=len(faces),
                data_change=ui.on(hold),
                data_enter=ui.on(enter),
                data_autofocus=not keypad,
            ),
            button(
                ui, ui.t("決定", "Enter"), lambda: enter(prompt.typed), look="plain" if keypad else "primary"
            ),
        ],
        hint(
            ui.t("複数の出目は、空白か「.」で区切ります。", "Separate several faces with a space or a dot.")
        ),
    ]
    so_far = tuple(event for event in prompt.need.so_far if not event.minor)[-_EVENTS_SHOWN:]
    given = prompt.need.given
    earlier, thrown = faces[: len(faces) - given], faces[len(faces) - given :]
    drawn = tuple(face for event in so_far if event.roll for row in event.roll.rows for face in row.faces)
    if drawn and earlier[-len(drawn) :] == drawn:
        earlier = ()  # They are in view as dice, and said twice would pass for a part of this throw.
    # Above the keypad, which would move under the finger if the actions below it grew.
    back = bool(faces) and icon_button(ui, "delete", ui.t("1つ戻す", "Back one"), lambda: answer(faces[:-1]))
    body = [
        bool(so_far) and div(".entry.so-far")[events_view(ui, so_far, compact=True)],
        bool(earlier)
        and hint(ui.t("ここまでの出目：{faces}", "Faces so far: {faces}", faces=earlier[-_DICE_SHOWN:])),
        purpose and p(".lead")[purpose],
        div(".throw")[div(".dice-row.typed", data_testid="throw")[_throw(prompt.need, thrown)], back],
        prompt.need.percentile
        and hint(
            ui.t(
                "十の位（00〜90）を{n}個と、一の位（0〜9）を1個振ります。",
                "Roll {n} tens dice (00-90) and one units die (0-9).",
                n=given + prompt.need.count - 1,
            )
        ),
        keypad,
        field,
    ]
    actions = [
        _give_up(ui),
        button(
            ui,
            ui.t("残りはアプリで振る", "Let the app roll the rest"),
            partial(answer, faces, ask=False),
            icon="dices",
        ),
    ]
    return Dialog(_title(ui, prompt.need), body, actions)
