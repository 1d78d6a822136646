"""What makes a tap quick must change nothing: each shortcut is held to the long way round."""

import json
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from htpy import BaseElement, Element, b, br, div, fragment, input, span
from markupsafe import Markup

from support.tapper import Tapper
from takumori.engine.registry import NAMES
from takumori.saves.codec import encode
from takumori.saves.head import HeadCodec
from takumori_ui import markup

ELSEWHERE = ("#/settings", "#/rules", "#/log")


@contextmanager
def plain_htpy():
    with (
        patch.object(BaseElement, "__call__", markup.PLAIN_CALL),
        patch.object(Element, "__getitem__", markup.PLAIN_GETITEM),
        patch.object(markup, "drawn", lambda node: Markup(fragment[node])),
    ):
        yield


def play(game_id, route, taps=40):
    return Tapper.sample(game_id, route).monkey(1, taps, ELSEWHERE)


def test_every_kind_of_node_is_drawn_as_htpy_draws_it():
    def tree():
        text = """<a href="x">'&amp;'</a>"""
        return div(".a", title=text)[
            text,
            Markup("<hr>"),
            [0, -1, "", None, True, False, (br, input(value=text))],
            (b[each] for each in "<>"),
            [input(value=each) for each in (1, True, 0, False, "1", None, text, Markup(text))],
            span({"lang": "ja"}, class_=["a", {"b": False}]),
            map(str, range(2)),
            {text: 1}.keys(),
            lambda: span[text],
            fragment[text, b],
        ]

    quick = markup.drawn(tree())
    with plain_htpy():
        assert quick == markup.drawn(tree())
    assert "<a" not in quick


def test_what_is_no_node_is_still_refused():
    with pytest.raises(TypeError):
        markup.drawn(div[b"bytes"])
    with pytest.raises(TypeError):
        div(title=0.5)


@pytest.mark.parametrize("route", ["#/characters/pc1", "#/combat", "#/session"])
@pytest.mark.parametrize("game_id", NAMES)
def test_a_frame_with_reused_parts_equals_a_fresh_one(game_id, route):
    for tapper in play(game_id, route):
        quick = tapper.html
        tapper.app.stage.memos = {}
        with plain_htpy():
            assert tapper.draw().html == quick


@pytest.mark.parametrize("game_id", NAMES)
def test_a_head_with_reused_parts_equals_a_fresh_one(game_id):
    codec = HeadCodec()
    for tapper in play(game_id, "#/combat"):
        table = tapper.app.sitting.table
        head = json.loads(codec.write(table, 0))
        assert head == json.loads(HeadCodec().write(table, 0))
        assert [head["state"], head["log"]] == [encode(table.state), list(map(encode, table.log.recent))]
    assert table.log.recent
