"""The log: history that is read, and never replayed."""

import time
from collections.abc import Iterator
from operator import is_
from typing import Protocol

from takumori.base.records import record, replace
from takumori.engine.events import GM, Event, Viewer
from takumori.engine.secrecy import Secrecy


@record("log.Entry")
class LogEntry:
    """Everything that one action caused."""

    number: int
    time: int
    events: tuple[Event, ...]
    undone: bool = False
    era: int = 0
    """The state's at the time, which says whose topics the events are about."""

    @property
    def minor(self) -> bool:
        return all(event.minor for event in self.events)


class PageLoader(Protocol):
    """Older entries, read only when somebody looks that far back."""

    def __call__(self) -> tuple[LogEntry, ...]: ...

    def fetched(self) -> "PageLoader":
        """The same, whatever becomes of the storage from now on."""


@record
class Log:
    recent: tuple[LogEntry, ...] = ()
    pages: tuple[PageLoader, ...] = ()
    last_number: int = 0

    def add(self, when: int, events: tuple[Event, ...], era: int = 0) -> "Log":
        number = self.last_number + 1
        return replace(
            self, recent=(*self.recent, LogEntry(number, when, events, era=era)), last_number=number
        )

    def mark(self, number: int, *, undone: bool) -> "Log":
        recent = (replace(e, undone=undone) if e.number == number else e for e in self.recent)
        return replace(self, recent=tuple(recent))

    def fetched(self) -> "Log":
        return replace(self, pages=tuple(page.fetched() for page in self.pages))

    def events_since(self, era: int) -> Iterator[Event]:
        for entry in self.newest_first():
            if entry.era < era and entry.number:  # A damaged page's stand-in has no number, and no era.
                return
            yield from entry.events

    def newest_first(self) -> Iterator[LogEntry]:
        yield from reversed(self.recent)
        for page in reversed(self.pages):
            yield from reversed(page())


def entry_seen_by(entry: LogEntry, viewer: Viewer, secrecy: Secrecy) -> LogEntry | None:
    """A player's entries have no numbers, whose gaps would betray the secret ones."""
    events = tuple(secrecy.narrowed(event, entry.era) for event in entry.events)
    if viewer == GM:
        unchanged = all(map(is_, events, entry.events))
        shown = entry if unchanged else replace(entry, events=events)
        return shown if events else None
    if entry.undone:
        events = tuple(placed for event in events if (placed := secrecy.placed(event, entry.era)))
    seen = [told for event in events if (told := event.seen_by(viewer))]
    if entry.undone:  # An undone roll stays on record, but a secret told by mistake is taken back.
        seen = [replace(event, parts=()) for event in seen if event.roll]  # A part may name one.
    return LogEntry(0, entry.time, tuple(seen), entry.undone) if seen else None


def clock(seconds: int, utc_offset: int, pattern: str = "%H:%M") -> str:
    return time.strftime(pattern, time.gmtime(min(max(seconds + utc_offset, 0), 2**33)))
