"""The command line. Left blank, it rolls the standing command: the last one typed, or else the pad's."""

from functools import partial
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.palette import key_of, needs_sheet, read_palette
from takumori.dice.scanner import MAX_LENGTH, half_width
from takumori_ui.context import UI
from takumori_ui.markup import Node, div, input
from takumori_ui.page import Dialog
from takumori_ui.roller.lines import (
    Preview,
    is_secret,
    open_chart,
    preview,
    preview_as,
    roll_line,
    secret_switch,
)
from takumori_ui.roller.palette import palette_text, selected
from takumori_ui.widgets.basics import button, empty, icon_button

_HISTORY = 30
_SUGGESTIONS = 3


class CommandLine:
    def __init__(self, ui: UI[Any]) -> None:
        self.ui = ui
        self.typed = ui.tab_var("roller/typed")
        self.standing = ui.tab_var("roller/standing")
        self.history = ui.var("roller/history", [])
        self.secrets = ui.var("roller/secret history", [])
        self._revision = ui.tab_var("roller/revision", 0)

    def recall(self, line: str) -> None:
        self.write(line)
        self._keep_secret(line)

    def repeat(self, line: str) -> None:
        self._keep_secret(line)
        self.roll(line)

    def _keep_secret(self, line: str) -> None:
        """A line that comes back from a secret roll turns the switch on."""
        if line in self.secrets.value:
            secret_switch(self.ui).put(True)

    def _type(self, text: str) -> None:
        # A huge paste is refused anyway, and must not fill the storage.
        self.typed.put(text[: MAX_LENGTH * 5])

    def write(self, text: str) -> None:
        """Replace what is in the field, even while it has the focus."""
        self.typed.put(text)
        # Read afresh: a memoized pad calls this on the line of an earlier frame.
        self._revision.put(self.ui.var("roller/revision", 0).value + 1)

    def give_to_pad(self) -> None:
        self.standing.put(None)
        self.write("")

    def speaker(self, line: str) -> str:
        """The palette's character rolls while the palette is open, and any line that needs a sheet."""
        return selected(self.ui) if needs_sheet(line) or self.ui.var("roller/tab").value == "palette" else ""

    def preview(self, line: str) -> Preview:
        return preview_as(self.ui, line, self.speaker(line))

    def roll(self, line: str) -> None:
        def remember() -> None:
            self.write("")
            self.standing.put(line)
            history = [line, *(old for old in self.history.value if old != line)][:_HISTORY]
            self.history.put(history)
            self.secrets.put(
                [old for old in history if (secret if old == line else old in self.secrets.value)]
            )

        line, secret = line.strip(), is_secret(self.ui)
        roll_line(self.ui, line, self.speaker(line), asks=False, then=remember)

    def draw(self, pad_command: str, pad_fault: Text | None) -> Node:
        """Draw this before any other control: a tap made while the app starts finds the button by its key."""
        ui = self.ui
        standing = self.standing.value or ("" if pad_fault else pad_command)
        current = self.typed.value.strip() or standing
        shown = self.preview(current) if current else Preview("", fault=pad_fault)

        def submit(text: str) -> None:
            if text.strip() or self.standing.value:
                self.roll(text.strip() or standing)
            elif pad_fault:
                raise Error(pad_fault)
            else:
                roll_line(ui, pad_command)

        secret = is_secret(ui)
        roll = button(
            ui,
            ui.t("振る", "Roll"),
            partial(submit, self.typed.value),
            icon="eye-off" if secret or shown.secret else "dices",
            look="primary",
            chance=shown.chance,
            testid="roll",
            early=True,
        )
        field = input(
            "#command",
            type="text",
            value=self.typed.value,
            placeholder=standing,
            aria_label=ui.t("コマンド", "Command"),
            autocomplete="off",
            autocapitalize="off",
            autocorrect="off",
            spellcheck="false",
            enterkeyhint="go",
            data_testid="command",
            data_input=ui.on(self._type, "command"),
            data_enter=ui.on(submit, "command-enter"),
            data_value_rev=str(self._revision.value),
        )
        tools = [
            ui.gm
            and button(
                ui,
                ui.t("シークレット", "Secret"),
                secret_switch(ui).set(not secret),
                icon="eye-off",
                look="quiet",
                pressed=secret,
            ),
            button(
                ui,
                ui.t("確率", "Odds"),
                partial(open_chart, ui, shown.check, current),
                icon="chart-column",
                look="quiet",
                refusal=shown.fault,
                explain=False,
            ),
            button(ui, ui.t("履歴", "History"), ui.opens(_history), icon="history", look="quiet"),
            icon_button(
                ui,
                "circle-question-mark",
                ui.t("コマンドの書き方", "Help with commands"),
                partial(_open_help, ui),
            ),
        ]
        return div("#command-line")[
            self._suggestions(), div(".tools")[tools], div(".entry-line")[field, roll]
        ]

    def _suggestions(self) -> Node:
        ui, typed = self.ui, key_of(half_width(self.typed.value))
        if not typed:
            return None
        from takumori_ui.roller.help import sections

        known = [
            *self.history.value,
            *(
                "S" * (favourite.secret and not preview(ui, favourite.name).secret) + favourite.name
                for favourite in ui.state.kit.favourites
            ),
            *(
                line
                for section in read_palette(palette_text(ui, selected(ui))).sections
                for line in section.lines
            ),
            *(command for _, examples in sections(ui) for command, _ in examples),
        ]
        keys = {line: key_of(half_width(line)) for line in known}
        found = [line for line, key in keys.items() if typed in key and typed != key]
        found.sort(key=lambda line: not keys[line].startswith(typed))
        shown = {line: self.preview(line) for line in found[:_SUGGESTIONS]}
        chips = [
            button(ui, each.title, partial(self.recall, line), look="chip", detail=each.detail)
            for line, each in shown.items()
        ]
        return (
            div(".suggestions", role="group", aria_label=ui.t("候補", "Suggestions"))[chips]
            if chips
            else None
        )


def _open_help(ui: UI[Any]) -> None:
    from takumori_ui.roller.help import help_dialog

    ui.opens(help_dialog, lambda ui, line: CommandLine(ui).roll(line))()


def _history(ui: UI[Any]) -> Dialog:
    line = CommandLine(ui)

    def edit(text: str) -> None:
        line.recall(text)
        ui.close()

    rows = [
        div(".joined")[
            button(
                ui,
                text,
                partial(line.repeat, text),
                look="row",
                icon="eye-off" if text in line.secrets.value else "",
                chance=line.preview(text).chance,
            ),
            icon_button(
                ui, "pencil", ui.t("{line} を書き換える", "Edit {line}", line=text), partial(edit, text)
            ),
        ]
        for text in line.history.value
    ]
    nothing = ui.t("入力したコマンドが、ここに残ります。", "The commands that you type are kept here.")
    return Dialog(
        ui.t("入力の履歴", "Typed commands"), div(".list")[rows] if rows else empty("history", nothing)
    )
