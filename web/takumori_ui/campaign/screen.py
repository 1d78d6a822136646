"""`#/campaign`: the past scenarios. Below it are `/N`, `/recap`, `/end` and `/of/ID`."""

from typing import Any

from takumori.engine.world import Missing
from takumori_ui.campaign import ending, history, play_record
from takumori_ui.campaign.common import scenario_row
from takumori_ui.campaign.entrance import end_link
from takumori_ui.context import UI, href
from takumori_ui.markup import div
from takumori_ui.page import Page
from takumori_ui.widgets.basics import card, empty, link


def page(ui: UI[Any]) -> Page:
    match ui.route:
        case ():
            return _index(ui)
        case ("end",) if ui.gm:
            return ending.page(ui)
        case ("recap",):
            return play_record.recap_page(ui)
        case ("of", who):
            return history.page(ui, who)
        case (number,) if number in map(str, range(1, len(ui.state.campaign.past) + 1)):
            return play_record.page(ui, int(number))
    raise Missing


def _index(ui: UI[Any]) -> Page:
    """It reads nothing from the archive."""
    rows = [scenario_row(ui, number) for number in range(len(ui.state.campaign.past), 0, -1)]
    text = ui.t("遊び終えたシナリオが、ここに残ります。", "The scenarios that you have played are kept here.")
    pcs = [link(ui.say(pc.title), href("campaign", "of", pc.id), look="chip") for pc in ui.state.pcs]
    body = div(".stack.narrow.campaign")[
        card("", div(".list")[rows]) if rows else empty("history", text),
        pcs and card(ui.t("PCの経歴", "Each PC’s history"), div(".chips")[pcs]),
    ]
    recap = link(ui.t("あらすじ", "Recap"), href("campaign", "recap"), icon="megaphone")
    return Page(ui.t("これまでのシナリオ", "Past scenarios"), body, [recap, end_link(ui, "plain")])
