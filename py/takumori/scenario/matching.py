"""Which part of a revised scenario is which part of the old one.

Progress, and so who reads a secret, goes with the answer. When in doubt, a part is new.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Protocol

from takumori.base.fields import PartId
from takumori.base.records import Found, per_record, records_in, walk
from takumori.engine.book import ScenarioFile
from takumori.engine.character import Character
from takumori.scenario.parts import Address, Part, parts_in

_ALIKE = 0.5
"""The share of its longest text that a part must still have, where its name does not tell which it is."""
_NEIGHBOURS = 3
"""How many old parts count as being in the place of one that has no id."""
_NAMESAKES = 10
"""How far a part may have moved among those of its name. Comparing all with all would take too long."""
_CAPTION = 64
"""A shorter text says less of a part than its picture does."""


class OldPart(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


class NewPart(NamedTuple):
    """What is known of a revised part, even before a text has been read into records."""

    name: str
    text: str = ""
    """All that it says."""
    has_paragraphs: bool = False
    id: str = ""
    """Blank in a text."""
    picture: str | None = None
    """None in a text, which leaves a picture as it was."""


def _is_telling(found: Found) -> bool:
    """A paragraph, or one of the part's own lines that is more than a formula. Parts within it speak for themselves."""
    text, spec, within = found.value, found.spec, found.owners[1:]
    if not spec or any(isinstance(each, Part) for each in within):
        return False
    if within and isinstance(found.owners[0], Character):
        return False  # Its skills and weapons are rules, which a text may give in other words.
    if spec.kind == "line":
        return not within and found.field != "name" and (len(text) > 8 or not text.isascii())
    return spec.kind == "paragraph"


@per_record
def _texts(part: object) -> tuple[list[str], bool]:
    """Its texts, its own longest first, and whether there is a paragraph among them."""
    found = sorted(filter(_is_telling, walk(part)), key=lambda each: (len(each.owners), -len(each.value)))
    return [each.value for each in found], any(each.spec and each.spec.kind == "paragraph" for each in found)


def _described(olds: Sequence[Part], news: Sequence[Part]) -> Iterator[NewPart]:
    """Gathering texts is slow, and needless where a name tells."""
    had, has = (Counter(_plain(part.name) for part in each) for each in (olds, news))
    for part in news:
        if had[_plain(part.name)] == has[_plain(part.name)] == 1:
            yield NewPart(part.name, id=part.id)
        else:
            text = "\n".join(each.value for each in walk(part) if type(each.value) is str and each.spec)
            yield NewPart(part.name, text, _texts(part)[1], part.id, getattr(part, "picture", ""))


@lru_cache(maxsize=128)
def _pieces(text: str, words: bool) -> frozenset[object]:
    return frozenset(text.split() if words else pairwise(text))


def _share(old: str, new: str) -> float:
    """How much of a text remains in another."""
    # Words serve where there are spaces, since any two English texts share most pairs of letters.
    had, has = (_pieces(text, old.isascii()) for text in (old, new))
    return len(had & has) / len(had) if had else old in new


def _is_like_without_text(old: OldPart, new: NewPart, same_picture: bool) -> bool:
    """Any text may be a new secret, except on a sheet, which is never dealt, or around the same parts."""
    if isinstance(old, Character) or (same_picture and not new.has_paragraphs):
        return True
    names = "\n".join(each.name for each in records_in(old)[1:] if isinstance(each, Part))
    return bool(names) and _share(names, new.text) >= _ALIKE


def _likeness(old: OldPart, new: NewPart) -> float:
    """0 unless they are alike, and otherwise higher the more of each old text remains."""
    (texts, _), picture = _texts(old), getattr(old, "picture", "")
    same_picture = new.picture in (None, picture)
    if not texts:
        return _is_like_without_text(old, new, same_picture)
    if _share(texts[0], new.text) < _ALIKE or (picture and not same_picture and len(texts[0]) < _CAPTION):
        return 0
    return sum(_share(text, new.text) for text in texts) / len(texts)


def _plain(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).split())


def _by_name(
    olds: Sequence[OldPart], news: Sequence[NewPart], spelling: Callable[[str], str]
) -> Iterator[tuple[int, int]]:
    """Where several have one name, the most alike pair off first, and the rest if none was added or deleted."""
    namesakes = defaultdict[str, tuple[list[int], list[int]]](lambda: ([], []))
    for at, new in enumerate(news):
        namesakes[spelling(new.name)][0].append(at)
    for was, old in enumerate(olds):
        namesakes[spelling(old.name)][1].append(was)
    for after, before in namesakes.values():
        ranked = sorted(
            (-_likeness(olds[was], news[at]), news[at].id != olds[was].id, abs(i - j), at, was)
            for i, at in enumerate(after if len(after) + len(before) > 2 else ())
            for j, was in enumerate(before)
            if abs(i - j) <= _NAMESAKES or news[at].id == olds[was].id
        )
        for likeness, *_, at, was in ranked:
            if at in after and was in before and (likeness or len(after) == len(before)):
                after.remove(at)
                before.remove(was)
                yield at, was
        if len(after) == len(before) == 1:
            yield after[0], before[0]


def match(
    olds: Sequence[OldPart], news: Sequence[NewPart], spelling: Callable[[str], str] = _plain
) -> dict[int, int]:
    """The position among `olds` of each of `news` that is not new.

    A part is the one whose name has the same `spelling`. A renamed one must be like the old one, and also have its
    id or, in a text, stand in its place. Neither proves anything alone, or a new clue would start as already found.
    """
    found = dict(_by_name(olds, news, spelling))
    free = set(range(len(olds))).difference(found.values())
    by_id, place = {old.id: was for was, old in enumerate(olds)}, 0
    for at, new in enumerate(news):
        if at not in found:
            near = [by_id.get(new.id, -1)] if new.id else range(place, place + _NEIGHBOURS)
            alike = {was: likeness for was in near if was in free and (likeness := _likeness(olds[was], new))}
            if not alike:
                continue
            found[at] = max(alike, key=alike.__getitem__)
            free.remove(found[at])
        place = found[at] + 1
    return found


def _lists(file: ScenarioFile) -> dict[tuple[Address, str], list[Part]]:
    """The parts, by the part that holds them and their kind."""
    lists = defaultdict(list)
    for address, part in parts_in(file).items():
        lists[address[:-1], address[-1].kind].append(part)
    return lists


def match_parts(old: ScenarioFile, new: ScenarioFile) -> dict[Address, Address]:
    """Where each part of `new` was in `old`. What stands within a new part is new too."""
    old_lists, found = _lists(old), dict[Address, Address]()
    for (owner, kind), news in _lists(new).items():
        if not owner or owner in found:
            old_owner = found.get(owner, ())
            olds = old_lists.get((old_owner, kind), [])
            for at, was in match(olds, [*_described(olds, news)]).items():
                found[*owner, PartId(kind, news[at].id)] = (*old_owner, PartId(kind, olds[was].id))
    return found
