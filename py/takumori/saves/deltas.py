"""One long text in terms of another, at the size of what is new in it.

A patch follows a value's structure. This does not, so text costs nothing when it moves to another chapter or
is copied into a handout. difflib would take minutes over a long document.
"""

from bisect import bisect_left
from collections.abc import Callable
from typing import TypeAlias

Delta: TypeAlias = list[str | list[int]]
"""The new text, in order: words of its own, and the `[start, stop]` of stretches of the old one."""

_PROBE = 32
"""A shorter likeness is not worth its numbers."""
_SEARCHES = 4_000
"""Each may read all of the old text. What is left after these counts as new."""


def delta(old: str, new: str) -> Delta:
    pieces: Delta = []
    done = at = stop = 0
    for _ in range(_SEARCHES):
        if len(probe := new[at : at + _PROBE]) < _PROBE:
            break
        if (found := old.find(probe, stop)) < 0 and (found := old.find(probe, 0, stop + _PROBE)) < 0:
            at += max(_PROBE, (at - done) // 4)  # An unrelated text is crossed in a few dozen strides.
            continue
        behind, ahead = _likeness(old, found, new, at, at - done)
        stop = found + ahead
        pieces += [new[done : at - behind], [found - behind, stop]]
        done = at = at + ahead
    return [piece for piece in (*pieces, new[done:]) if piece]


def applied(old: str, pieces: Delta) -> str:
    return "".join([piece if isinstance(piece, str) else old[piece[0] : piece[1]] for piece in pieces])


def _likeness(old: str, here: int, new: str, there: int, reach: int) -> tuple[int, int]:
    """How far the texts agree before these places, within `reach`, and how far from them on."""
    return (
        _longest(min(here, reach), lambda n: old[here - n : here] == new[there - n : there]),
        _longest(len(new) - there, lambda n: old[here : here + n] == new[there : there + n]),
    )


def _longest(limit: int, agrees: Callable[[int], bool]) -> int:
    bound = _PROBE
    while bound < limit and agrees(bound):
        bound *= 4
    return bisect_left(range(1, min(bound, limit) + 1), True, key=lambda length: not agrees(length))
