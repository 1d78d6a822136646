"""What a value is read or written against: the scenario's names, and the findings so far."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from takumori.base.errors import Error
from takumori.base.text import Language, Param, Text
from takumori.scenario_text.words import fold, key

T = TypeVar("T")
R = TypeVar("R")
FindingKind: TypeAlias = Literal["understood", "converted", "guessed", "warning"]

_NUMBERED = re.compile(r"((?:ho|pc)\d+):?(.+)")
_LISTED = re.compile(r"(?:\d{1,2}(?:[.-]\d{1,2})*[.)、:]|[①-⑳]) ?")


class Finding(NamedTuple):
    kind: FindingKind
    line: int
    """From 1. It is 0 for a warning about the whole scenario."""
    text: Text


class Unsaid(NamedTuple):
    """A tie: the part's own text does not say when players come to see it."""

    line: int


class Named(NamedTuple):
    kind: type
    id: str
    name: str
    scope: str
    """The id of the part that holds it."""


class Names:
    """Everything that a link can name, in the order of the text."""

    def __init__(self) -> None:
        self._by_name: dict[str, list[Named]] = {}
        self._by_alias: dict[str, list[Named]] = {}
        self._by_id: dict[tuple[type, str], list[Named]] = {}

    def add(self, named: Named, *aliases: str) -> None:
        self._by_name.setdefault(key(named.name), []).append(named)
        self._by_id.setdefault((named.kind, named.id), []).append(named)
        numbered = _NUMBERED.fullmatch(key(named.name))
        if listed := _LISTED.match(fold(named.name)):
            aliases = (*aliases, named.name[listed.end() :], listed[0])
        for alias in {*map(key, aliases), *(numbered.groups() if numbered else ())}:
            self._by_alias.setdefault(alias, []).append(named)

    def called(self, name: str, kind: type, scope: str) -> list[Named]:
        """Those within `scope` first. `HO1 旧友` also answers to `HO1` and to `旧友`, and `①書斎` to either half."""
        for index in (self._by_name, self._by_alias):
            if found := [each for each in index.get(key(name), ()) if each.kind is kind]:
                return sorted(found, key=lambda each: each.scope != scope)
        return []

    def within(self, text: str, kind: type) -> list[str]:
        """The whole names of a kind that stand in a text."""
        said = key(text)
        found = (each for name, same in self._by_name.items() if name and name in said for each in same)
        return [each.name for each in found if each.kind is kind]

    def with_id(self, kind: type, part_id: str, scope: str) -> Named | None:
        return min(self._by_id.get((kind, part_id), ()), key=lambda each: each.scope != scope, default=None)


@dataclass
class At:
    """Where a value stands. The writer reads its own words back against a `trial`."""

    names: Names
    language: Language = "ja"
    scope: str = ""
    line: int = 0
    findings: list[Finding] = field(default_factory=list)
    loose: list[tuple[int, str]] = field(default_factory=list)
    """Text that has no field, by line, on its way to the GM's notes."""
    ties: list[Any] = field(default_factory=list)
    """What a value says of another part. `Vocabulary.finish` gets each after the id of the part that said it."""
    given: frozenset[str] = frozenset()
    """For a section's `finish`: the fields that its text gave."""
    remarks: dict[str, list[str]] = field(default_factory=dict)
    """For a section's `finish`: by field, the loose text and the notes that stood with it, and so may qualify it."""

    def guess(self, text: Text, line: int = 0) -> None:
        self.findings.append(Finding("guessed", line or self.line, text))

    def warn(self, text: Text) -> None:
        self.findings.append(Finding("warning", self.line, text))

    def keep(self, text: str) -> None:
        if (self.line, text) not in self.loose[-1:]:
            self.loose.append((self.line, text))

    def trial(self) -> "At":
        """The same place, with nothing found yet. `accept` takes over what a trial that succeeded found."""
        return At(self.names, self.language, self.scope, self.line)

    def accept(self, trial: "At") -> None:
        self.findings += trial.findings
        self.loose += trial.loose
        self.ties += trial.ties

    def first_of(self, options: Iterable[T], read: Callable[[T, "At"], R]) -> R | None:
        """The first reading that gives something. If none does and some were faulty, the first fault is raised."""
        fault = None
        for option in options:
            try:
                if found := read(option, trial := self.trial()):
                    self.accept(trial)
                    return found
            except Error as error:
                fault = fault or error
        if fault:
            raise fault
        return None

    @property
    def quiet(self) -> bool:
        return not self.loose and all(finding.kind != "warning" for finding in self.findings)

    def pick(self, ja: str, en: str) -> str:
        return ja if self.language == "ja" else en

    def listed(self, texts: Iterable[str]) -> str:
        return self.pick("、", ", ").join(texts)


def brief(text: str) -> Param:
    """Enough of a user's text to find it by."""
    start = text.strip().partition("\n")[0]
    return start if len(start) <= 30 else f"{start[:29]}…"
