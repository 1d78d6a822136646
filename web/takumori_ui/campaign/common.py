"""What the campaign's pages share."""

from collections.abc import Iterable
from typing import Any

from takumori.base.text import Param
from takumori.campaign.sheet_changes import change_text
from takumori.engine.history import FixedText, SheetChange
from takumori.table.log import clock
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, a, b, div, p, span
from takumori_ui.widgets.basics import badge, empty, hint, icon


def day(ui: UI[Any], time: int) -> str:
    return clock(time, ui.platform.utc_offset(), "%Y-%m-%d")


def scenario_title(ui: UI[Any], number: int, name: str) -> str:
    if not name:
        return ui.t("第{n}話", "Scenario {n}", n=number)
    return ui.t("第{n}話　{name}", "Scenario {n}: {name}", n=number, name=name)


def scenario_row(ui: UI[Any], number: int) -> Node:
    scenario = ui.state.campaign.past[number - 1]
    return a(".person.summary", href=href("campaign", str(number)))[
        div[b[scenario_title(ui, number, scenario.name)], hint(day(ui, scenario.time))], icon("chevron-right")
    ]


def pills(ui: UI[Any], lines: Iterable[Param]) -> Node:
    made = [span[ui.say(line), " "] for line in lines]
    return made and p(".pills")[made]


def changes_view(ui: UI[Any], changes: tuple[SheetChange, ...]) -> Node:
    return pills(ui, map(change_text, changes)) or hint(ui.t("変化なし", "No change"))


def fate_badge(ui: UI[Any], fate: FixedText | None) -> Node:
    return fate is not None and badge(ui.say(fate.text), "bad", icon="skull")


def awaited(ui: UI[Any]) -> Node:
    """Only a live seat ever waits."""
    text = ui.t(
        "記録はGMの端末にあります。つながると表示されます。",
        "The record is on the GM’s device, and shows once that answers.",
    )
    return empty("smartphone", text)
