"""What makes a tap quick must change nothing: each shortcut is held to the long way round."""

import json
import re

import htpy
import pytest
from markupsafe import Markup

from support.tapper import Tapper
from takumori.engine.registry import NAMES
from takumori.saves.codec import encode
from takumori.saves.head import HeadCodec
from takumori_site.builder import own_packages, styles
from takumori_ui import markup

ELSEWHERE = ("#/settings", "#/rules", "#/log")


def play(game_id, route, taps=40):
    return Tapper.sample(game_id, route).monkey(1, taps, ELSEWHERE)


def test_a_cached_element_is_drawn_as_htpy_draws_it():
    text = """<a href="x">'&amp;'</a>"""
    equal_but_drawn_apart = (1, True, 0, False, text, Markup(text))

    def tree(tags):
        return tags.div(".a", title=text)[
            [tags.input(value=each) for each in equal_but_drawn_apart],
            [tags.span(".a", title=text)[each] for each in (text, "other")],
            tags.span(".a", title=text),
            tags.b(".a", title=text),
            tags.span({"lang": "ja"}, class_=["a", {"b": False}]),
            (tags.b[each] for each in (*equal_but_drawn_apart, None, "", (), lambda: text)),
            map(tags.p, (".a", ".b")),
        ]

    assert markup.drawn(tree(markup)) == markup.drawn(tree(markup)) == str(tree(htpy))
    assert markup.div(".a", title=text) is markup.div(".a", title=text)


def test_each_element_is_the_one_that_it_is_named_for():
    elements = {name: each for name, each in vars(markup).items() if isinstance(each, htpy.BaseElement)}
    assert "div" in elements
    for name, element in elements.items():
        assert str(element) == str(getattr(htpy, name.removeprefix("html_")))


def test_what_is_no_attribute_is_still_refused():
    with pytest.raises(TypeError, match="Attribute value"):
        markup.div(title=0.5)


def test_what_is_no_node_is_still_refused():
    with pytest.raises(TypeError, match="not a valid child"):
        markup.drawn(markup.div[[b"bytes"]])
    once = markup.div[(each for each in "ab")]
    assert markup.drawn(once) == "<div>ab</div>"
    with pytest.raises(RuntimeError, match="drawn already"):
        markup.drawn(once)


@pytest.mark.parametrize("route", ["#/characters/pc1", "#/combat", "#/session"])
@pytest.mark.parametrize("game_id", NAMES)
def test_a_frame_with_reused_parts_equals_a_fresh_one(game_id, route):
    for tapper in play(game_id, route):
        quick = tapper.html
        tapper.app.stage.memos = {}
        assert tapper.draw().html == quick


@pytest.mark.parametrize("game_id", NAMES)
def test_a_head_with_reused_parts_equals_a_fresh_one(game_id):
    codec = HeadCodec()
    for tapper in Tapper.sample(game_id, "#/combat").tap("戦闘開始").monkey(1, 40, ELSEWHERE):
        table = tapper.table
        head = json.loads(codec.write(table, 0).text)
        assert head == json.loads(HeadCodec().write(table, 0).text)
        assert [head["state"], head["log"]] == [encode(table.state), list(map(encode, table.log.recent))]
    assert table.log.recent


def test_no_selector_has_a_whole_page_styled_again():
    """When anything changes under a `:has` that a combinator follows, Chromium restyles all that any such rule could end in."""
    sheet = re.sub(r"(?s)/\*.*?\*/", "", styles(own_packages()["takumori_ui"]).decode())
    brackets = re.compile(r"(:has)?\(([^()]*)\)")
    while brackets.search(sheet):
        sheet = brackets.sub(lambda found: "§" if found[1] or "§" in found[2] else "", sheet)
    selectors = [each.split() for head in re.findall(r"([^{};]+)\{", sheet) for each in head.split(",")]
    asking = [(part, parts[-1]) for parts in selectors for part in parts[:-1] if "§" in part]
    assert asking
    whole = re.compile(r"(html|:root|body|#app|main|#page-\w+|\.sheet)(?![\w-])")
    anything = re.compile(r"\*|:(?!is)")
    assert [(part, last) for part, last in asking if whole.match(part) or anything.match(last)] == []
