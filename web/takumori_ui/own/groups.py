"""The seats that this phone has left and can go back to. They hold keys, and so are in no backup."""

from contextlib import suppress

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.engine.character import Character
from takumori.live.invitations import Invitation
from takumori.saves.codec import decode, encode
from takumori.saves.documents import dump, parse_json
from takumori.saves.storage import GROUP_KEY, Storage, StorageError


@record
class KeptSeat:
    invitation: Invitation
    table: str
    """Its name."""
    character: str
    """The identity."""
    left_at: int
    table_id: str = ""


def kept_seats(storage: Storage) -> list[KeptSeat]:
    """The one left last is first."""
    seats = []
    for key in storage.names():
        if key.startswith(GROUP_KEY):
            with suppress(Error):
                seats.append(decode(parse_json(storage.get(key) or ""), KeptSeat))
    return sorted(seats, key=lambda each: -each.left_at)


def keep_seat(storage: Storage, seat: KeptSeat) -> None:
    """It takes the place of that character's earlier invitation to the same table."""
    for old in kept_seats(storage):
        if (old.table_id, old.character) == (
            seat.table_id,
            seat.character,
        ) and old.invitation != seat.invitation:
            forget_seat(storage, old.invitation)
    with suppress(StorageError):
        storage.set(GROUP_KEY + seat.invitation.id, dump(encode(seat)))


def forget_seat(storage: Storage, invitation: Invitation) -> None:
    storage.remove(GROUP_KEY + invitation.id)


def seats_of(storage: Storage, character: Character) -> list[KeptSeat]:
    return [each for each in kept_seats(storage) if each.character in character.lineage.ids]
