"""A table gives each PC an identity, and stamps whatever an action or an undo changes on its sheet."""

from takumori.base.records import replace
from takumori.copies.paths import changed_paths
from takumori.engine.character import Character
from takumori.engine.lineage import Lineage, Stamp, latest_seen
from takumori.engine.world import W

STAMP_LIMIT = 400
"""The oldest give way. A field that has lost its stamp costs a question at worst."""


def identified(state: W, table: str) -> W:
    """An identity names the place of birth, so it is the same whether or not this has been saved yet."""
    taken: set[str] = set()
    for pc in state.pcs if table else ():
        if not pc.lineage.ids or not taken.isdisjoint(pc.lineage.ids):
            state = state.put(replace(pc, lineage=Lineage((f"{table}.{pc.id}",))))
        taken.update(pc.lineage.ids)
    return state


def stamped(before: W, after: W, table: str, time: int, alias: str = "") -> W:
    """A table that has an `alias` signs with that."""
    if after.characters is before.characters:
        return after
    olds = {each.id: each for each in before.characters if each.lineage.ids}
    for sheet in after.characters:
        old = olds.get(sheet.id)
        if old and old is not sheet:
            lineage = _lineage(old, sheet, (table, alias or table), time)
            after = after if lineage is sheet.lineage else after.put(replace(sheet, lineage=lineage))
    return identified(after, alias or table)


def signed_again(before: W, after: W, table: str, alias: str) -> W:
    """As if `stamped` had been given the alias."""
    for pc in after.pcs:
        old = before.find(pc.id)
        after = after.put(
            replace(pc, lineage=_signed_again(old.lineage if old else Lineage(), pc, table, alias))
        )
    return after


def _signed_again(old: Lineage, pc: Character, table: str, alias: str) -> Lineage:
    new = pc.lineage
    if not old.ids:
        return Lineage((f"{alias}.{pc.id}",)) if new == Lineage((f"{table}.{pc.id}",)) else new

    def signed(stamp: Stamp) -> Stamp:
        return replace(stamp, by=alias) if stamp.by == table and not old.has_seen(stamp) else stamp

    seen = (*map(signed, new.seen), *(each for each in old.seen if each.by == table))
    return replace(new, stamps=tuple(map(signed, new.stamps)), seen=latest_seen(seen))


def _lineage(before: Character, after: Character, names: tuple[str, str], time: int) -> Lineage:
    """`after` has the lineage that it inherited, one that a meeting made, or an earlier one that an undo recalled."""
    old, new = before.lineage, after.lineage if after.lineage.ids else before.lineage
    changed = list(changed_paths(before, after))
    if new is old and not changed:
        return old
    at = max(time, 1 + max((each.at for each in (*old.seen, *new.seen, *new.stamps)), default=0))
    olds, stamps = ({each.path: each for each in lineage.stamps} for lineage in (old, new))
    # This table's own changes may have been seen elsewhere, so an undo is one more change and erases none.
    for path, own in olds.items():
        if own.by in names and (path not in stamps or (stamps[path].by and stamps[path].at < own.at)):
            stamps[path] = own
    for path in changed:
        was, now = (each.get(path) or each.get(path.rpartition("/")[0]) for each in (olds, stamps))
        has_arrived = now is not None and not old.has_seen(now)
        has_left = was is not None and was.by not in names and not new.has_seen(was)
        if now == was or not (has_arrived or has_left):
            if path.count("/") == 1:  # An entry has come or gone whole.
                stamps = {key: each for key, each in stamps.items() if not key.startswith(f"{path}/")}
            stamps[path] = Stamp(path, over=stamps[path].over if path in stamps else 0)
    seen = [*new.seen, *(each for each in old.seen if each.by in names)]
    for path in [path for path, each in stamps.items() if not each.by]:
        stamps[path] = replace(stamps[path], by=names[-1], at=at)
        seen.append(Stamp(by=names[-1], at=at))
    kept = list(stamps.values())
    if len(kept) > STAMP_LIMIT:
        kept = sorted(kept, key=lambda each: each.at)[-STAMP_LIMIT:]
    return replace(new, stamps=tuple(kept), seen=latest_seen(seen))
