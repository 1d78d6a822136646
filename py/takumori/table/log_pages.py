"""The log a page at a time, so that what is worked out from an old page is worked out once."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Protocol, TypeVar, TypeVarTuple

from takumori.base.records import per_record
from takumori.engine.events import Audience, Viewer
from takumori.engine.secrecy import Secrecy, Topic, topics_of
from takumori.table.log import Log, LogEntry, PageLoader, entry_seen_by

R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")


class LogPage(Protocol):
    """Neighbouring entries, as one viewer may read them now."""

    def digest(self, work: Callable[[list[LogEntry], *Arguments], R], *arguments: *Arguments) -> R:
        """`work(entries, *arguments)`, newest first. `work` must be pure, since its answer may be kept."""

    def fetched(self) -> Callable[[], list[LogEntry]]:
        """Gives the entries as they are now, newest first, whenever it is called. Nothing is kept."""


class SentPage:
    """A page that a seat on another device was sent."""

    def __init__(self, entries: Iterable[LogEntry]) -> None:
        self._entries = list(entries)

    def digest(self, work: Callable[[list[LogEntry], *Arguments], R], *arguments: *Arguments) -> R:
        return work(self._entries, *arguments)

    def fetched(self) -> Callable[[], list[LogEntry]]:
        return self._entries.copy


class _Memory:
    """What one viewer has had from one page. It holds while the page's own topics are kept as they were."""

    def __init__(self) -> None:
        self.topics: set[Topic] = set()
        self.kept: dict[Topic, Audience] = {}
        self.answers: dict[object, tuple[object, Any]] = {}


@per_record
def _memory_of(owner: object, viewer: Viewer) -> _Memory:
    return _Memory()


class _Recent(NamedTuple):
    entries: tuple[LogEntry, ...]

    def __call__(self) -> tuple[LogEntry, ...]:
        return self.entries

    def fetched(self) -> "_Recent":
        return self


class _Held:
    """A page on the table's own device. The last answer of each function is kept."""

    def __init__(self, owner: object, page: PageLoader, viewer: Viewer, secrecy: Secrecy) -> None:
        self._page, self._viewer, self._secrecy = page, viewer, secrecy
        self._memory = _memory_of(owner, viewer)

    def digest(self, work: Callable[[list[LogEntry], *Arguments], R], *arguments: *Arguments) -> R:
        memory = self._memory
        if memory.kept != self._kept():
            memory.answers.clear()
        if work not in memory.answers or memory.answers[work][0] != arguments:
            entries = self._page()
            memory.topics = {t for entry in entries for e in entry.events for t in topics_of(e, entry.era)}
            memory.kept = self._kept()
            memory.answers[work] = arguments, work(self._seen(entries), *arguments)
        answer: R = memory.answers[work][1]
        return answer

    def fetched(self) -> Callable[[], list[LogEntry]]:
        page = self._page.fetched()
        return lambda: self._seen(page())

    def _kept(self) -> dict[Topic, Audience]:
        kept = self._secrecy.kept
        return {topic: kept[topic] for topic in self._memory.topics if topic in kept}

    def _seen(self, entries: tuple[LogEntry, ...]) -> list[LogEntry]:
        return [seen for e in reversed(entries) if (seen := entry_seen_by(e, self._viewer, self._secrecy))]


def pages_of(log: Log, viewer: Viewer, secrecy: Secrecy) -> Iterator[LogPage]:
    """Newest first. The first one is in memory, and each of the others costs a read of the storage."""
    yield _Held(log, _Recent(log.recent), viewer, secrecy)
    for page in reversed(log.pages):
        yield _Held(page, page, viewer, secrecy)
