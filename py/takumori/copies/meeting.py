"""Two copies of one character meet. What either has changed is kept, and what both have changed is a question."""

from collections.abc import Iterator, Mapping
from itertools import chain, count
from typing import Any, Literal, NamedTuple, TypeAlias

from takumori.base.listed import Identified
from takumori.base.records import record, replace, specs
from takumori.copies.paths import (
    are_entries,
    by_key,
    defaults_of,
    differing,
    keys_by_id,
    relinked,
    travelling,
)
from takumori.engine.character import Character
from takumori.engine.lineage import Lineage, Stamp, latest_seen

KeptSide: TypeAlias = Literal["ours", "theirs", "both"]
_Winner: TypeAlias = Literal["ours", "theirs", "ask"]


@record
class Answer:
    path: str
    choice: KeptSide


class Difference(NamedTuple):
    """One field, or one entry of a list, that the meeting would change on our copy or must ask about."""

    path: str
    ours: Any
    theirs: Any
    """Of an entry, each is None if that side is without it. Of a field, each is the whole sheet with that value."""
    is_question: bool
    at_stake: tuple[str, ...]
    """The paths on which the two sides differ."""
    both: Any = None
    """For a long text: the sheet with one after the other."""


class _Side:
    def __init__(self, sheet: Character) -> None:
        self.lineage = sheet.lineage
        self.sheet: Any = relinked(sheet, keys_by_id(sheet))
        self.stamps = {each.path: each for each in sheet.lineage.stamps}

    def under(self, path: str) -> list[Stamp]:
        return [each for key, each in self.stamps.items() if key == path or key.startswith(f"{path}/")]

    def at(self, path: str) -> list[Stamp]:
        return [self.stamps[path]] if path in self.stamps else []

    def of_field(self, path: str, entry: Any, field: str) -> list[Stamp]:
        """An entry's own stamp stands for the fields that were filled in when it was added."""
        is_filled = getattr(entry, field) != defaults_of(entry)[field]
        return self.at(f"{path}/{field}") or (self.at(path) if is_filled else [])


