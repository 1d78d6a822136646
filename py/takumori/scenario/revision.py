"""How a revised scenario differs from the one on the table, and which ids its parts take."""

from functools import lru_cache
from typing import Any, NamedTuple

from takumori.base.fields import PartId
from takumori.base.records import Found, per_record, replace, rewrite, walk
from takumori.engine.book import Chapter, Handout, ScenarioFile
from takumori.engine.edits import ids_in
from takumori.engine.world import W, World
from takumori.scenario.matching import match_parts, share
from takumori.scenario.parts import Address, Part, address_of, parts_in, with_chapters

_SOME, _MOST = 0.25, 0.5
_PHRASE = 5
"""Characters. Shorter pieces are common to all that one author writes."""


class Revision(NamedTuple):
    gone: list[Part]
    added: list[Part]


@lru_cache(maxsize=1)
def compare(old: ScenarioFile, new: ScenarioFile) -> Revision:
    found = match_parts(old, new)
    kept = set(found.values())
    return Revision(
        [part for address, part in parts_in(old).items() if address not in kept],
        [part for address, part in parts_in(new).items() if address not in found],
    )


@per_record
def _prose(file: ScenarioFile) -> str:
    """Without the names, since any two scenarios share headings such as 導入 and HO1."""
    if any(each.depth for each in file.book.chapters):
        return "\n".join(each.text for each in file.book.chapters if each.text)
    found = walk((file.book, file.mechanics))
    return "\n".join(each.value for each in found if each.spec and each.spec.kind == "paragraph")


@lru_cache(maxsize=1)
def may_revise(old: ScenarioFile, text: str) -> bool:
    """What can be told of `is_revision` before the text is read."""
    return share(_prose(old), text, _PHRASE) > _SOME


@lru_cache(maxsize=1)
def is_revision(old: ScenarioFile, new: ScenarioFile) -> bool:
    """Most of the words must stay. Under the same title one text may be much longer, but a title proves nothing."""
    had, has = _prose(old), _prose(new)
    if not had or not has:
        return False
    less, more = sorted((share(had, has, _PHRASE), share(has, had, _PHRASE)))
    return more > _MOST and less > (_SOME if old.name == new.name else _MOST)


@per_record
def _all_ids(state: World[Any]) -> str:
    """With those that only progress or a deleted secret's topic still holds."""
    return "\n".join(each.value for each in walk(state) if type(each.value) is str and not each.spec)


def _is_unused(state: World[Any], part: PartId) -> bool:
    """Whether a new part may keep the id that its file gave it, by which the next revision can know it."""
    if part.kind == Handout.id_prefix:
        return False  # The table numbers these itself.
    if state.reserving([part.id]).serials != state.serials:
        return True
    return not part.id.removeprefix(part.kind).isdigit() and part.id not in _all_ids(state)


def with_old_ids(state: W, old: ScenarioFile, new: ScenarioFile) -> tuple[W, ScenarioFile]:
    """`new`, with the old id on each part that is still there, and on the rest one that the table never had."""
    had, has = with_chapters(old, ()), with_chapters(new, ())
    before = state.reserving(
        (*ids_in((had.book, had.mechanics)), *(each.id for each in (*old.book.chapters, *old.sheets)))
    )
    state = before.reserving((*ids_in((new.mechanics, new.sheets)), *(each.id for each in new.book.chapters)))
    found, ids = match_parts(old, new), dict[Address, str]()
    for address in parts_in(new):
        kind, own = found.get(address, address)[-1]
        if address not in found and not _is_unused(before, PartId(kind, own)):
            state, own = state.new_id(kind)
        ids[address] = own
    anywhere = {address[-1]: own for address, own in reversed(ids.items())}
    given = {PartId(address[-1].kind, own) for address, own in ids.items()}

    def renumbered(each: Found) -> object:
        nonlocal state
        if isinstance(each.value, Part):
            return replace(each.value, id=ids[address_of(each)])
        if not (target := each.target):
            return each.value
        if target not in anywhere and target in given:
            state, anywhere[target] = state.new_id(target.kind)  # A link to nothing stays one.
        nearest = ids.get((*address_of(each)[:1], target)) or anywhere.get(target, target.id)
        return each.value.removesuffix(target.id) + nearest

    def settled(chapter: Chapter) -> Chapter:
        own = ids[PartId(chapter.id_prefix, chapter.id),]
        return rewrite(chapter, renumbered) if chapter.parts or own != chapter.id else chapter

    new = with_chapters(rewrite(has, renumbered), tuple(map(settled, new.book.chapters)))
    return state, new
