"""Which part of a revised scenario is which part of the old one.

Progress, and so who reads a secret, goes with the answer. It rests on words alone, since a text numbers its parts
afresh, and when in doubt a part is new.
"""

import unicodedata
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from operator import attrgetter
from typing import Any

from takumori.base.fields import PartId
from takumori.base.records import per_record, records_in, replace, walk
from takumori.engine.book import NEVER_SHOWN, Chapter, ScenarioFile
from takumori.engine.character import Character
from takumori.scenario.parts import Address, Part, parts_in

_ALIKE = 0.5
"""The share of one text that must remain in a part that alone bears its name."""
_CORRECTED = 0.75
"""The share of every text that must remain, and how much of it must be old, where the name does not tell."""
_NEIGHBOURS = 8
"""How far a part may have moved among those that changed. Comparing all with all would take too long."""
_SAMPLES = 100


def share(old: str, new: str, shortest: int = 2) -> float:
    """How much of a text remains in another, by evenly spaced pieces that are too long to recur by chance."""
    size = max(shortest, min(len(old) // 20, 8)) * (3 if old.isascii() else 1)
    if old in new or len(old) <= size:
        return old in new
    starts = range(0, len(old) - size + 1, len(old) // _SAMPLES + 1)
    return sum(old[at : at + size] in new for at in starts) / len(starts)


def _plain(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).split())


@per_record
def _sides(part: Part, lines: bool) -> Mapping[object, str]:
    """Its paragraphs that a player may come to read, by field, and perhaps its `lines` but for the name and formulas."""
    sides = defaultdict[object, str](str)
    for found in () if isinstance(part, Character) else walk(part):
        spec, path = found.spec, found.path
        if not spec or spec.hint == NEVER_SHOWN or any(isinstance(each, Part) for each in found.owners[1:]):
            continue
        if spec.kind == "paragraph" or (
            lines and spec.kind == "line" and len(path) < 3 and path != ("name",)
        ):
            sides[path[0], found.field] += found.value
    return sides


def _contents(part: Part) -> str:
    return "\n".join(each.name for each in records_in(part)[1:] if isinstance(each, Part))


def _same_picture(old: Part, new: Part) -> bool:
    """A text has no pictures, and leaves them as they were."""
    return getattr(new, "picture", "") in ("", getattr(old, "picture", ""))


def _corrected(old: Part, new: Part) -> float:
    """0 unless it is the same part whatever its name, and otherwise higher the less has changed."""
    if isinstance(old, Character):  # It is never dealt, and its figures are all that it says.
        same = [
            value == getattr(new, name) for name, value in vars(old).items() if name not in ("id", "name")
        ]
        return sum(same) / len(same) if all(same) or old.name == new.name else 0
    if (contents := _contents(old)) and (kept := share(contents, _contents(new))) >= _ALIKE:
        return kept
    had, has = _sides(old, True), _sides(new, True)
    if had.keys() != has.keys() or not _same_picture(old, new):
        return 0
    if not _sides(old, False) and old.name != new.name:
        return bool(getattr(old, "picture", ""))  # A line or two, such as a category, is too little to go by.
    least = min((min(share(had[at], has[at]), share(has[at], had[at])) for at in had), default=1)
    return least if least >= _CORRECTED else 0


def _rewritten(old: Part, new: Part) -> bool:
    """Whether a part that alone bears its name is still the same: it is, unless it says something else entirely."""
    had, has = ([*(_sides(part, False) or _sides(part, True)).values()] for part in (old, new))
    if isinstance(old, Character) or _contents(old):
        return True
    if not had or not has:
        return _same_picture(old, new) or not getattr(old, "picture", "")
    return any(share(side, "\n".join(b)) >= _ALIKE for a, b in ((had, has), (has, had)) for side in a)


class _Pairs:
    """Pairs off two lists, on the best evidence first. Both are known by position."""

    def __init__(self, olds: Sequence[Any], news: Sequence[Any]) -> None:
        self.olds, self.news, self.found = dict(enumerate(olds)), dict(enumerate(news)), dict[int, int]()

    def _pair(self, at: int, was: int) -> None:
        self.found[at] = was
        del self.news[at], self.olds[was]

    def by_key(
        self,
        old_key: Callable[[int, Any], Hashable],
        new_key: Callable[[int, Any], Hashable] | None = None,
        if_only: Callable[[Any, Any], object] = lambda old, new: True,
    ) -> None:
        """Those with equal keys, in their order. A blank key matches nothing."""
        waiting = defaultdict[Hashable, deque[int]](deque)
        for was, old in self.olds.items() if self.news else ():
            waiting[old_key(was, old)].append(was)
        for at, new in [*self.news.items()] if waiting else ():
            key = (new_key or old_key)(at, new)
            if key and (queue := waiting.get(key)) and if_only(self.olds[queue[0]], new):
                self._pair(at, queue.popleft())

    def by_likeness(self, likeness: Callable[[Any, Any], float]) -> None:
        olds = [*self.olds]
        ranked = sorted(
            (-alike, self.olds[was].name != new.name, abs(i - j), at, was)
            for i, (at, new) in enumerate(self.news.items())
            for j in range(max(i - _NEIGHBOURS, 0), min(i + _NEIGHBOURS + 1, len(olds)))
            if (alike := likeness(self.olds[was := olds[j]], new))
        )
        for *_, at, was in ranked:
            if at in self.news and was in self.olds:
                self._pair(at, was)


def _match(olds: Sequence[Part], news: Sequence[Part]) -> dict[int, int]:
    pairs = _Pairs(olds, news)
    had, has = (Counter(_plain(part.name) for part in each) for each in (olds, news))

    def own_name(_: int, part: Part) -> Hashable:
        name = _plain(part.name)
        return had[name] == has[name] == 1 and (name,)

    def words(_: int, part: Part) -> Hashable:
        return tuple(_sides(part, True).items())

    pairs.by_key(lambda _, part: part)  # An id only decides between twins.
    pairs.by_key(lambda _, part: replace(part, id=""))
    pairs.by_key(lambda at, part: words(at, part) and (part.name, words(at, part)), if_only=_same_picture)
    pairs.by_key(words, if_only=_corrected)
    pairs.by_key(own_name, if_only=_corrected)
    pairs.by_likeness(_corrected)
    pairs.by_key(own_name, if_only=_rewritten)
    return pairs.found


def _parents(chapters: Sequence[Chapter]) -> list[int]:
    """The position of the heading that each stands under, or -1."""
    parents: list[int] = []
    for at, chapter in enumerate(chapters):
        above = at - 1
        while above >= 0 and chapters[above].depth >= chapter.depth:
            above = parents[above]
        parents.append(above)
    return parents


def _match_chapters(olds: Sequence[Chapter], news: Sequence[Chapter]) -> dict[int, int]:
    """Players never read one, so doubt costs only the GM's place. Namesakes are told apart by what they stand under."""
    pairs, old_parents, new_parents = _Pairs(olds, news), _parents(olds), _parents(news)

    def anywhere(key: Callable[[Chapter], Hashable]) -> None:
        had, has = (Counter(map(key, chapters)) for chapters in (olds, news))
        pairs.by_key(lambda _, each: had[key(each)] == has[key(each)] == 1 and key(each))

    def in_place(key: Callable[[Chapter], Hashable]) -> None:
        pairs.by_key(
            lambda was, old: (old_parents[was], key(old)),
            lambda at, new: (-1 if new_parents[at] < 0 else pairs.found.get(new_parents[at]), key(new)),
        )

    def retitled(old: Chapter, new: Chapter) -> float:
        alike = share(old.text, new.text) if old.text else old.depth == new.depth and not new.text
        return alike if alike >= _ALIKE and old.name != new.name else 0

    name, text, both = attrgetter("name"), attrgetter("text"), attrgetter("name", "text")
    for pair_off, key in (
        (anywhere, name),
        (in_place, both),
        (anywhere, text),
        (in_place, both),
        (in_place, name),
    ):
        pair_off(key)
    pairs.by_likeness(retitled)
    in_place(name)
    return pairs.found


def _lists(file: ScenarioFile) -> dict[tuple[Address, str], list[Any]]:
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
            match = _match_chapters if kind == Chapter.id_prefix else _match
            for at, was in match(olds, news).items():
                found[*owner, PartId(kind, news[at].id)] = (*old_owner, PartId(kind, olds[was].id))
    return found
