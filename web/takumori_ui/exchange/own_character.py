"""The import box's preview of a copy of one of My characters."""

from typing import Any

from takumori.base.text import Text
from takumori.copies.meeting import Meeting
from takumori.exchange.papers import keep_papers
from takumori.exchange.reading import OwnCharacter
from takumori_ui.context import UI
from takumori_ui.exchange.box import leave
from takumori_ui.markup import Node
from takumori_ui.own.store import HeldCharacter
from takumori_ui.widgets.basics import card, hint
from takumori_ui.widgets.meeting import THIS_PHONE, forget_answers, review
from takumori_ui.widgets.pasting import confirm_button

THE_FILE = Text("届いたシート", "The imported sheet")


def preview(ui: UI[Any], held: HeldCharacter, arrival: OwnCharacter) -> tuple[Node, Node]:
    meeting = Meeting(held.sheet, arrival.character)
    shown = review(ui, held.game, meeting, THIS_PHONE, THE_FILE)

    def take() -> None:
        if meeting.differences:
            ui.own.answer(held, arrival.character, shown.answers)
        else:
            ui.own.keep(held.game, arrival.character)
        keep_papers(ui.storage, arrival.papers, ui.now)
        ui.own.open(held.table)
        forget_answers(ui)
        leave(ui, "characters", held.sheet.id)

    known = ui.t(
        "マイキャラクターにいます。こちらのほうが新しい項目は、そのままです。",
        "It is one of My characters. Whatever is newer here stays.",
    )
    body = card(ui.say(held.sheet.full_title), hint(known), shown.body)
    return body, confirm_button(ui, ui.t("更新する", "Update"), take, shown.refusal)
