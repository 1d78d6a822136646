"""Names that tell a device's tables apart."""

from itertools import count
from typing import Any

from takumori.base.fields import LINE_LIMIT
from takumori.base.records import replace
from takumori.table.table import Table
from takumori_ui.context import UI


def shown_name(ui: UI[Any], name: str, *, dice_only: bool) -> str:
    return name or (ui.t("ダイスだけ", "Dice only") if dice_only else ui.t("名前のない卓", "Unnamed table"))


def adopt_apart(ui: UI[Any], table: Table) -> None:
    """Number a second table of one name, or the wrong one is easily played on or deleted."""
    taken = {listing.name for listing in ui.admin.tables.store.listings()}
    if table.name in taken or not (table.name or table.game.id):  # "Dice only" is always listed.
        stem = shown_name(ui, table.name, dice_only=not table.game.id)[: LINE_LIMIT - len(" (999)")]
        table = replace(table, name=next(name for n in count(2) if (name := f"{stem} ({n})") not in taken))
    ui.admin.tables.adopt(table)
