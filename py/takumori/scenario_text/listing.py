"""The one reader of a list of assets or skills, whether it is pasted on a sheet or stands in a scenario."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar, cast

from takumori.base.errors import Error
from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.records import per_record, replace
from takumori.base.text import Text
from takumori.effects.clauses import Clause
from takumori.scenario_text.context import At
from takumori.scenario_text.list_entries import ListEntry, entries
from takumori.scenario_text.words import key

R = TypeVar("R")

NUMBERS_READ = Text(
    "「{name}」の数値を、効果の文章から取り出しました。", "The numbers of “{name}” were read from its text."
)
_UNTIMED = Text(
    "「{name}」のタイミングが読めません。タイミングによって変わる数値は、スイッチにしました。",
    "No timing could be read for “{name}”. The numbers that depend on it are switches.",
)
_EMPTY = Text(
    "読める項目がありません。名前の行に続けて、「タイミング：」や「効果：」を書いてください。",
    "Nothing here can be read. Give a name on one line, then “Timing:” or “Effect:”.",
)
_TOO_LONG = Text("一度に読めるのは{limit}文字までです。", "At most {limit} characters can be read at once.")


class Listing(NamedTuple):
    records: list[Any]
    stray: list[str]
    """The lines that belong to no entry, such as a title."""
    doubts: dict[int, Text]
    """By a record's place."""


def whole_number(name: str, high: int) -> Callable[[str], dict[str, int] | None]:
    def read(value: str) -> dict[str, int] | None:
        found = re.fullmatch(r"\+?(\d{1,3}) ?(?:点|%|/ ?\d+|\.0)?", value)
        return {name: int(found[1])} if found and int(found[1]) <= high else None

    return read


def one_of(name: str, words: Mapping[str, str]) -> Callable[[str], dict[str, str] | None]:
    """`words` are patterns, for each value of the field."""

    def read(value: str) -> dict[str, str] | None:
        return next(({name: it} for it, word in words.items() if re.fullmatch(word, value, re.I)), None)

    return read


@dataclass(frozen=True)
class ListReader(Generic[R]):
    """How a game reads one kind of entry, which is `Worded` and has a `name` and a `text`."""

    blank: R
    labels: Callable[[ListEntry], dict[str, Any]]
    """The fields that an entry's labels give."""
    reread: Callable[[R], R]
    """With the clauses, and whatever else, that its text gives."""
    in_play: tuple[str, ...] = ("id",)
    """What an entry keeps when a list replaces it."""

    def differs(self, entry: R) -> bool:
        """Whether its text gives numbers, and not the ones that it has."""
        return _differs(entry, self.reread)

    def listed(self, text: str, present: Iterable[Any]) -> Listing:
        """An entry that has the name of a `present` one is to replace it."""
        if len(text) > PARAGRAPH_LIMIT:
            raise Error(_TOO_LONG(limit=PARAGRAPH_LIMIT))
        return self._listing(entries(unicodedata.normalize("NFC", "\n".join(text.splitlines()))), present)

    def in_scenario(self, text: str, at: At) -> tuple[Any, ...]:
        """The list begins on the line that `at` has."""
        found = entries(text)
        lines = [at.line + each.start - 1 for each in found if each.is_entry]
        records, stray, doubts = self._listing(found, ())
        for place, (record, line) in enumerate(zip(records, lines, strict=True)):
            if record.clauses:
                at.guess(doubts.get(place, NUMBERS_READ(name=record.name)), line)
        for each in stray:
            at.keep(each)
        return tuple(records)

    def _listing(self, found: list[ListEntry], present: Iterable[Any]) -> Listing:
        known, blank = {key(each.name): each for each in present if each.name}, cast(Any, self.blank)
        listing = Listing(
            [], [told for each in found if not each.is_entry and (told := each.name or each.text)], {}
        )
        for entry in [each for each in found if each.is_entry]:
            old = known.pop(key(entry.name), blank)
            fields = self.labels(entry) | {name: getattr(old, name) for name in self.in_play}
            new: Any = self.reread(replace(blank, **fields, name=entry.name, text=entry.text))
            # A level that could not be read would count as the first.
            new = _offering(new, lambda c: "LV" in c.amount) if "level" in entry.values else new
            if "timing" not in fields:
                listing.doubts[len(listing.records)] = _UNTIMED(name=entry.name)
                # An attack, a duration and healing are the same at any timing. Another number may be for once or for ever.
                new = (
                    _offering(new, lambda c: not (c.lingers or c.is_instant))
                    if new.attack in (False, "none")
                    else new
                )
            # The same words again, say at a higher level, keep the player's corrections and switches.
            is_same = old.text and old.is_reviewed and (old.text, old.timing) == (new.text, new.timing)
            listing.records.append(replace(new, clauses=old.clauses, covered=old.covered) if is_same else new)
        if not listing.records:
            raise Error(_EMPTY)
        return listing


def _offering(entry: Any, is_in_doubt: Callable[[Clause], bool]) -> Any:
    return replace(
        entry, clauses=tuple(replace(c, switch="off") if is_in_doubt(c) else c for c in entry.clauses)
    )


@per_record
def _differs(entry: Any, reread: Callable[[Any], Any]) -> bool:
    def numbers(each: Any) -> object:
        clauses = (clause.unswitched() for clause in each.clauses)
        return Counter(clauses), replace(each, clauses=(), covered=(), reviewed=0)

    read = reread(entry)
    return bool(read.clauses or not entry.clauses) and numbers(read) != numbers(entry)
