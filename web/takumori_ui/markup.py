"""The elements that screens are written in: htpy's, with a cache in front of their attributes and a quicker walk."""

from collections.abc import Callable
from functools import lru_cache
from types import GeneratorType
from typing import Any, Self, TypeAlias, TypeVar, cast

import htpy
from markupsafe import Markup, escape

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

    def __getitem__(self, children: Node) -> Self:
        """A child that is no node is refused when it is drawn, so it needs no check here."""
        return type(self)(self._name, self._attrs, children)

    def write(self, put: Callable[[str], None]) -> None:
        put(f"<{self._name}{self._attrs}>")
        _write(self._children, put)
        put(f"</{self._name}>")


class VoidElement(htpy.VoidElement):
    __call__ = _cached(htpy.VoidElement.__call__)


def drawn(node: Node) -> Markup:
    """Generators among the children run only now."""
    parts: list[str] = []
    _write(node, parts.append)
    return Markup("".join(parts))


def _write(node: Any, put: Callable[[str], None]) -> None:
    """htpy passes each piece up through two generators for every element around it. Only rare nodes are left to it."""
    kind = type(node)
    if kind is Markup:
        put(node)
    elif kind is Element:
        node.write(put)
    elif kind is str:
        put(node and escape(node))
    elif kind is list or kind is tuple or kind is map or (kind is GeneratorType and node.gi_frame):
        for child in node:
            if child is not None:
                _write(child, put)
    elif kind is GeneratorType:
        raise RuntimeError("This generator has been drawn already.")
    elif node is not None and kind is not bool:
        put("".join(htpy.fragment[node].iter_chunks()))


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
