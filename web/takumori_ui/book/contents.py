"""The way about the document: its outline, and the search of all that the GM has written."""

from collections import Counter
from functools import partial
from html import escape
from itertools import accumulate, islice
from typing import Any

from markupsafe import Markup

from takumori.base.records import specs
from takumori.engine.edits import Path, read
from takumori.scenario.document import link_of
from takumori.scenario.layout import HEADING, DocumentLayout, layout_of
from takumori.scenario.search import SearchedText, marks_in, search
from takumori_ui.book import place
from takumori_ui.book.parts import homes, loose
from takumori_ui.book.passage import blocks_in
from takumori_ui.book.text import live_text, who_rolls
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, input, nav
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, hint, icon, icon_button

_HITS_SHOWN = 40
_ROWS_UNFOLDED = 300
_ICONS = {"sheet": "skull", "paper": "scroll-text", "item": "search", "quest": "search"}


def sought(ui: UI[Any]) -> str:
    """The words that are highlighted in the document."""
    return str(place.lasting(ui, "sought").value)


def dialog(ui: UI[Any], *, searching: bool = False) -> Dialog:
    query, name = ui.var("book/query"), ui.t("シナリオを検索", "Search the scenario")
    box = input(
        "#book-search",
        type="search",
        value=query.value,
        placeholder=name,
        aria_label=name,
        autocomplete="off",
        data_autofocus=searching,
        data_input=ui.on(lambda text: query.put(text[:80]), "book-search"),
    )
    visited, found = place.lasting(ui, "visited", []), bool(query.value.strip())
    forget = (
        bool(visited.value)
        and not found
        and button(
            ui,
            ui.t("既読の印を消す", "Clear the visited marks"),
            visited.set(None),
            look="quiet",
            icon="rotate-ccw",
        )
    )
    body = [div(".book-tools")[box], _found(ui, query.value) if found else _outline(ui), forget]
    return Dialog(ui.t("目次と検索", "Outline and search"), body, stays=True)


def _outline(ui: UI[Any]) -> Node:
    layout, here = layout_of(ui.state.book), place.position(ui)
    visited, flipped = set(place.lasting(ui, "visited", []).value), place.lasting(ui, "folded", [])
    numbers = [at for at in range(len(layout.chapters)) if layout.named(at) == at]
    current = layout.named(layout.number_at(here)) if here < layout.length else -1
    counts = Counter(map(len, layout.above))
    shown_levels = sum(total <= _ROWS_UNFOLDED for total in accumulate(counts[at] for at in sorted(counts)))
    way, seen = layout.above[current] if current >= 0 else (), ui.t("既読", "Visited")
    rows, folded_at = [], None
    for at, following in zip(numbers, [*numbers[1:], None], strict=False):
        chapter, level = layout.chapters[at], len(layout.above[at])
        if folded_at is not None and level > folded_at:
            continue
        is_parent = following is not None and len(layout.above[following]) > level
        is_open = (level + 1 < shown_levels or at in way) != (chapter.id in flipped.value)
        folded_at = level if is_parent and not is_open else None
        title = escape(
            ui.say(chapter.name or (ui.t("（冒頭）", "(opening)") if chapter.depth else chapter.title))
        )
        kinds = dict.fromkeys(_ICONS.get(link.partition(":")[0]) for link in chapter.parts)
        marks = "".join(icon(name) for name in kinds if name)
        if chapter.id in visited:
            marks += f'<span class="visited" role="img" aria-label="{seen}">{icon("check")}</span>'
        fold = is_parent and (
            f'<button type="button" class="fold" data-tap="{ui.tap(partial(_fold, ui, chapter.id))}" data-repeats'
            f' aria-expanded="{str(is_open).lower()}" aria-label="{ui.t("下の見出し：", "Under ")}{title}">'
            f"{icon('chevron-down' if is_open else 'chevron-right')}</button>"
        )
        rows.append(_row(ui, layout.starts[at], title, level, marks, fold or "", is_here=at == current))
    for at, part in enumerate(loose(ui), layout.length):
        mark = icon(_ICONS[link_of(part).partition(":")[0]])
        rows.append(_row(ui, at, escape(ui.say(part.title)), 0, mark, "", is_here=at == here))
    return nav(".contents", aria_label=ui.t("シナリオの目次", "Outline"))[Markup(f"<ol>{''.join(rows)}</ol>")]


def _fold(ui: UI[Any], chapter_id: str) -> None:
    flipped = place.lasting(ui, "folded", [])
    flipped.put(sorted({*flipped.value} ^ {chapter_id}))


