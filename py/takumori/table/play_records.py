"""A past scenario's record: reading it from the archive, and adding what is handed out after its ending."""

from collections.abc import Iterable
from typing import Any

from takumori.base.records import replace
from takumori.campaign.recording import kept_handouts_of
from takumori.engine.edits import read
from takumori.engine.events import EVERYONE, PLAYERS
from takumori.engine.game import Game
from takumori.engine.history import KeptHandout, PlayRecord
from takumori.engine.world import W, World
from takumori.scenario.rules import scenario_rules
from takumori.table.archive import Archive


def read_play_record(state: World[Any], archive: Archive, key: str) -> PlayRecord:
    record = archive.read(key).tale
    if record.exact:
        return record
    from takumori.table.old_play_records import made_exact

    return made_exact(record, state)


def with_epilogue(game: Game[W], before: W, after: W, archive: Archive) -> W:
    """From the ending until the next scenario, the play record follows what is dealt, shared or taken back."""
    if not _is_epilogue(before, after):
        return after
    *earlier, scenario = after.campaign.past
    record = read_play_record(after, archive, scenario.key)
    old, new = (_holdings(kept_handouts_of(game, state, record.story)) for state in (before, after))
    if old == new:
        return after
    kept = [each for each in _holdings(record.leaves) if each in new or each not in old]
    handouts = _gathered([*kept, *(each for each in new if each not in old and each not in kept)])
    past = (*earlier, replace(scenario, tale=replace(record, leaves=handouts)))
    return replace(after, campaign=replace(after.campaign, past=past))


def _is_epilogue(before: W, after: W) -> bool:
    """Rewriting the scenario, starting it again or changing the party does not change what happened."""
    rules = scenario_rules(after.game_id)

    def setting(state: W) -> tuple[object, ...]:
        written = rules and read(state, rules.path)
        return state.campaign.past, state.book, written, [(pc.id, pc.hidden) for pc in state.pcs]

    def progress(state: W) -> object:
        return rules and read(state, rules.path[:-1])

    if not (after.campaign.ended and after.campaign.past):
        return False
    played_on = after.under_way and progress(before) != progress(after)
    return (played_on or before.deals != after.deals) and setting(before) == setting(after)


def _holdings(handouts: Iterable[KeptHandout]) -> dict[tuple[KeptHandout, str], None]:
    """Each paper with each of its readers, as an ordered set."""
    return dict.fromkeys(
        (replace(handout, readers=EVERYONE), reader)
        for handout in handouts
        for reader in ((PLAYERS,) if handout.readers is None else handout.readers)
    )


def _gathered(holdings: Iterable[tuple[KeptHandout, str]]) -> tuple[KeptHandout, ...]:
    held: dict[KeptHandout, list[str]] = {}
    for handout, reader in holdings:
        held.setdefault(handout, []).append(reader)
    return tuple(
        handout if PLAYERS in who else replace(handout, readers=tuple(who)) for handout, who in held.items()
    )
