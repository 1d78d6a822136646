"""The GM hands a paper to a player's phone, with no network."""

from functools import partial
from typing import Any

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT
from takumori.base.text import Text
from takumori.exchange.own_files import SentHandout, handout_document, link_to
from takumori.exchange.papers import one_side
from takumori.saves.codec import check_fields
from takumori.scenario.book_rules import Paper
from takumori.scenario.handouts import folder_of
from takumori_ui.book.paper import paper_view
from takumori_ui.context import UI, Action
from takumori_ui.exchange.codes import codes_view, forget_turn
from takumori_ui.exchange.export import other_ways
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import button, callout, card, choices, empty

_ONE_CODE = 1_200
"""Characters. A whole table scans a handout, so its code is kept coarser than a character's."""
_SIDE = "codes/side"
_SIDES = {
    "public": Text("公開情報", "Public side"),
    "secret": Text("秘密", "Secret"),
    "both": Text("両方", "Both"),
}


def opens_handout(ui: UI[Any], paper: Paper) -> None:
    """It always opens on the public side, so that no secret is held out by habit."""
    ui.afresh(ui.opens(handout_dialog, paper), "codes/")()


def handout_dialog(ui: UI[Any], paper: Paper) -> Dialog:
    title, text, secret = ui.say(paper.title), ui.say(paper.text), ui.say(paper.secret)
    chosen = ui.var(_SIDE).value
    side = "both" if not (text and secret) else chosen if chosen in _SIDES else "public"
    handout = one_side(SentHandout(title[:LINE_LIMIT], text, secret), side)

    def pick(side: str) -> Action:
        def turn() -> None:
            ui.var(_SIDE).put(side)
            forget_turn(ui)

        return turn

    sides = bool(text and secret) and choices(ui, ui.t("渡す内容", "Side to give"), _SIDES, side, pick)
    try:
        check_fields(handout, "handout")
    except Error as error:
        return Dialog(title, [sides, callout(ui.say(error.text), "warn")])
    document = handout_document(handout)
    link = link_to(ui.platform.address, document)
    warning = bool(handout.secret) and callout(
        ui.t(
            "秘密を含みます。渡す相手にだけ見せてください。",
            "This holds a secret. Show it only to its reader.",
        ),
        "warn",
        icon="eye-off",
    )
    ways = div(".grid.two")[other_ways(ui, title, document, link)]
    words = paper_view(ui, Paper(paper.section, handout.title, handout.text, handout.secret))
    return Dialog(title, [sides, warning, codes_view(ui, link, _ONE_CODE), words, ways])


def page(ui: UI[Any]) -> Page:
    """`#/give`: every handout, and the clues and secrets that have been found."""
    sections: dict[Text, list[Node]] = {}
    for paper in folder_of(ui.state, ui.viewer):
        if paper.text or paper.secret:
            row = button(ui, paper.title, partial(opens_handout, ui, paper), look="row", icon="qr-code")
            sections.setdefault(paper.section, []).append(row)
    nothing = ui.t(
        "シナリオのハンドアウトと、見つかった手がかりや秘密がここに並びます。",
        "The scenario’s handouts, and the clues and secrets that are found, are listed here.",
    )
    cards = [card(ui.say(name), div(".list")[rows]) for name, rows in sections.items()]
    return Page(ui.t("QRで渡す", "Give by QR code"), div(".narrow.stack")[cards or empty("qr-code", nothing)])