class Meeting:
    """Copies with no common identity have no common past either, so every difference between them is a question."""

    def __init__(self, ours: Character, theirs: Character) -> None:
        self.own, self._ours, self._theirs = ours, _Side(ours), _Side(theirs)
        self.are_related = ours.lineage.is_one_with(theirs.lineage)
        self._unrelated_extras: list[str] = []
        self.differences = list(self._differences())

    @property
    def questions(self) -> list[Difference]:
        return [each for each in self.differences if each.is_question]

    def is_turned_down(self, difference: Difference) -> bool:
        """Whether somebody at the other table has seen our change, and chosen against it."""
        name = difference.path
        paths = (name,) if "/" in name else self._group(name)
        own, other = (
            [stamp for path in paths for stamp in side.under(path)] for side in (self._ours, self._theirs)
        )
        return _overrules(other, own)

    def merged(self, answers: Mapping[str, KeptSide] = {}) -> Any:
        """Our copy after it. A difference with no answer goes to theirs, so ask the questions first."""
        choices = [(each, answers.get(each.path, "theirs")) for each in self.differences]
        decided = [Stamp(path) for path in self._unrelated_extras]
        for each, choice in choices:
            if each.is_question or choice != "theirs" or not self.are_related:
                loser = {"ours": self._theirs, "theirs": self._ours}.get(choice)
                decided += [self._decision(path, loser) for path in each.at_stake]
        return replace(self._sheet(choices, reorders=True), lineage=self._lineage(decided))

    def undisputed(self) -> Any:
        """Our copy with all that is no question. It does not claim to have seen the other, so the questions remain."""
        taken = [each for each in self.differences if not each.is_question]
        stamps = dict(self._ours.stamps)
        for path in (path for each in taken for path in each.at_stake):
            implied = [replace(each, path=path) for each in self._theirs.at(path.rpartition("/")[0])]
            stamps |= {each.path: each for each in self._theirs.under(path) or implied}
        lineage = replace(self._ours.lineage, stamps=tuple(stamps.values()))
        return replace(self._sheet([(each, "theirs") for each in taken], reorders=False), lineage=lineage)

    def _sheet(self, choices: list[tuple[Difference, KeptSide]], *, reorders: bool) -> Any:
        sheet, theirs = self._ours.sheet, self._theirs.sheet
        lists = {name: by_key(getattr(sheet, name)) for name in self._lists()}
        for each, choice in choices:
            chosen = each.ours if choice == "ours" else each.both if choice == "both" else each.theirs
            name, is_entry, key = each.path.partition("/")
            if is_entry:
                lists[name][key] = chosen
            else:
                sheet = replace(sheet, **{field: getattr(chosen, field) for field in self._group(name)})
        ids = {(name, key): own for (name, own), key in keys_by_id(self.own).items()}
        for name, entries in lists.items():
            leads = reorders and self._winner(self._ours.at(name), self._theirs.at(name)) == "theirs"
            order = dict.fromkeys((*(by_key(getattr(theirs, name)) if leads else ()), *entries))
            kept = [_with_our_id(entries[key], name, key, ids) for key in order if entries.get(key)]
            sheet = replace(sheet, **{name: tuple(kept)})
        return relinked(sheet, ids)

    def _lists(self) -> list[str]:
        ours, theirs = self._ours.sheet, self._theirs.sheet
        return [name for name in travelling(ours) if are_entries(getattr(ours, name), getattr(theirs, name))]

    def _group(self, name: str) -> tuple[str, ...]:
        return name, *self.own.goes_with.get(name, ())

    def _differences(self) -> Iterator[Difference]:
        ours, theirs, lists = self._ours.sheet, self._theirs.sheet, self._lists()
        followers = {each for group in ours.goes_with.values() for each in group}
        for name in travelling(ours):
            if name in lists:
                own, other = by_key(getattr(ours, name)), by_key(getattr(theirs, name))
                found = [self._entry(f"{name}/{key}", own.get(key), other.get(key)) for key in own | other]
                yield from filter(None, found)
            elif name not in followers and (difference := self._field(name)):
                yield difference

    def _field(self, name: str) -> Difference | None:
        ours, theirs = self._ours.sheet, self._theirs.sheet
        at_stake = tuple(each for each in self._group(name) if getattr(ours, each) != getattr(theirs, each))
        if not at_stake or (name == "picture" and not theirs.picture):  # A link carries none.
            return None
        own, other = (
            [stamp for each in self._group(name) for stamp in side.at(each)]
            for side in (self._ours, self._theirs)
        )
        one, another = getattr(ours, name), getattr(theirs, name)
        winner = self._winner(own, other)
        if winner == "ask" and "" in (one, another) and (name == "picture" or not self.are_related):
            winner = self._whoever_has_it(name, bool(one))
        if winner == "ours":
            return None
        spec = specs(type(ours)).get(name)
        is_prose = spec and spec.kind == "paragraph" and one and another
        both = replace(ours, **{name: _joined(one, another)}) if is_prose else None
        taken = replace(ours, **{each: getattr(theirs, each) for each in at_stake})
        return Difference(name, ours, taken, winner == "ask", at_stake, both)

    def _entry(self, path: str, own: Any, other: Any) -> Difference | None:
        if own is None or other is None:
            winner = self._winner(self._ours.under(path), self._theirs.under(path))
            if not self.are_related:
                winner = self._whoever_has_it(path, own is not None)
            return None if winner == "ours" else Difference(path, own, other, winner == "ask", (path,))
        winners = {
            field: self._winner(
                self._ours.of_field(path, own, field), self._theirs.of_field(path, other, field)
            )
            for field in differing(own, other)
        }

        def taking(*kinds: _Winner) -> Any:
            return replace(
                own, **{field: getattr(other, field) for field in winners if winners[field] in kinds}
            )

        is_question = "ask" in winners.values()
        at_stake = [f"{path}/{f}" for f in winners if winners[f] == ("ask" if is_question else "theirs")]
        kept = taking("theirs") if is_question else own
        return (
            Difference(path, kept, taking("theirs", "ask"), is_question, (*at_stake,)) if at_stake else None
        )

    def _whoever_has_it(self, path: str, is_ours: bool) -> _Winner:
        if is_ours:  # It is stamped, or an older double would seem to have deleted it.
            self._unrelated_extras.append(path)
        return "ours" if is_ours else "theirs"

    def _winner(self, own: list[Stamp], other: list[Stamp]) -> _Winner:
        if not self.are_related:
            return "ask"
        ours_is_news = not all(map(self._theirs.lineage.has_seen, own))
        theirs_is_news = not all(map(self._ours.lineage.has_seen, other))
        if ours_is_news != theirs_is_news:
            return "ours" if ours_is_news else "ask" if _overrules(other, own) else "theirs"
        # Neither is news where a table has lost what it could not save.
        ours_at, theirs_at = (max((each.at for each in side), default=0) for side in (own, other))
        return "ask" if ours_is_news or ours_at == theirs_at else "ours" if ours_at > theirs_at else "theirs"

    def _decision(self, path: str, loser: _Side | None) -> Stamp:
        """Only the other side's change is marked as turned down: whoever decides has seen their own."""
        lost = loser is self._theirs and (loser.under(path) or loser.at(path.rpartition("/")[0]))
        return Stamp(path, over=max(each.at for each in lost) if lost else 0)

    def _lineage(self, decided: list[Stamp]) -> Lineage:
        ours, theirs = self._ours.lineage, self._theirs.lineage
        stamps = dict(self._ours.stamps)
        for each in theirs.stamps:
            if each.path not in stamps or stamps[each.path].at < each.at:
                stamps[each.path] = each
        stamps |= {each.path: each for each in decided}
        ids = tuple(dict.fromkeys((*ours.ids, *theirs.ids)))
        apart = tuple(each for each in dict.fromkeys((*ours.apart, *theirs.apart)) if each not in ids)
        return Lineage(ids, tuple(stamps.values()), latest_seen((*ours.seen, *theirs.seen)), apart)


def _overrules(other: list[Stamp], own: list[Stamp]) -> bool:
    return any(each.over == mine.at for each in other for mine in own)


def _with_our_id(entry: Any, name: str, key: str, ids: dict[tuple[str, str], str]) -> Any:
    """One that has arrived keeps its id unless one of ours has that, and is added to `ids`."""
    if not isinstance(entry, Identified):
        return entry
    if (name, key) not in ids:
        taken = {each for (owner, _), each in ids.items() if owner == name}
        ids[name, key] = next(
            each
            for each in chain([entry.id], (f"{entry.id_prefix}{n}" for n in count(1)))
            if each not in taken
        )
    changed: Any = entry
    return replace(changed, id=ids[name, key])


def _joined(one: str, other: str) -> str:
    """The lines that both begin with stand once."""
    first, second = one.split("\n"), other.split("\n")
    shared = next(
        (at for at, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1]), None
    )
    return "\n".join((*first, *second[len(first) if shared is None else shared :]))
