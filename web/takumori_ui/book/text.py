"""The GM's text with its rolls as buttons, and the bar that asks who rolls."""

import zlib
from collections.abc import Sequence
from html import escape
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from takumori.base.text import Param
from takumori.engine.rolling import RollLine
from takumori.scenario.inline_rolls import RollInline, rolls_in
from takumori.scenario.search import marks_in
from takumori_ui.context import UI, Var
from takumori_ui.markup import Node, b, div
from takumori_ui.widgets.basics import badge, button, hint, icon_button, prose

Style = tuple[int, int, str]
"""Start, end and the name of an HTML element, which is never the user's text."""


def _picked(ui: UI[Any]) -> Var:
    """The last inline roll that was tapped: its place and, while it waits for somebody to roll it, its words."""
    return ui.var("book/cue", [])


def drop_tapped_roll(ui: UI[Any]) -> None:
    _picked(ui).put(None)


def tapped_key(ui: UI[Any]) -> str:
    """The `key` of the text whose roll was tapped last."""
    return next(iter(_picked(ui).value), "").rpartition("/")[0]


def live_inputs(ui: UI[Any], prefix: str) -> tuple[object, ...]:
    """For `ui.memo`: all that `live_spans` depends on besides its arguments, for keys that start so."""
    place = next(iter(_picked(ui).value), "")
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
    picked, pieces, at = _picked(ui), [], 0
    here = picked.value[0] if tapped_key(ui) == key else ""
    marks = enumerate(marks_in(text, query) if query else ())
    spans = [*((*mark, "mark" if n or here else "mark data-reveal") for n, mark in marks), *styles]
    for inline in rolls_in(text, ui.state):
        words, place = text[inline.start : inline.end], f"{key}/{inline.start}"

        def tap(words: str = words, place: str = place, asks: bool = bool(inline.ask)) -> RollLine | None:
            picked.put([place, words] if asks else [place])
            return None if asks else RollLine(words, secret=ui.var("book/secret", False).value)

        # Marking the last one brings the text back to it after a dialog of real dice.
        chosen = ' data-reveal aria-current="true"' if here == place else ""
        pieces += [
            _styled(text, at, inline.start, spans),
            f'<button type="button" class="inline-roll" data-tap="{ui.tap(tap)}"{chosen}>',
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
    key, picked = f"text{zlib.crc32(text.encode())}", _picked(ui).value
    return [live_text(ui, key, text), picked and picked[0].startswith(f"{key}/") and who_rolls(ui)]


def who_rolls(ui: UI[Any]) -> Node:
    """It lies under the text, which so keeps its place."""
    picked, secret = _picked(ui), ui.var("book/secret", False).value
    if len(picked.value) != 2:
        return None
    place, words = picked.value
    if (ask := next((inline.ask for inline in rolls_in(words, ui.state) if inline.ask), None)) is None:
        return None
    party = [pc for pc in ui.state.pcs if pc.is_open and not pc.gone]
    rollers = [(pc.title, (pc.id,)) for pc in party]
    if len(party) > 1:
        rollers.insert(0, (ui.t("全員", "Everyone"), tuple(pc.id for pc in party)))

    def chip(name: Param, who: tuple[str, ...]) -> Node:
        """Once all have rolled the bar goes, so that a stray tap costs nobody twice."""
        command, chance = RollInline(words, who, secret), ask.chance(ui.state, who)
        with ui.afterwards(lambda: picked.put([place]) if len(who) == len(party) else None):
            return button(ui, name, command, look="chip", chance=chance, explain=False)

    def called() -> None:
        picked.put([place])
        ui.close()

    chips = [chip(name, who) for name, who in rollers]
    if party and ask.call and not secret:
        call = ask.call(tuple(pc.id for pc in party))
        with ui.afterwards(called):
            chips.append(button(ui, ui.t("各自に求める", "Ask each player"), call, look="chip", icon="users"))
    return div(".who-rolls", data_testid="who-rolls")[
        div(".spread")[
            b[ui.t("{roll}：振る人", "{roll}: who rolls?", roll=words)],
            secret and badge(ui.t("秘密", "Secret"), "warn", icon="eye-off"),
            icon_button(ui, "x", ui.t("振るのをやめる", "Put the roll away"), picked.set([place])),
        ],
        div(".chips")[chips] if chips else hint(ui.t("PCがいません。", "There are no PCs.")),
    ]
