"""The document's headings and blocks as HTML. A screenful has hundreds of pieces, so they are joined as strings."""

from collections.abc import Iterator
from functools import partial
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from takumori.base.text import Param
from takumori.engine.book import NO_PART, PC_MARK, Chapter
from takumori.engine.edits import read
from takumori.scenario.layout import HEADING, Leaf, layout_of
from takumori_ui.book import place
from takumori_ui.book.text import drop_tapped_roll, live_inputs, live_spans, tapped_key
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, hint, icon_button

if TYPE_CHECKING:
    from takumori.scenario.blocks import StyledText, TextBlock

KEY = "document/"
"""Starts the key of each live text here. A board asks who rolls its own."""


def blocks_in(chapter: Chapter) -> "tuple[TextBlock, ...]":
    from takumori.scenario.blocks import blocks_of

    return blocks_of(chapter.text, chapter.name)


def heading(ui: UI[Any], number: int, query: str) -> Node:
    layout = layout_of(ui.state.book)
    chapter, at, level = layout.chapters[number], layout.starts[number], len(layout.above[number])

    def build() -> Node:
        from takumori.scenario.blocks import heading_of

        words = heading_of(chapter)
        name = ui.t("「{name}」の扱い", "What “{name}” is", name=chapter.title)
        tool = icon_button(ui, "tag", name, ui.opens(_marking, chapter.id))
        text = live_spans(ui, f"{KEY}{chapter.id}/name", words.text, query=query, styles=words.styles)
        tag = f"h{min(level + 2, 6)}"
        title = text and f"<{tag}>{text}</{tag}>"
        return Markup(
            f'<div class="heading{" marked" * bool(chapter.parts)}" data-at="{at}">{title}{tool}</div>'
        )

    inputs = (chapter, at, level, query, *live_inputs(ui, f"{KEY}{chapter.id}/name/"))
    return bool(chapter.name or chapter.text) and ui.memo(f"book/{chapter.id}/name", inputs, build)


def body(ui: UI[Any], leaf: Leaf, query: str, selected: range) -> Node:
    layout = layout_of(ui.state.book)
    chapter, base = layout.chapters[leaf.chapter], layout.starts[leaf.chapter] + HEADING
    under = layout.chapters[layout.named(leaf.chapter)].name

    def drawn() -> Iterator[tuple["TextBlock", str]]:
        for number, block in enumerate(blocks_in(chapter)):
            if leaf.start <= HEADING + block.start < leaf.end:
                yield block, _block(ui, chapter, number, base, under, query, chosen=number in selected)

    def build() -> Node:
        pieces = []
        for (quoted, listed), run in groupby(drawn(), lambda each: (each[0].quoted, each[0].indent > 0)):
            html = "".join(html for _, html in run)
            html = f"<ul>{html}</ul>" if listed else html
            pieces.append(f"<blockquote>{html}</blockquote>" if quoted else html)
        return Markup("".join(pieces))

    inputs = (chapter, base, under, query, selected, *live_inputs(ui, f"{KEY}{chapter.id}/"))
    return ui.memo(f"book/{chapter.id}/{leaf.start}", inputs, build)


def _block(
    ui: UI[Any], chapter: Chapter, number: int, base: int, under: str, query: str, *, chosen: bool
) -> str:
    block, key = blocks_in(chapter)[number], f"{KEY}{chapter.id}/{number}"
    tag = "li" if block.indent else "div"
    if block.kind == "rule":
        return f'<{tag} data-at="{base + block.start}"><hr></{tag}>'

    def spans(words: "StyledText", cell: str = "", *labels: str) -> str:
        context = " ".join(filter(None, (under, *labels)))
        return live_spans(ui, key + cell, words.text, query=query, heading=context, styles=words.styles)

    label = block.label and f'<span class="bullet">{escape(block.label)}</span> '
    if block.kind == "table":
        names = dict(enumerate(cell.text for cell in block.rows[0]))
        rows = [
            "".join(
                f"<td>{spans(cell, f'.{y}.{x}', row[0].text if x else '', names.get(x, ''))}</td>"
                if y or not cell.text
                else f"<th>{spans(cell, f'.{y}.{x}')}</th>"
                for x, cell in enumerate(row)
            )
            for y, row in enumerate(block.rows)
        ]
        inside = f'<div class="cells" tabindex="0"><table><tr>{"</tr><tr>".join(rows)}</tr></table></div>'
    else:
        element = "pre" if block.kind == "code" else "p"
        inside = f"{label}<{element}>{spans(block.words)}</{element}>"
    looks = (
        f"block is-{block.kind}" + " aloud" * block.aloud + f" in{min(block.indent, 4)}" * bool(block.indent)
    )
    # A finger taps the block itself, whose words so stay open to copying. The button is for keys and screen readers.
    name, pressed = ui.t("この段落を選ぶ", "Select this paragraph"), str(chosen).lower()
    pick = f'<button type="button" class="pick" aria-pressed="{pressed}" aria-label="{name}"></button>'
    tap = ui.tap(partial(_pick, ui, chapter, number))
    return f'<{tag} class="{looks}" data-at="{base + block.start}" data-tap="{tap}">{inside}{pick}</{tag}>'


