"""Asking for the faces of real dice. The command is run again with each face until it needs no more."""

import re
from functools import partial
from typing import Any

from htpy import div, input, label, p, span

from takumori.base.fields import parse_integer
from takumori.dice.sources import Dice, TypedDice
from takumori_ui.context import UI
from takumori_ui.page import Dialog
from takumori_ui.sitting import Prompt
from takumori_ui.widgets.basics import button, hint
from takumori_ui.widgets.results import event_view

_KEYPAD_LIMIT = 20
_EVENTS_SHOWN = 3


class _ThenRandom:
    """The faces typed so far, and the app's dice for the rest."""

    def __init__(self, faces: tuple[int, ...], rest: Dice) -> None:
        self._faces, self._rest = faces, rest

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        typed, self._faces = self._faces[:count], self._faces[count:]
        return typed + self._rest.roll(count - len(typed), sides)


def cancel(ui: UI[Any]) -> None:
    ui.sitting.prompt = None


def prompt_dialog(ui: UI[Any], prompt: Prompt) -> Dialog:
    sitting, sides = ui.sitting, prompt.need.sides

    def hold(text: str) -> None:
        if sitting.prompt:
            sitting.prompt = sitting.prompt._replace(typed=text)

    def answer(faces: tuple[int, ...]) -> None:
        sitting.answer(prompt.command, prompt.then, TypedDice(faces), faces)

    def enter(text: str) -> None:
        hold(text)
        words = [word for word in re.split(r"[\s,、，.。．]+", text) if word] or [""]
        # Real d10s show 0 for ten, and percentile dice 00 for a hundred.
        faces = [parse_integer(word) or (sides if sides in (10, 100) else 0) for word in words]
        answer((*prompt.faces, *faces))

    def roll_the_rest() -> None:
        sitting.answer(prompt.command, prompt.then, _ThenRandom(prompt.faces, sitting.dice))

    purpose = prompt.need.purpose and prompt.need.purpose.seen_by(ui.viewer)
    keypad = (
        sides <= _KEYPAD_LIMIT
        and div(".keypad", data_sides=sides)[
            [button(ui, face, partial(answer, (*prompt.faces, face))) for face in range(1, sides + 1)]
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
                data_value_rev=len(prompt.faces),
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
    # Players could cancel after a made-up face, and so read what it reveals without a trace in the log.
    so_far = [event for event in prompt.need.so_far if ui.gm and not event.minor][-_EVENTS_SHOWN:]
    body = [
        bool(so_far) and div(".entry.so-far")[[event_view(ui, event, compact=True) for event in so_far]],
        purpose is not None and p(".lead")[ui.say(purpose.text)],
        div(".dice-row.typed")[
            [span(".die")[face] for face in prompt.faces[-24:]],
            [span(".die.off")["?"]] * min(prompt.need.count, 24),
        ],
        keypad,
        field,
    ]
    actions = [
        bool(prompt.faces)
        and button(ui, ui.t("1つ戻す", "Back one"), lambda: answer(prompt.faces[:-1]), icon="delete"),
        button(ui, ui.t("残りはアプリで振る", "Let the app roll the rest"), roll_the_rest, icon="dices"),
    ]
    title = ui.t(
        "{sides}面ダイスをあと{count}個", "{count} more d{sides}", sides=sides, count=prompt.need.count
    )
    return Dialog(title, body, actions)
