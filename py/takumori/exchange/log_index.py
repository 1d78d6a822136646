"""Searching the log and counting its rolls, from an index that each page of it keeps."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from takumori.base.steps import Steps
from takumori.base.text import Language, Param
from takumori.dice.outcomes import by_skill, each_roll
from takumori.dice.palette import key_of
from takumori.dice.result import Roll
from takumori.engine.events import Event
from takumori.exchange.logs import line_of
from takumori.table.log import LogEntry
from takumori.table.log_pages import LogPage

_Subject: TypeAlias = tuple[tuple[str, ...], "Param | None"]
"""Who rolled, and for what."""


@dataclass
class RollTally:
    """One character's rolls."""

    name: str
    rolls: int = 0
    successes: int = 0
    failures: int = 0
    criticals: int = 0
    specials: int = 0
    fumbles: int = 0
    succeeded_at: Counter[str] = field(default_factory=Counter)
    """By the roll's label."""

    def count(self, roll: Roll) -> None:
        self.rolls += 1
        self.successes += roll.success is True
        self.failures += roll.success is False
        self.criticals += roll.critical
        self.specials += roll.special
        self.fumbles += roll.fumble
        for side in by_skill(roll) if roll.success and roll.label else ():
            if side.success:
                self.succeeded_at[side.label] += 1

    def add(self, other: "RollTally") -> None:
        self.rolls += other.rolls
        self.successes += other.successes
        self.failures += other.failures
        self.criticals += other.criticals
        self.specials += other.specials
        self.fumbles += other.fumbles
        for label, count in other.succeeded_at.items():
            self.succeeded_at[label] = self.succeeded_at.get(label, 0) + count


class _Count(NamedTuple):
    tallies: dict[str, RollTally]
    amended: frozenset[_Subject]
    """Those whose last verdict is counted, and whose first roll lies further back."""


class _Index(NamedTuple):
    lines: list[str]
    people: list[tuple[str, ...]]
    text: str
    """All the lines, so that a page with no match is passed over at once."""
    earliest: int
    subjects: frozenset[_Subject]
    counted: _Count


def matching(
    pages: Iterable[LogPage], language: Language, words: str = "", who: str = ""
) -> Iterator[LogEntry]:
    """The entries that name a character and hold every word, whatever its width or case."""
    wanted = key_of(words).split()
    for page in pages:
        index = page.digest(_index, language)
        if all(word in index.text for word in wanted):
            found = [at for at, people in enumerate(index.people) if not who or who in people]
            for word in wanted:
                found = [at for at in found if word in index.lines[at]]
            if found:
                yield from page.digest(_pick, found)


def searching(
    pages: Sequence[LogPage], language: Language, words: str, who: str, limit: int
) -> Steps[list[LogEntry]]:
    """The newest of those."""
    found: list[LogEntry] = []
    for done, page in enumerate(pages):
        yield done / len(pages)
        found += matching([page], language, words, who)
        if len(found) >= limit:
            break
    return found[:limit]


def tallying(pages: Sequence[LogPage], language: Language, since: int = 0) -> Steps[dict[str, RollTally]]:
    """By character id; rolls that are nobody's are under the empty id. Undone rolls do not count.

    A roll that was judged again counts once, by its last verdict.
    """
    found: dict[str, RollTally] = {}
    amended: frozenset[_Subject] = frozenset()
    for done, page in enumerate(pages):
        yield done / len(pages)
        index = page.digest(_index, language)
        carried, last = amended & index.subjects, bool(since) and index.earliest < since
        counted = page.digest(_count, carried, since * last) if carried or last else index.counted
        for who, tally in counted.tallies.items():
            if who not in found:
                found[who] = RollTally(tally.name)
            found[who].add(tally)
        if last:
            break
        amended = (amended - carried) | counted.amended
    return found


def _index(entries: list[LogEntry], language: Language) -> _Index:
    lines = [key_of(" ".join(line_of(event, language) for event in entry.events)) for entry in entries]
    return _Index(
        lines,
        [tuple(who for event in entry.events for who in event.who) for entry in entries],
        "\n".join(lines),
        min((entry.time for entry in entries if entry.time), default=2**62),
        frozenset(_subject(event) for event, _ in _rolls(entries)),
        _count(entries, frozenset(), 0),
    )


def _pick(entries: list[LogEntry], positions: list[int]) -> list[LogEntry]:
    return [entries[at] for at in positions]


def _rolls(entries: Iterable[LogEntry]) -> Iterator[tuple[Event, Roll]]:
    return ((e, e.roll) for entry in entries if not entry.undone for e in entry.events if e.roll)


def _subject(event: Event) -> _Subject:
    return event.who, dict(event.text.params).get("label")


def _count(entries: list[LogEntry], carried: frozenset[_Subject], since: int) -> _Count:
    found: dict[str, RollTally] = {}
    amended = set(carried)
    for event, roll in _rolls(takewhile(lambda entry: not since or entry.time >= since, entries)):
        if (subject := _subject(event)) not in amended:
            tally = found.setdefault(event.who[0] if event.who else "", RollTally(event.speaker))
            for each in each_roll(roll):
                tally.count(each)
        if event.amends:
            amended.add(subject)
        else:
            amended.discard(subject)
    return _Count(found, frozenset(amended))
