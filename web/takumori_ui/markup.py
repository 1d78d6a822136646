"""Three shortcuts through htpy, which otherwise takes close to half of a tap's time in Python.

They use an element's private slots. `tests/core/test_shortcuts.py` holds what they draw to htpy's own result.
"""

from collections.abc import Callable
from functools import lru_cache
from html import escape
from types import GeneratorType
from typing import Any

from htpy import BaseElement, Element, Node, VoidElement, div, fragment
from markupsafe import Markup

_SEQUENCES = frozenset((list, tuple, GeneratorType, map))
PLAIN_CALL, PLAIN_GETITEM = BaseElement.__call__, Element.__getitem__


@lru_cache(maxsize=1024, typed=True)
def _attributes(*args: Any, **kwargs: Any) -> str:
    return PLAIN_CALL(div, *args, **kwargs)._attrs


def _with_attributes(element: BaseElement, /, *args: Any, **kwargs: Any) -> BaseElement:
    """Nearly all of a frame's attributes were in the last one too."""
    try:
        return type(element)(element._name, _attributes(*args, **kwargs), element._children)
    except TypeError:  # A list or a dict is no key.
        return PLAIN_CALL(element, *args, **kwargs)


def _with_children(element: Element, children: Node) -> Element:
    """htpy would check the children here, and again as it draws them."""
    return type(element)(element._name, element._attrs, children)


BaseElement.__call__ = _with_attributes  # type: ignore[method-assign, assignment]
Element.__getitem__ = _with_children  # type: ignore[method-assign, assignment]


def drawn(node: Node) -> Markup:
    """In one pass, where htpy hands each piece up through a generator for every level."""
    parts: list[str] = []
    _write(node, parts.append)
    return Markup("".join(parts))


def _write(node: Any, put: Callable[[str], None]) -> None:
    kind = type(node)
    if kind is Markup:
        put(node)
    elif kind is Element:
        put(f"<{node._name}{node._attrs}>")
        _write(node._children, put)
        put(f"</{node._name}>")
    elif kind is str:
        put(escape(node, quote=False).replace('"', "&#34;").replace("'", "&#39;"))
    elif kind in _SEQUENCES:
        for child in node:
            _write(child, put)
    elif kind is VoidElement:
        put(f"<{node._name}{node._attrs}>")
    elif kind is int:
        put(str(node))
    elif node is not None and kind is not bool:
        put(str(fragment[node]))
