"""Where the GM is in the document, what they have visited and what they have selected.

These are drafts that last as long as the scenario, so none is a step of undo.
"""

from typing import Any

from takumori.base.text import checksum
from takumori.engine.book import Chapter
from takumori.scenario.layout import layout_of
from takumori_ui.context import UI, Var
from takumori_ui.device.drafts import LASTING
from takumori_ui.games import screens_of

TEXT = "text"
"""The session screen's tab that shows the document."""


def lasting(ui: UI[Any], name: str, default: Any = "") -> Var:
    return ui.var(f"{LASTING}{ui.state.era}/{name}", default)


def has_pages(ui: UI[Any]) -> bool:
    """Whether the GM has anything to read: a document, or only handouts and sheets."""
    return ui.gm and bool(ui.state.book.chapters or ui.state.book.handouts or ui.state.book_sheets)


def session_tab(ui: UI[Any]) -> Var:
    return ui.var(screens_of(ui.game.id).session_tab)


def open_document(ui: UI[Any]) -> None:
    session_tab(ui).put(TEXT)
    ui.go("session")


def open_board(ui: UI[Any]) -> None:
    """Even for a scenario that has nothing to put on it."""
    lasting(ui, "board", False).put(True)
    session_tab(ui).put(screens_of(ui.game.id).board_tab or "board")
    ui.go("session")


def position(ui: UI[Any]) -> int:
    """Past the end are the handouts and sheets that have no section. A revision may have taken the chapter away."""
    layout = layout_of(ui.state.book)
    chapter, name = (*lasting(ui, "chapter", []).value, "", "")[:2]
    offset, number = (*lasting(ui, "offset", [0]).value, 0, 0)[:2]
    if chapter == "end" or not layout.chapters:
        return layout.length + offset
    if (found := layout.numbers.get(chapter)) is None:
        namesakes = (at for at, each in enumerate(layout.chapters) if each.name == name)
        found = min(namesakes, key=lambda at: abs(at - number), default=min(number, len(layout.chapters) - 1))
    return min(layout.starts[found] + offset, layout.starts[found + 1] - 1)


def move(ui: UI[Any], to: int) -> None:
    layout = layout_of(ui.state.book)
    number = len(layout.chapters) if to >= layout.length else layout.number_at(to)
    chapter = layout.chapters[number] if to < layout.length else Chapter("end")
    lasting(ui, "chapter").put([chapter.id, chapter.name])
    lasting(ui, "landing").put(None)
    lasting(ui, "offset").put([to - layout.starts[number], number])


def jump(ui: UI[Any], to: int) -> None:
    """The count tells the page that it has to scroll, which after `move` it has already done."""
    move(ui, to)
    visit(ui, to, to)
    select(ui, None)
    jumps = lasting(ui, "jumps", 0)
    jumps.put(jumps.value + 1)
    lasting(ui, "landing").put(True)
    open_document(ui)


def visit(ui: UI[Any], start: int, end: int) -> None:
    layout, visited = layout_of(ui.state.book), lasting(ui, "visited", [])
    if start < layout.length:
        seen = layout.chapters[layout.named(layout.number_at(start)) : layout.number_at(end) + 1]
        visited.put(sorted({*visited.value, *(chapter.id for chapter in seen)}))


def _stamp(chapter: Chapter) -> str:
    """A selection is of the very words that the GM saw, and lapses with them."""
    return f"{chapter.id}/{checksum(chapter.text)}"


def selection(ui: UI[Any]) -> tuple[Chapter, range] | None:
    """Neighbouring blocks of one chapter."""
    layout, stamp = layout_of(ui.state.book), ui.var("book/selected").value
    number, ends = layout.numbers.get(stamp.rpartition("/")[0]), ui.var("book/blocks", [0]).value
    if number is None or len(ends) != 2 or _stamp(layout.chapters[number]) != stamp:
        return None
    return layout.chapters[number], range(*ends)


def select(ui: UI[Any], chapter: Chapter | None, blocks: range = range(0)) -> None:
    ui.var("book/selected").put(_stamp(chapter) if chapter and blocks else None)
    ui.var("book/blocks").put([blocks.start, blocks.stop] if blocks else None)
