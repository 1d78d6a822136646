"""The part of the folder that is this phone's own, and the GM's button that fills another phone's."""

from typing import Any

from takumori.saves.storage import PAPER_KEY
from takumori.scenario.book_rules import Paper
from takumori_ui.context import UI
from takumori_ui.markup import Node
from takumori_ui.widgets.basics import button


def is_own_phone(ui: UI[Any]) -> bool:
    """A phone that the GM has turned round is in other hands."""
    return ui.gm or ui.seating.remote is not None


def keeps_papers(ui: UI[Any]) -> bool:
    return is_own_phone(ui) and any(name.startswith(PAPER_KEY) for name in ui.storage.names())


def qr_button(ui: UI[Any], paper: Paper, *, small: bool = False) -> Node:
    def show() -> None:
        from takumori_ui.exchange.handing import opens_handout

        opens_handout(ui, paper)

    if not (ui.gm and (paper.text or paper.secret)):
        return None
    text = ui.t("QRで渡す", "Give by QR code")
    if small:
        return button(ui, "", show, icon="qr-code", look="quiet", name=text, testid="give-qr")
    return button(ui, text, show, icon="qr-code", testid="give-qr")
