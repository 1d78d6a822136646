"""The part of the folder that is this phone's own, and the GM's button that fills another phone's."""

from functools import partial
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


def show_qr(ui: UI[Any], paper: Paper) -> None:
    from takumori_ui.exchange.handing import opens_handout

    opens_handout(ui, paper)


def qr_button(ui: UI[Any], paper: Paper) -> Node:
    text = ui.t("QRで渡す", "Give by QR code")
    return (
        ui.gm
        and bool(paper.text or paper.secret)
        and button(ui, text, partial(show_qr, ui, paper), icon="qr-code", testid="give-qr")
    )
