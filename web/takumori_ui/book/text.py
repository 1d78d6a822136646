"""The GM's text with its rolls as buttons."""

import zlib
from collections.abc import Sequence
from functools import partial
from html import escape
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from takumori.engine.rolling import RollLine
from takumori.scenario.inline_rolls import InlineRoll, rolls_in
from takumori.scenario.search import marks_in
from takumori_ui.book.who_rolls import CHOICES, secret_rolls, tapped_roll
from takumori_ui.book.who_rolls import who_rolls as who_rolls
from takumori_ui.context import UI
from takumori_ui.markup import Node
from takumori_ui.widgets.basics import prose

Style = tuple[int, int, str]
"""Start, end and the name of an HTML element, which is never the user's text."""


def _place(ui: UI[Any]) -> str:
    return str(next(iter(tapped_roll(ui).value), ""))


def drop_tapped_roll(ui: UI[Any]) -> None:
    tapped_roll(ui).put(None)


def tapped_key(ui: UI[Any]) -> str:
    """The `key` of the text whose roll was tapped last."""
    return _place(ui).rpartition("/")[0]


def live_inputs(ui: UI[Any], prefix: str) -> tuple[object, ...]:
    """For `ui.memo`: all that `live_spans` depends on besides its arguments, for keys that start so."""
    place = _place(ui)
    return (place if place.startswith(prefix) else "", ui.state.settings)


def _styled(text: str, start: int, end: int, spans: Sequence[Style]) -> str:
    """Each piece opens and shuts its own tags, so spans may overlap one another and the buttons."""
    spans = [span for span in spans if span[0] < end and span[1] > start]
    if not spans:
        return escape(text[start:end])
    pieces = []
    for left, right in pairwise(
        sorted({start, end, *(at for s in spans for at in s[:2] if start < at < end)})
    ):
        piece = escape(text[left:right])
        for first, last, tag in spans:
            if first <= left < last:
                piece = f"<{tag}>{piece}</{tag.split()[0]}>"
        pieces.append(piece)
    return "".join(pieces)


def live_spans(
    ui: UI[Any], key: str, text: str, *, query: str = "", heading: str = "", styles: Sequence[Style] = ()
) -> Markup:
    """A paragraph, cell or heading as inline HTML. `key` tells it from others; `heading` is what it stands under."""
    pieces, at = [], 0
    here = _place(ui) if tapped_key(ui) == key else ""
    marks = enumerate(marks_in(text, query) if query else ())
    spans = [*((*mark, "mark" if n or here else "mark data-reveal") for n, mark in marks), *styles]

    def tap(inline: InlineRoll) -> RollLine | None:
        ui.forget(CHOICES)
        ui.feedback.result = None  # With the bar under it, the last result would leave the text a few lines.
        tapped_roll(ui).put([f"{key}/{inline.start}", *((text, heading) if inline.ask else ())])
        return None if inline.ask else RollLine(inline.line, secret=secret_rolls(ui).value)

    for inline in rolls_in(text, ui.state, heading):
        # Marking the last one brings the text back to it after a dialog of real dice.
        chosen = ' data-reveal aria-current="true"' if here == f"{key}/{inline.start}" else ""
        pieces += [
            _styled(text, at, inline.start, spans),
            f'<button type="button" class="inline-roll" data-tap="{ui.tap(partial(tap, inline))}"{chosen}>',
            _styled(text, inline.start, inline.end, spans),
            "</button>",
        ]
        at = inline.end
    return Markup("".join([*pieces, _styled(text, at, len(text), spans)]))


def live_text(ui: UI[Any], key: str, text: str, query: str = "") -> Node:
    return text and ui.memo(
        f"book/{key}",
        (text, query, *live_inputs(ui, f"{key}/")),
        lambda: Markup(f'<p class="prose book-text">{live_spans(ui, key, text, query=query)}</p>'),
    )


def gm_text(ui: UI[Any], text: str) -> Node:
    """A text on a game's own screens: live for the GM, who is asked under it who rolls."""
    if not ui.gm or not text:
        return prose(text)
    key = f"text{zlib.crc32(text.encode())}"
    return [live_text(ui, key, text), tapped_key(ui) == key and who_rolls(ui)]
