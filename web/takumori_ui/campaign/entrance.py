"""The ways from a session screen to the ending, and on to the next scenario."""

from typing import Any

from takumori_ui.campaign.common import scenario_row
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import Look, card, link


def is_over(ui: UI[Any]) -> bool:
    campaign = ui.state.campaign
    return bool(campaign.ended and not campaign.begun)


def end_link(ui: UI[Any], look: Look = "primary") -> Node:
    if not ui.gm or is_over(ui) or not ui.state.pcs:
        return None
    return link(ui.t("シナリオを終える", "End the scenario"), href("campaign", "end"), icon="flag", look=look)


def next_link(ui: UI[Any], look: Look = "primary") -> Node:
    return ui.gm and link(
        ui.t("次のシナリオへ", "On to the next"), href("import"), icon="download", look=look
    )


def session_head(ui: UI[Any]) -> Node:
    """Once a scenario is over, everyone is led to its record."""
    if not (is_over(ui) and ui.state.campaign.past):
        return None
    row = div(".list.campaign")[scenario_row(ui, len(ui.state.campaign.past))]
    return card(ui.t("終えたシナリオ", "The scenario that has ended"), row, next_link(ui, "plain"))


def session_foot(ui: UI[Any]) -> Node:
    """Before play has begun, the past scenarios' screen leads there."""
    return (ui.state.campaign.begun or ui.state.under_way) and end_link(ui, "row")
