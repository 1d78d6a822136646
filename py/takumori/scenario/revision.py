"""How a revised scenario differs from the one on the table, and which ids its parts take."""

from typing import Any, NamedTuple

from takumori.base.fields import PartId
from takumori.base.records import Found, per_record, replace, rewrite, walk
from takumori.engine.book import Handout, ScenarioFile
from takumori.engine.edits import ids_in
from takumori.engine.world import W, World
from takumori.scenario.matching import match_parts
from takumori.scenario.parts import Address, Part, address_of, part_ids, parts_in


class Revision(NamedTuple):
    gone: list[Part]
    added: list[Part]


def compare(old: ScenarioFile, new: ScenarioFile) -> Revision:
    found = match_parts(old, new)
    kept = set(found.values())
    return Revision(
        [part for address, part in parts_in(old).items() if address not in kept],
        [part for address, part in parts_in(new).items() if address not in found],
    )


def is_revision(old: ScenarioFile, new: ScenarioFile) -> bool:
    """Any two scenarios share a heading or two, such as 導入, so most of the names must stay."""
    if old.name and old.name == new.name:
        return True
    before, after = ([(type(part), part.name) for part in parts_in(each).values()] for each in (old, new))
    shared = set(before) & set(after)
    gone, added = (sum(name not in shared for name in names) for names in (before, after))
    return len(before) - gone > max(gone, added)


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
    before = state.reserving((*ids_in((old.book, old.mechanics)), *part_ids(old.sheets)))
    state = before.reserving(ids_in((new.mechanics, new.book.chapters, new.sheets)))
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

    new = rewrite(new, renumbered)
    return state, new
