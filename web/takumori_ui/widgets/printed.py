"""Parts of a printed sheet."""

from collections.abc import Iterable, Sequence
from typing import Any

from takumori.base.text import Param
from takumori_ui.context import UI
from takumori_ui.markup import Node, table, tbody, td, th, thead, tr
from takumori_ui.widgets.basics import card


def print_table(ui: UI[Any], title: str, heads: Sequence[Param], rows: Iterable[Sequence[Param]]) -> Node:
    """Nothing if there are no rows. Without `heads`, each row's first cell heads that row."""
    first = td(".prose") if heads else th(scope="row")
    lines = [tr[first[ui.say(name)], [td(".prose")[ui.say(cell)] for cell in cells]] for name, *cells in rows]
    top = bool(heads) and thead[tr[[th[ui.say(head)] for head in heads]]]
    return lines and card(title, table[top, tbody[lines]])
