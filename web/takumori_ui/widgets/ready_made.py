"""Picking a ready-made PC: on a player's own phone, at an empty seat, and on the GM's roster."""

from collections.abc import Callable, Container, Iterable
from functools import partial
from typing import Any

from takumori.engine.character import T as CHARACTER
from takumori.scenario.ready_made import (
    TAKEN,
    AddReadyMade,
    ReadyMadeLabel,
    ReadyMadeOffer,
    label_of,
    of_game,
)
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import button, card, folded


def tiles(
    ui: UI[Any],
    labels: Iterable[ReadyMadeLabel],
    pick: Callable[[str], object],
    taken: Container[str] = (),
    testid: str = "pick",
) -> Node:
    """`pick` is given the id."""
    return div(".ready-made")[
        [
            button(
                ui,
                each.name or CHARACTER.unnamed,
                partial(pick, each.id),
                look="tile",
                detail=each.concept,
                refusal=TAKEN if each.id in taken else None,
                testid=f"{testid}-{each.id}",
            )
            for each in labels
        ]
    ]


def ready_made_card(ui: UI[Any], offer: ReadyMadeOffer, choose: Callable[[AddReadyMade], object]) -> Node:
    """What a table offers. The scenario's own put the game's out of the way."""

    def shown(labels: Iterable[ReadyMadeLabel]) -> Node:
        return tiles(ui, labels, lambda sheet: choose(AddReadyMade(sheet, ui.language)), offer.taken)

    general = [label_of(each) for each in of_game(ui.game.id, ui.language)]
    if offer.written:
        others = bool(general) and folded(ui.t("ほかの作成済みPC", "Other ready-made PCs"), shown(general))
        return card(
            ui.t("このシナリオの作成済みPC", "This scenario’s ready-made PCs"), shown(offer.written), others
        )
    return bool(general) and card(ui.t("作成済みPC", "Ready-made PCs"), shown(general))