def selection(ui: UI[Any]) -> tuple[Chapter, range] | None:
    """A roll that was tapped since has ended it."""
    return None if tapped_key(ui) else place.selection(ui)


def drop_unseen(ui: UI[Any], start: int, end: int) -> None:
    """The bar must not offer words that have been scrolled away, beside others that it seems to mean."""
    if selected := place.selection(ui):
        (chapter, chosen), layout = selected, layout_of(ui.state.book)
        base, blocks = layout.starts[layout.numbers[chapter.id]] + HEADING, blocks_in(chapter)
        if not any(start <= base + block.start < end for block in blocks[chosen.start : chosen.stop]):
            place.select(ui, None)


def _pick(ui: UI[Any], chapter: Chapter, number: int) -> None:
    """A neighbour joins the selection and an end leaves it. Nothing that was not tapped is ever taken in."""
    was = selection(ui)
    old = was[1] if was and was[0].id == chapter.id else range(0)
    if old and number in (old.start - 1, old.stop):
        new = range(min(old.start, number), max(old.stop, number + 1))
    elif old and number in (old[0], old[-1]):
        new = old[1:] if number == old[0] else old[:-1]
    else:
        new = range(number, number + 1)
    _select(ui, chapter, new)


def _select(ui: UI[Any], chapter: Chapter, blocks: range) -> None:
    layout = layout_of(ui.state.book)
    place.visit(ui, start := layout.starts[layout.numbers[chapter.id]], start)
    place.select(ui, chapter, blocks)
    drop_tapped_roll(ui)
    ui.feedback.result = None
    ui.close_all()


def selection_bar(ui: UI[Any], chapter: Chapter, selected: range) -> Node:
    from takumori_ui.book.giving import give_bar

    blocks = blocks_in(chapter)
    text, last = "", None
    for block in blocks[selected.start : selected.stop]:
        text += ("\n" if last and last.indent and block.indent else "\n\n") * bool(block.plain) + block.plain
        last = block
    wider = [
        (ui.t("前も", "Earlier"), range(max(selected.start - 1, 0), selected.stop)),
        (ui.t("次も", "Later"), range(selected.start, min(selected.stop + 1, len(blocks)))),
        (ui.t("節全体", "Section"), range(len(blocks))),
    ]
    count = ui.t("{n}段落", "¶ {n}", n=len(selected))
    return div(".selection", data_testid="selection")[
        div(".spread")[
            hint(count),
            [
                button(ui, name, partial(_select, ui, chapter, to), look="quiet")
                for name, to in wider
                if to != selected
            ],
        ],
        give_bar(ui, text.strip(), partial(place.select, ui, None)),
    ]


def _marking(ui: UI[Any], chapter_id: str) -> Dialog:
    from takumori.scenario.document import link_of
    from takumori.scenario.loading import scenario_of
    from takumori.scenario.ready_made import of_scenario
    from takumori.scenario_text.scenarios import marks_for, with_mark
    from takumori_ui.scenario_text.changes import confirm_revision

    chapter: Chapter = read(ui.state, ("book", "chapters", chapter_id))
    marks: dict[str, Param] = {**marks_for(ui.game.id), NO_PART: ui.t("ただの本文", "Only text")}
    pcs = [link_of(each) for each in of_scenario(ui.state)]
    kinds = [PC_MARK if link in pcs else link.partition(":")[0] for link in chapter.parts]
    now = chapter.mark or next((kind for kind in kinds if kind in marks), "" if kinds else NO_PART)

    def mark(kind: str) -> None:
        place.open_document(ui)  # Or a board that the mark brings about would take its place.
        if kind != now:
            confirm_revision(ui, with_mark(scenario_of(ui.state), ui.game.id, chapter_id, kind).file)

    rows = [
        button(
            ui,
            name,
            partial(mark, kind),
            look="row",
            icon="check" if kind == now else "tag",
            pressed=kind == now,
        )
        for kind, name in marks.items()
    ]
    whole = range(len(blocks_in(chapter)))
    give = bool(whole) and button(
        ui,
        ui.t("この節を選んで、見せる・渡す", "Select it, to show or give"),
        partial(_select, ui, chapter, whole),
        icon="send",
    )
    note = ui.t(
        "この節を何として扱うかを選びます。本文は変わりません。",
        "Say what this section is. Its text stays as it is.",
    )
    rewrite = partial(ui.go, "scenario", "chapters", chapter_id)
    edit = button(ui, ui.t("この節を書き直す", "Rewrite this section"), rewrite, look="quiet", icon="pencil")
    return Dialog(ui.say(chapter.title), [hint(note), div(".list")[rows], edit], give)
