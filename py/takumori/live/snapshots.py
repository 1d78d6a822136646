"""A snapshot: all that one seat is shown at one moment, as a JSON value that patches well."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from takumori.base.records import record
from takumori.base.text import checksum
from takumori.engine.events import Viewer
from takumori.engine.history import HistoryEntry
from takumori.engine.secrecy import secrecy_of
from takumori.saves.codec import encode
from takumori.saves.documents import dump, upgraded
from takumori.scenario.handouts import folder_of
from takumori.scenario.ready_made import ReadyMadeOffer
from takumori.table.log import LogEntry
from takumori.table.recall import hidden_at, history_of
from takumori.table.seat import TableSeat
from takumori.table.table import Table

RECENT_ENTRIES = 30
_LATEST_HISTORY = 3
_SEARCHED = 100
"""Of the table's entries, for a seat's recent ones. Older pages are read only on request."""


@record
class SeatSnapshot:
    table: str
    game: str
    viewer: Viewer
    """Blank while the seat waits for a character."""
    revision: int
    view: Any
    log: tuple[str, ...]
    """Keys of `entries`, newest first. A new entry then patches one place instead of shifting them all."""
    entries: Any
    brings: bool = False
    """Whether a blank seat's player may bring one."""
    moved: tuple[str, ...] = ()
    """The ids of the invitations to which those who brought one have moved."""
    history: tuple[HistoryEntry, ...] = ()
    """The end of its character's, to take home even if the table is gone by then. A farewell has the whole."""
    ready_made: ReadyMadeOffer = ReadyMadeOffer()
    """Only while its player may bring one."""
    waiting: tuple[str, ...] = ()
    """The marks of the copies that wait for the GM."""
    turned_away: tuple[str, ...] = ()
    table_id: str = ""
    scenario: str = ""
    """Tells the papers of one scenario from another's. Blank with no papers, or it would betray a GM's preparing."""


def upgraded_snapshot(raw: Any, version: int) -> Any:
    """One that a phone stored, as the present version of the format would have it."""
    match raw:
        case {"game": game, "view": view, "entries": dict(entries)}:
            new = upgraded({"game": game, "state": view, "log": list(entries.values())}, version)
            return {**raw, "view": new["state"], "entries": dict(zip(entries, new["log"], strict=True))}
    return raw


def entry_key(raw: Any) -> str:
    """By content, since a number would count the entries that the seat may not see."""
    return checksum(dump(raw))


class SnapshotBuilder:
    """Makes one seat's snapshots, and remembers how it worded each entry while the secrets stay the same."""

    def __init__(self) -> None:
        self._under: object = None
        self._worded: dict[int, tuple[LogEntry, str, Any]] = {}
        self._history: tuple[object, Any] = None, []

    def snapshot(self, table: Table, seat: TableSeat | None) -> dict[str, Any]:
        recent = list(islice(self._recent(table, seat.viewer), RECENT_ENTRIES)) if seat else []
        scenario = f"{table.id}.{table.state.era}/{table.alias}"  # An era that was never saved comes again.
        return {
            "table": table.name,
            "table_id": table.id,
            "scenario": scenario if seat and folder_of(seat.view, seat.viewer) else "",
            "game": table.game.id,
            "viewer": seat.viewer if seat else "",
            "revision": seat.revision if seat else 0,
            "view": encode(seat.view) if seat else {},
            "log": [key for key, _ in recent],
            "entries": dict(recent),
            "history": self._latest(table, seat.viewer) if seat else [],
        }

    def _latest(self, table: Table, viewer: Viewer) -> Any:
        state = table.state
        if not state.plays(viewer, viewer):
            return []
        if (under := (viewer, state.campaign.archived, hidden_at(table))) != self._history[0]:
            self._history = under, encode(history_of(table, viewer, viewer, latest=_LATEST_HISTORY))
        return self._history[1]

    def _recent(self, table: Table, viewer: Viewer) -> Iterator[tuple[str, Any]]:
        under = viewer, secrecy_of(table.state, table.game).kept
        known, self._worded, self._under = self._worded if under == self._under else {}, {}, under
        for entry in islice(table.log.newest_first(), _SEARCHED):
            if (worded := known.get(id(entry))) is None:
                raw = encode(table.entry_seen_by(entry, viewer))
                worded = entry, raw and entry_key(raw), raw
            self._worded[id(entry)] = worded
            if worded[2]:
                yield worded[1:]
