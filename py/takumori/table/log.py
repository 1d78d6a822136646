"""The log: history that is read, and never replayed."""

import time
from collections.abc import Callable, Iterator
from typing import TypeAlias

from takumori.base.records import record, replace
from takumori.games.events import GM, Event, Viewer


@record
class Entry:
    """Everything that one action caused."""

    number: int
    time: int
    events: tuple[Event, ...]
    undone: bool = False


Page: TypeAlias = Callable[[], tuple[Entry, ...]]
"""Older entries, read only when somebody looks that far back."""


@record
class Log:
    recent: tuple[Entry, ...] = ()
    pages: tuple[Page, ...] = ()
    last_number: int = 0

    def add(self, when: int, events: tuple[Event, ...]) -> "Log":
        number = self.last_number + 1
        return replace(self, recent=(*self.recent, Entry(number, when, events)), last_number=number)

    def mark(self, number: int, *, undone: bool) -> "Log":
        recent = (replace(e, undone=undone) if e.number == number else e for e in self.recent)
        return replace(self, recent=tuple(recent))

    def newest_first(self) -> Iterator[Entry]:
        yield from reversed(self.recent)
        for page in reversed(self.pages):
            yield from reversed(page())

    def seen_by(self, viewer: Viewer) -> Iterator[Entry]:
        """Newest first, leaving no gap or number that would betray a secret entry."""
        for entry in self.newest_first():
            if shown := entry_seen_by(entry, viewer):
                yield shown


def entry_seen_by(entry: Entry, viewer: Viewer) -> Entry | None:
    if viewer == GM:
        return entry if entry.events else None
    events = [seen for event in entry.events if (seen := event.seen_by(viewer))]
    if entry.undone:  # An undone roll stays on record, but a secret told by mistake is taken back.
        events = [event for event in events if event.roll]
    return Entry(0, entry.time, tuple(events), entry.undone) if events else None


def clock(seconds: int, utc_offset: int, pattern: str = "%H:%M") -> str:
    return time.strftime(pattern, time.gmtime(min(max(seconds + utc_offset, 0), 2**33)))
