"""Between a seat and My characters: sending the table what was changed at home, and taking the character back."""

from contextlib import suppress
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.exchange.own_files import SentHandout, read_character
from takumori.exchange.papers import keep_papers, papers_in_view, papers_of
from takumori.live.remote_seat import RemoteSeat
from takumori.live.waiting_copies import mark_of
from takumori.saves.codec import encode
from takumori.saves.documents import Document, seal
from takumori.saves.pictures import names_in
from takumori_ui.device.device import Device
from takumori_ui.own.groups import KeptSeat, keep_seat
from takumori_ui.own.store import HeldCharacter

_RESEND_SECONDS = 10


class Luggage(NamedTuple):
    character: Any
    """With its history."""
    papers: tuple[SentHandout, ...]


class _AtHome(NamedTuple):
    """What this phone has for one identity. Finding it reads every table's head."""

    ids: tuple[str, ...]
    copy: Any
    namesake: HeldCharacter | None


class Homecoming:
    def __init__(self, device: Device, remote: RemoteSeat) -> None:
        self._device, self._remote = device, remote
        self.parted: Document | None = None
        """The seat's character as a file, once the GM has deleted or hidden it. It still goes home."""
        self.earlier: tuple[SentHandout, ...] = ()
        """The papers of scenarios that the GM has put away during this visit."""
        self._at_home: _AtHome | None = None
        self._sent_at = 0
        self._last = remote.snapshot, remote.view

    @property
    def luggage(self) -> Luggage | None:
        remote = self._remote
        sheet = remote.view.find(remote.viewer)
        own = Luggage(replace(sheet, history=remote.history), self.folder) if sheet else self._parted()
        return own and own._replace(papers=(*self.earlier, *own.papers))

    @property
    def folder(self) -> tuple[SentHandout, ...]:
        return self._papers(self._remote.snapshot, self._remote.view)

    @property
    def pictures(self) -> set[str]:
        return names_in([self.parted, encode(self.earlier)])

    @property
    def own_copy(self) -> Any:
        """The seat's character as this phone has it, or None."""
        return self._look().copy

    @property
    def namesake(self) -> HeldCharacter | None:
        """One that may be the seat's character, where this phone has no copy of that."""
        return self._look().namesake

    @property
    def awaits_review(self) -> bool:
        """The GM has yet to look at what was changed at home."""
        waiting = self._remote.snapshot.waiting
        return bool(self._remote.live and waiting and self.own_copy and mark_of(self.own_copy) in waiting)

    def look_again(self) -> None:
        self._at_home = None

    def follow(self) -> None:
        """After every message, and now and then."""
        remote, (snapshot, view) = self._remote, self._last
        self._last, sheet = (remote.snapshot, remote.view), remote.view.find(remote.viewer)
        if remote.snapshot.scenario != snapshot.scenario:
            # Papers that the GM takes back also leave the folder, but not with a scenario.
            old, new = view.campaign, remote.view.campaign
            is_put_away = len(new.past) > len(old.past) or (old.ended and not new.ended)
            others = (each for each in self.earlier if each.scenario != remote.snapshot.scenario)
            self.earlier = (*others, *(self._papers(snapshot, view) if is_put_away and sheet else ()))
        if remote.taken_back:
            self.parted, self.earlier = None, ()
        elif sheet and self.parted:
            if (gone := self._parted()) and not gone.character.lineage.is_one_with(sheet.lineage):
                self._keep(gone)  # Its player has moved on to another.
            self.parted = None
        elif not sheet and (was := view.find(snapshot.viewer)):
            character, papers = replace(was, history=snapshot.history), self._papers(snapshot, view)
            self.parted = seal(
                "character", game=snapshot.game, character=encode(character), papers=encode(papers)
            )
        self._send_own_copy()

    def take_home(self) -> bool:
        """As things stand. False if the phone has no room."""
        remote, luggage = self._remote, self.luggage
        if luggage is None:
            return True
        if not self._keep(luggage):
            return False
        if remote.viewer and (remote.kept or remote.status != "closed"):
            snapshot, now = remote.snapshot, self._device.tables.now
            for identity in luggage.character.lineage.ids[:1]:
                seat = KeptSeat(remote.invitation, snapshot.table, identity, now, snapshot.table_id)
                keep_seat(self._device.storage, seat)
        return True

    def _keep(self, luggage: Luggage) -> bool:
        device, self._at_home = self._device, None
        try:
            device.own.come_home(self._remote.game.id, luggage.character, self._remote.view.settings)
            keep_papers(device.storage, luggage.papers, device.tables.now, are_current=True)
        except Error:
            return False
        return True

    def _parted(self) -> Luggage | None:
        with suppress(Error):
            return Luggage(read_character(self.parted)[1], papers_of(self.parted)) if self.parted else None
        return None

    def _papers(self, snapshot: Any, view: Any) -> tuple[SentHandout, ...]:
        holder, language = view.find(snapshot.viewer), self._device.preferences.language
        return tuple(papers_in_view(view, holder, language, snapshot.scenario)) if holder else ()

    def _look(self) -> _AtHome:
        own, game = self._device.own, self._remote.game.id
        if (sheet := self._remote.view.find(self._remote.viewer)) is None:
            return _AtHome((), None, None)
        if self._at_home is None or self._at_home.ids != sheet.lineage.ids:
            held = own.find_anywhere(game, sheet)
            namesake = None if held else own.namesake_of(game, sheet)
            self._at_home = _AtHome(sheet.lineage.ids, held and own.whole(held), namesake)
        return self._at_home

    def _send_own_copy(self) -> None:
        """For as long as the table has not taken all of it into account, and does not hold it for the GM."""
        remote, now = self._remote, self._device.tables.now
        if not remote.live or remote.waiting or abs(now - self._sent_at) < _RESEND_SECONDS:
            return
        if (copy := self.own_copy) and not self.awaits_review:
            # The snapshot has only the end of the table's history, so the rest is sent once in any case.
            has_played = not self._sent_at and any(
                each not in remote.snapshot.history for each in copy.history
            )
            if has_played or not remote.view.get(remote.viewer).lineage.covers(copy.lineage):
                self._sent_at = now
                with suppress(Error):
                    remote.send_copy(copy)