def _row(ui: UI[Any], to: int, title: str, level: int, marks: str, fold: str, *, is_here: bool) -> str:
    here = ' aria-current="true" data-reveal data-centred' * is_here
    go = f'<button type="button" data-tap="{ui.tap(partial(place.jump, ui, to))}"{here}><span>{title}</span>{marks}</button>'
    return f'<li class="in{min(level, 4)}" aria-level="{level + 1}">{go}{fold}</li>'


def _found(ui: UI[Any], query: str) -> Node:
    layout, placed = layout_of(ui.state.book), homes(ui.state.book)
    appended = {link_of(part): at for at, part in enumerate(loose(ui), layout.length)}

    def is_copy(passage: SearchedText) -> bool:
        """Its section is found as well, unless the words were added in a form."""
        number = placed.get(passage.part)
        return number is not None and bool(marks_in(layout.chapters[number].text, query))

    def show(passage: SearchedText) -> None:
        if passage.path[:2] == ("book", "chapters"):
            number = layout.numbers[passage.part.partition(":")[2]]
            to = next(iter(_hits_in(layout, number, query)), layout.starts[number])
        elif (to := appended.get(passage.part, -1)) < 0:
            return ui.opens(_passage, passage.path, query)()
        place.lasting(ui, "sought").put(query)
        return place.jump(ui, to)

    def name(passage: SearchedText) -> str:
        if passage.path[:2] != ("book", "chapters"):
            return f"{ui.say(passage.title)} · {_field_name(ui, passage.path)}"
        number = layout.named(layout.numbers[passage.part.partition(":")[2]])
        parent = [at for at in layout.above[number][-1:] if at]
        return " › ".join(ui.say(layout.chapters[at].title) for at in (*parent, number))

    hits = list(islice((hit for hit in search(ui.state, query) if not is_copy(hit.passage)), _HITS_SHOWN + 1))
    rows = [
        button(
            ui,
            name(hit.passage),
            partial(show, hit.passage),
            look="row",
            detail=hit.excerpt.replace("**", ""),
        )
        for hit in hits[:_HITS_SHOWN]
    ]
    more = ui.t(
        "ほかにもあります。キーワードを足すと絞り込めます。", "There are more. Add a word to narrow them."
    )
    return [
        div(".list")[rows] if rows else hint(ui.t("見つかりませんでした。", "Nothing was found.")),
        len(hits) > _HITS_SHOWN and hint(more),
    ]


def _hits_in(layout: DocumentLayout, number: int, query: str) -> list[int]:
    """The positions of the heading and the blocks that hold a word."""
    chapter, start = layout.chapters[number], layout.starts[number]
    marks = marks_in(chapter.text, query)
    starts = [block.start for block in blocks_in(chapter)] if marks else []
    held = {max((at for at in starts if at <= mark[0]), default=0) for mark in marks}
    return [start] * bool(marks_in(chapter.name, query)) + [start + HEADING + at for at in sorted(held)]


def find_bar(ui: UI[Any]) -> Node:
    """From one highlighted paragraph to the next, round the end of the document."""
    query, layout = sought(ui), layout_of(ui.state.book)

    def step(by: int) -> None:
        here, count = place.position(ui), len(layout.chapters)
        first = layout.number_at(here)
        for turn in range(count + 1 if count else 0):
            for to in _hits_in(layout, (first + turn * by) % count, query)[::by]:
                if turn or (to - here) * by > 0:
                    return place.jump(ui, to)
        return None

    def end() -> None:
        place.lasting(ui, "sought").put(None)
        ui.var("book/query").put(None)

    return (
        bool(query)
        and div(".find-bar")[
            b[query],
            button(
                ui,
                "",
                partial(step, -1),
                icon="chevron-up",
                look="quiet",
                name=ui.t("前の一致", "Previous match"),
                repeats=True,
            ),
            button(
                ui,
                "",
                partial(step, 1),
                icon="chevron-down",
                look="quiet",
                name=ui.t("次の一致", "Next match"),
                repeats=True,
            ),
            icon_button(ui, "x", ui.t("検索をやめる", "End the search"), end),
        ]
    )


def _field_name(ui: UI[Any], path: Path) -> str:
    return ui.say(specs(type(read(ui.state, path[:-1])))[str(path[-1])].label)


def _passage(ui: UI[Any], path: Path, query: str) -> Dialog:
    """Words that were written in a form, and so have no place in the document."""
    body = live_text(ui, "hit", read(ui.state, path), query)
    return Dialog(_field_name(ui, path), body, who_rolls(ui), stays=True)
