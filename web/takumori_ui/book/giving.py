"""What the GM can do with the paragraphs that are selected in the document."""

from collections.abc import Callable
from typing import Any

from takumori.engine.events import PLAYERS
from takumori.scenario.excerpts import GiveExcerpt, holders_of
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import button, icon_button


def give_bar(ui: UI[Any], text: str, done: Callable[[], object]) -> Node:
    """It stays after a tap, so that each further PC takes one more. A second tap on a name takes it back."""
    holders = holders_of(ui.state, text)

    def taker(to: str, name: str, icon: str = "") -> Node:
        held = to in holders
        give = GiveExcerpt(text, to, not held)
        return button(
            ui, name, give, look="chip", icon="check" if held else icon, pressed=held, explain=False
        )

    return div(".give-bar", data_testid="give-bar")[
        div(".chips", role="group", aria_label=ui.t("この文章を渡す相手", "Who is given these words"))[
            taker(PLAYERS, ui.t("全員に見せる", "Show to all"), "tv"),
            [taker(pc.id, ui.say(pc.title)) for pc in ui.state.pcs],
            icon_button(ui, "x", ui.t("選択をやめる", "Clear the selection"), done),
        ]
    ]
