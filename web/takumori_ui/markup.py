"""The elements that screens are written in: htpy's, with a cache in front of their attributes."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias, TypeVar, cast

import htpy
from markupsafe import Markup

Node: TypeAlias = htpy.Node
Call = TypeVar("Call", bound=Callable[..., object])


def _cached(call: Call) -> Call:
    """Nearly all of a frame's attributes were in the last one too. Elements never change, so frames can share them."""
    remembered = lru_cache(maxsize=1024, typed=True)(call)

    def cached(*args: object, **kwargs: object) -> object:
        try:
            return remembered(*args, **kwargs)
        except TypeError:  # A list or a dict of classes is no key.
            return call(*args, **kwargs)

    return cast(Call, cached)


class Element(htpy.Element):
    __call__ = _cached(htpy.Element.__call__)


class VoidElement(htpy.VoidElement):
    __call__ = _cached(htpy.VoidElement.__call__)


def drawn(node: Node) -> Markup:
    """Generators among the children run only now."""
    return Markup(htpy.fragment[node])


header, footer, main, nav = Element("header"), Element("footer"), Element("main"), Element("nav")
article, aside, section, div = Element("article"), Element("aside"), Element("section"), Element("div")
h1, h2, h3, p = Element("h1"), Element("h2"), Element("h3"), Element("p")
a, b, small, span = Element("a"), Element("b"), Element("small"), Element("span")
code, kbd = Element("code"), Element("kbd")
ol, ul, li = Element("ol"), Element("ul"), Element("li")
dl, dt, dd = Element("dl"), Element("dt"), Element("dd")
table, thead, tbody = Element("table"), Element("thead"), Element("tbody")
tr, th, td = Element("tr"), Element("th"), Element("td")
dialog, details, summary = Element("dialog"), Element("details"), Element("summary")
label, input, textarea = Element("label"), VoidElement("input"), Element("textarea")
select, option = Element("select"), Element("option")
img, video, progress = VoidElement("img"), Element("video"), Element("progress")
html_button = Element("button")
"""Screens mostly use the `button` widget, which knows about commands."""
