"""The bulk of a table's past: records that are written once, beside the state, and read when asked for."""

from collections.abc import Iterable, Mapping
from dataclasses import field
from typing import Any, Protocol

from takumori.base.records import record, replace
from takumori.engine.history import BroughtHistory, HistoryEntry, PlayRecord
from takumori.engine.world import World


@record
class ArchiveEntry:
    """A past scenario's play record, or the history that a character came with."""

    tale: PlayRecord = PlayRecord()
    history: tuple[HistoryEntry, ...] = ()


class ArchiveStore(Protocol):
    def held(self) -> list[str]: ...

    def read(self, key: str) -> ArchiveEntry: ...

    def fetched(self) -> "ArchiveStore":
        """The same, whatever becomes of the storage from now on."""


@record
class Archive:
    """The state names its entries by key, and no key is used twice, so an undo has nothing to do here."""

    unstored: Mapping[str, ArchiveEntry] = field(default_factory=dict)
    stored: ArchiveStore | None = None

    def read(self, key: str) -> ArchiveEntry:
        return self.unstored.get(key) or (self.stored.read(key) if self.stored else ArchiveEntry())

    def fetched(self) -> "Archive":
        return replace(self, stored=self.stored and self.stored.fetched())

    def free(self, key: str) -> str:
        """A backup that holds only a part of its log numbers its actions from an earlier point."""
        taken = key in self.unstored or (self.stored is not None and key in self.stored.held())
        return self.free(f"{key}+") if taken else key


def merged(*histories: Iterable[HistoryEntry]) -> tuple[HistoryEntry, ...]:
    """Oldest first, and each scenario once, however often a character has gone to and fro."""
    found = {(entry.time, entry.name): entry for history in histories for entry in history}
    return tuple(sorted(found.values(), key=lambda entry: entry.time))


def moved_to_archive(state: World[Any], archive: Archive, number: int, time: int) -> tuple[Any, Archive]:
    """Move what the action of this `number` left in the state, a play record or histories, to the archive."""
    campaign, new = state.campaign, {}
    if campaign.past and (play_record := campaign.past[-1].tale):
        new[key := archive.free(f"t{number}")] = ArchiveEntry(play_record)
        last = campaign.past[-1]
        scenario = replace(last, key=key, time=last.time if last.key else time, tale=None)
        campaign = replace(campaign, past=(*campaign.past[:-1], scenario))
    for character in state.characters:
        if character.history:
            brought = {each.who: each.key for each in campaign.brought}
            old = archive.read(brought[character.id]).history if character.id in brought else ()
            brought[character.id] = key = archive.free(f"h{number}-{len(new)}")
            new[key] = ArchiveEntry(history=merged(old, character.history))
            campaign = replace(campaign, brought=tuple(BroughtHistory(*each) for each in brought.items()))
            state = state.put(replace(character, history=()))
    if not new:
        return state, archive
    return replace(state, campaign=campaign), replace(archive, unstored={**archive.unstored, **new})
