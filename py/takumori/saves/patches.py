"""Differences between JSON values, so that forty steps of undo cost little storage.

Unchanged parts of two encoded states are the same objects, so comparing them is nearly free.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from os.path import commonprefix
from typing import Any

from takumori.base.errors import Error

_LONG_TEXT = 80


def diff(old: Any, new: Any) -> Any:
    """A patch is `["=", value]`, `["{", {key: patch or None}]` or `["[", start, stop, items]`.

    Lists of equal length are patched like objects, by position. A long text is spliced like a list.
    """
    if isinstance(old, dict) and isinstance(new, dict):
        changed = {key: diff(old.get(key), new[key]) for key in new if key not in old or old[key] != new[key]}
        return ["{", {**dict.fromkeys(old.keys() - new.keys()), **changed}]
    if isinstance(old, str) and isinstance(new, str) and len(new) > _LONG_TEXT:
        start = len(commonprefix([old, new]))  # noqa: RUF071 (these are no paths)
        tail = len(commonprefix([old[start:][::-1], new[start:][::-1]]))  # noqa: RUF071 (these are no paths)
        return ['"', start, len(old) - tail, new[start : len(new) - tail]]
    if not (isinstance(old, list) and isinstance(new, list)):
        return ["=", new]
    if len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return ["{", {str(at): diff(a, b) for at, (a, b) in pairs if a is not b and a != b}]
    shortest = min(len(old), len(new))
    start = next((at for at in range(shortest) if old[at] != new[at]), shortest)
    tail = next((at for at in range(shortest - start) if old[-1 - at] != new[-1 - at]), shortest - start)
    return ["[", start, len(old) - tail, new[start : len(new) - tail]]


def patched(old: Any, patch: Any) -> Any:
    """A new value; `old` is left as it is."""
    if patch[0] == "=":
        return patch[1]
    if patch[0] == '"':
        return old[: patch[1]] + patch[3] + old[patch[2] :]
    if patch[0] == "[":
        return [*old[: patch[1]], *patch[3], *old[patch[2] :]]
    if isinstance(old, list):
        return [
            patched(item, patch[1][str(at)]) if str(at) in patch[1] else item for at, item in enumerate(old)
        ]
    kept = {key: value for key, value in old.items() if key not in patch[1]}
    return {**kept, **{key: patched(old.get(key), inner) for key, inner in patch[1].items() if inner}}


def states_along(steps: Any, state: Any) -> Iterator[tuple[int, Any, Any]]:
    """Each stored step of undo, from the last one back: its number, its patch and the state that it leads to."""
    with suppress(TypeError, ValueError, LookupError, AttributeError):  # Damage only shortens the history.
        for number, patch in reversed(steps):
            yield number, patch, (state := patched(state, patch))


def along_anew(steps: Any, state: Any, change: Callable[[Any], Any]) -> list[Any]:
    """A patch fits only the state that it was made from. So each state is rebuilt, changed and compared anew."""
    nearer, new = change(state), []
    with suppress(Error):
        for number, _, old in states_along(steps, state):
            new.append([number, diff(nearer, nearer := change(old))])
    return new[::-1]
