"""What a revision changes for players, shown before it is made."""

from typing import Any

from takumori.engine.book import ScenarioFile
from takumori.scenario.loading import PutScenario
from takumori.scenario.readable import Change, Words, changes_by
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import badge, button, hint, prose


def confirm_revision(ui: UI[Any], file: ScenarioFile) -> None:
    """For a handler. It revises at once if nothing changes for players, and otherwise asks."""
    command = PutScenario.of(file, revised=True)
    if changes_by(ui.seat.view, command):
        ui.opens(_dialog, command)()
    else:
        ui.do(command)


def _dialog(ui: UI[Any], command: PutScenario) -> Dialog:
    changes = [] if ui.refusal(command) else changes_by(ui.state, command)
    text = ui.t("この変更を反映する", "Apply these changes")
    return Dialog(
        ui.t("プレイヤーが読める内容が変わります", "What players can read will change"),
        div(".stack", data_testid="player-changes")[[_change(ui, each) for each in changes]],
        button(ui, text, command, look="primary", icon="check", testid="import-confirm"),
    )


def _change(ui: UI[Any], change: Change) -> Node:
    def text(words: Words | None) -> Node:
        return prose(ui.say(words.text)) if words else hint(ui.t("（なし）", "(nothing)"))

    words = change.new or change.old
    readers = ui.say(change.readers) or ui.t("全員", "Everyone")
    return words and div[b[ui.say(words.part)], badge(readers), text(change.old), "↓", text(change.new)]
