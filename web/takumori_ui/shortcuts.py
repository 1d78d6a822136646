"""Keyboard shortcuts, and the list of them.

Each frame says which keys it has, and `js/shortcuts.js` knows no others. They are made for the viewer as buttons
are, so a key does nothing that a tap could not.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori_ui.context import UI, Action
from takumori_ui.markup import Node, dd, div, dl, dt, kbd, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import hint, switch

PC_KEYS = "123456789"

_SCREENS = (
    ("d", "roll", Text("ダイス", "Dice")),
    ("c", "characters", Text("キャラクター", "Characters")),
    ("f", "combat", Text("戦闘", "Combat")),
    ("s", "session", Text("セッション", "Session")),
    ("l", "log", Text("ログ", "Log")),
)
_NO_ROLL = Text("もう一度振れるロールがありません。", "There is no roll to repeat.")


class Binding(NamedTuple):
    key: str
    """As `KeyboardEvent.key` has it, in lower case. `mod+` is Ctrl or ⌘."""
    action: Action | None = None
    press: str = ""
    """A selector. Where just one control matches it, the key presses that in place of the action."""
    focus: str = ""
    """A selector of the field to type in afterwards."""


def bindings(ui: UI[Any], *, in_dialog: bool) -> Node:
    """What lies behind a dialog is out of the keys' reach, as it is of a finger's."""
    keys = [Binding("n", press="dialog .sheet-foot .primary")] if in_dialog else _on_the_page(ui)
    return div("#keys", hidden=True)[
        [
            span(
                data_key=each.key,
                data_testid=f"key {each.key}",
                data_tap=None if each.action is None else ui.tap(each.action),
                data_press=each.press or None,
                data_focus=each.focus or None,
            )
            for each in keys
        ]
    ]


def _on_the_page(ui: UI[Any]) -> Iterator[Binding]:
    for key, route, _ in _SCREENS:
        yield Binding(key, partial(_go, ui, route))
    for key, pc in zip(PC_KEYS, ui.state.pcs, strict=False):
        if not pc.veiled:
            yield Binding(key, partial(_go, ui, "characters", pc.id), press=f'main [data-pc="{pc.id}"]')
    yield Binding("/", partial(_go, ui, "roll"), focus="#command")
    yield Binding("r", partial(_roll_again, ui))
    yield Binding("n", press="#dock .primary")
    yield Binding("?", ui.opens(dialog))
    if ui.gm:
        yield Binding("mod+z", ui.admin.history.undo)
        yield Binding("mod+shift+z", ui.admin.history.redo)
        yield Binding("mod+y", ui.admin.history.redo)


def _go(ui: UI[Any], *route: str) -> None:
    """As a link does, it leaves the last result behind."""
    if route != ui.stage.route:
        ui.feedback.result = None
        ui.go(*route)


def _roll_again(ui: UI[Any]) -> object:
    from takumori_ui.roller.recent import again_of, recent_rolls

    rolls = recent_rolls(ui)
    if not rolls or (again := again_of(ui, rolls[0])) is None:
        raise Error(_NO_ROLL)
    return again() if callable(again) else again


def dialog(ui: UI[Any]) -> Dialog:
    screens = {key.upper(): ui.say(name) for key, _, name in _SCREENS}
    play = {
        "N": ui.t("次へ進む（色つきのボタン）", "The next step: the coloured button"),
        "1–9": ui.t("PCを選ぶ", "Pick a PC"),
        "/": ui.t("コマンドを入力する", "Type a dice command"),
        "R": ui.t("もう一度振る", "Roll again"),
    }
    if ui.gm:
        play |= {"Ctrl/⌘ Z": ui.t("取り消す", "Undo"), "Ctrl/⌘ Shift Z": ui.t("やり直す", "Redo")}
    others = {
        "Esc": ui.t("閉じる・入力欄を出る", "Close, or leave a field"),
        "?": ui.t("この一覧", "This list"),
    }
    listed = play | screens | others
    rows = [[dt[[kbd[key] for key in keys.split()]], dd[text]] for keys, text in listed.items()]
    on = switch(
        ui,
        ui.t("ショートカットを使う", "Use shortcuts"),
        ui.preferences.shortcuts,
        lambda wanted: ui.prefer(shortcuts=wanted),
    )
    note = hint(ui.t("文字の入力中は働きません。", "They wait while you type in a field."))
    return Dialog(ui.t("キーボード操作", "Keyboard shortcuts"), [dl(".shortcuts")[rows], note, on])
