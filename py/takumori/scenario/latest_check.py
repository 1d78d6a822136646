"""Who has just failed. It is read from the log, so a check counts wherever it was rolled, and not once undone."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any, NamedTuple, Protocol

from takumori.base.text import Param
from takumori.engine.events import Event
from takumori.engine.roll_calls import T as Calls
from takumori.engine.world import World
from takumori.scenario.book_rules import BookRules, book_rules

_APART = 600
"""Seconds between two PCs' rolls, beyond which they are two checks."""


class Logged(Protocol):
    @property
    def time(self) -> int: ...
    @property
    def events(self) -> tuple[Event, ...]: ...
    @property
    def undone(self) -> bool: ...
    @property
    def era(self) -> int: ...


class LatestCheck(NamedTuple):
    name: Param = ""
    failed: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()


def _firsts(entry: Logged, pcs: set[str]) -> Iterator[Event]:
    """A PC's later rolls in one action, such as a shock roll, are its consequences and no check."""
    seen = set()
    for event in entry.events:
        if not event.minor and event.who and event.who[0] in pcs and event.who[0] not in seen:
            seen.add(event.who[0])
            yield event


def _is_check(event: Event, rules: BookRules) -> bool:
    is_named = any(event.text.id == text.id for text in rules.checks)
    return event.roll is not None and (is_named or event.roll.success is not None)


def _names(events: Iterable[Event]) -> list[Param]:
    return [tuple(value for name, value in event.text.params if name != "who") for event in events]


def latest_check(entries: Iterable[Logged], state: World[Any]) -> LatestCheck:
    """`entries` come newest first. PCs who roll the same thing one after another make one check."""
    rules, pcs = book_rules(state.game_id), {pc.id for pc in state.pcs}
    calls = {text.id for text in (Calls.called, *rules.calls)}
    rolls: list[list[Event]] = []
    results: dict[str, Event] = {}
    moved_on: set[str] = set()
    when, is_called = 0, False
    for entry in takewhile(lambda entry: entry.era == state.era, entries):
        if entry.undone:
            continue
        if rolls and (call := next((each for each in entry.events if each.text.id in calls), None)):
            is_called = results.keys() <= {*call.who}
            break
        firsts = list(_firsts(entry, pcs))
        checks = [each for each in firsts if _is_check(each, rules)]
        # One who has rolled again has begun another check, unless the later roll only amends this one.
        if any(each.who[0] in results and not results[each.who[0]].amends for each in checks):
            break
        if checks:
            if rolls and when - entry.time > _APART:
                break
            rolls.append([each for each in checks if each.who[0] not in moved_on | results.keys()])
            results |= {each.who[0]: each for each in checks}
            when = entry.time
        elif rolls:  # What came of an earlier PC's roll has been dealt with.
            moved_on |= {each.who[0] for each in firsts}
    if not rolls:
        return LatestCheck()
    names = _names(rolls[0])
    same = takewhile(lambda events: is_called or all(name in names for name in _names(events)), rolls)
    verdicts = {each.who[0]: each.roll.success for events in same for each in events if each.roll}
    failed, passed = (tuple(pc.id for pc in state.pcs if verdicts.get(pc.id) is it) for it in (False, True))
    return LatestCheck(names[0], failed, passed)
