"""Dealing a handout, beside the very words that each choice hands over."""

from typing import Any

from takumori.base.text import Param
from takumori.engine.book import Handout
from takumori.engine.commands import AnyCommand
from takumori.engine.events import PLAYERS
from takumori.scenario.book_rules import HANDOUTS, Paper
from takumori.scenario.handouts import DealHandout, Share, share_of
from takumori_ui.book.kept import qr_button
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, section, span
from takumori_ui.widgets.basics import button, prose
from takumori_ui.widgets.pictures import illustration


def taker_chip(ui: UI[Any], name: Param, command: AnyCommand, *, held: bool) -> Node:
    return button(ui, name, command, look="chip", icon="check" if held else "", pressed=held, explain=False)


def handout_card(ui: UI[Any], handout: Handout) -> Node:
    """Each side has its takers under it. A name that is pressed holds that side, and a tap takes it back."""
    takers: dict[str, Param] = {PLAYERS: ui.t("全員", "Everyone"), **{pc.id: pc.title for pc in ui.state.pcs}}
    shares = {to: share_of(ui.state, handout.id, to) for to in takers}
    # A secret that is written later goes to nobody until the GM deals it.
    has_secret = bool(handout.secret) or "both" in shares.values()
    has_front = bool(handout.text or handout.picture) or not has_secret or "public" in shares.values()

    def chips(name: str, give: Share, take: Share, *more: Node) -> Node:
        def chip(to: str) -> Node:
            held = shares[to] in (give, "both")
            return taker_chip(ui, takers[to], DealHandout(handout.id, to, take if held else give), held=held)

        return [
            span(".hint")[name],
            div(".chips.takers", role="group", aria_label=name)[map(chip, takers), more],
        ]

    qr = qr_button(ui, Paper(HANDOUTS, handout.title, handout.text, handout.secret), small=True)
    title = b[ui.say(handout.title)]
    front = (
        has_front
        and div(".book-side.text")[
            title,
            illustration(ui, handout.picture, handout.title),
            prose(handout.text),
            chips(ui.t("公開情報を渡す", "Give the public side"), "public", "none", qr),
        ]
    )
    back = (
        has_secret
        and div(".book-side.secret")[
            span(".hint")[ui.t("秘密", "Secret")] if has_front else title,
            prose(handout.secret),
            chips(ui.t("秘密も渡す", "Give both sides"), "both", "public")
            if has_front
            else chips(ui.t("この秘密を渡す", "Give this secret"), "both", "none", qr),
        ]
    )
    return section(".stack.handout-card", data_testid="handout-card")[front, back]
