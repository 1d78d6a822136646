"""Long work as a generator, which whoever runs it may pause after any step, or drop."""

from collections.abc import Callable, Generator, Sequence
from typing import TypeAlias, TypeVar

T = TypeVar("T")
R = TypeVar("R")

Steps: TypeAlias = Generator[float, None, R]
"""Yields the share that is done, from 0 to 1, and returns the result. Only its last step changes anything."""


def finish(steps: Steps[R]) -> R:
    """All at once."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: R = end.value
        return result


def between(start: float, end: float, steps: Steps[R]) -> Steps[R]:
    """As that stretch of a larger work."""
    try:
        while True:
            yield start + (end - start) * next(steps)
    except StopIteration as stop:
        result: R = stop.value
        return result


def for_each(items: Sequence[T], work: Callable[[T], R]) -> Steps[list[R]]:
    """A step for each item."""
    results = []
    for item in items:
        results.append(work(item))
        yield len(results) / len(items)
    return results


def in_turn(parts: Sequence[tuple[int, Steps[R]]]) -> Steps[list[R]]:
    """Each part comes with its size, in any unit."""
    total, done, results = sum(size for size, _ in parts) or 1, 0, []
    for size, steps in parts:
        results.append((yield from between(done / total, (done + size) / total, steps)))
        done += size
    return results
