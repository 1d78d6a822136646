"""The GM's text with its rolls as buttons, and the bar that asks who rolls."""

import zlib
from collections.abc import Iterator
from html import escape
from typing import Any

from markupsafe import Markup

from takumori.base.text import Param
from takumori.engine.rolling import RollLine
from takumori.scenario.inline_rolls import RollInline, rolls_in
from takumori.scenario.search import marks_in
from takumori_ui.context import UI, Var
from takumori_ui.markup import Node, b, div
from takumori_ui.widgets.basics import badge, button, hint, icon_button, prose


def _picked(ui: UI[Any]) -> Var:
    """The last inline roll that was tapped: its place and, while it waits for somebody to roll it, its words."""
    return ui.var("book/cue", [])


def drop_tapped_roll(ui: UI[Any]) -> None:
    _picked(ui).put(None)


def _marked(text: str, start: int, end: int, marks: list[tuple[int, int]], first: str) -> Iterator[str]:
    for mark in marks:
        left, right = max(mark[0], start), min(mark[1], end)
        if left < right:
            reveal = first if mark is marks[0] else ""
            yield f"{escape(text[start:left])}<mark{reveal}>{escape(text[left:right])}</mark>"
            start = right
    yield escape(text[start:end])


def live_text(ui: UI[Any], key: str, text: str, query: str = "") -> Node:
    """`key` tells it from other texts. A chapter has hundreds of pieces, so they are joined as strings."""
    picked, secret = _picked(ui), ui.var("book/secret", False).value

    def build() -> Node:
        marks, pieces, at = marks_in(text, query) if query else [], [], 0
        first = "" if here else " data-reveal"
        for inline in rolls_in(text, ui.state):
            words, place = text[inline.start : inline.end], f"{key}/{inline.start}"

            def tap(words: str = words, place: str = place, asks: bool = bool(inline.ask)) -> RollLine | None:
                picked.put([place, words] if asks else [place])
                return None if asks else RollLine(words, secret=secret)

            # Marking the last one brings the text back to it after a dialog of real dice.
            chosen = ' data-reveal aria-current="true"' if here == place else ""
            pieces += [
                *_marked(text, at, inline.start, marks, first),
                f'<button type="button" class="inline-roll" data-tap="{ui.tap(tap)}"{chosen}>',
                *_marked(text, inline.start, inline.end, marks, first),
                "</button>",
            ]
            at = inline.end
        pieces += _marked(text, at, len(text), marks, first)
        return Markup(f'<p class="prose book-text">{"".join(pieces)}</p>')

    here = picked.value[0] if picked.value and picked.value[0].startswith(f"{key}/") else ""
    return text and ui.memo(f"book/{key}", (text, query, here, secret, ui.state.settings), build)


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
