"""The device's pictures: gathering them for a file, and letting go of those that nothing refers to."""

from collections.abc import Callable, Collection

from takumori.base.fields import PICTURE_NAME
from takumori.base.text import Text
from takumori.saves.codec import encode
from takumori.saves.pictures import PicturesByName, names_in
from takumori.saves.storage import PAPER_KEY, VISIT_KEY
from takumori_ui.device.device import Device
from takumori_ui.platform import Platform

_GRACE = 24 * 3600
"""Seconds. A new picture may be in an import's preview, or in another tab that cannot save."""

_LEFT_OUT = Text(
    "この端末にない画像{count}枚は含まれていません。",
    "Pictures left out, as this device lacks them: {count}.",
)


def with_pictures(
    platform: Platform, content: object, export: Callable[[PicturesByName, list[Text]], object]
) -> None:
    """Call `export` with the pictures of these records, and what to say of any that are missing.

    If they name none, that is at once.
    """
    names = names_in(encode(content))

    def gathered(pictures: PicturesByName) -> None:
        missing = len(names) - len(pictures)
        export(pictures, [_LEFT_OUT(count=missing)] if missing else [])

    if names:
        platform.pictures.read(names, gathered)
    else:
        gathered({})


def release(device: Device, names: Collection[str]) -> None:
    """Remove these, except any that the folder or one of this device's tables has, or could get back by undo."""
    if not names:
        return
    papers = (device.storage.get(key) or "" for key in device.storage.names() if key.startswith(PAPER_KEY))
    spare = set(names).difference(*map(PICTURE_NAME.findall, (*device.tables.store.texts(), *papers)))
    table = device.tables.table
    if spare:  # When the storage is full, memory knows more.
        for state in (table.state, *(moment.recall() for moment in (*table.past, *table.future))):
            spare -= names_in(encode(state))
    device.platform.pictures.remove(spare)


def sweep(device: Device) -> None:
    def found(names: Collection[str]) -> bool:
        storage = device.platform.storage
        if storage.names():  # A blocked storage reads as empty, and may hold tables all the same.
            visited = PICTURE_NAME.findall(storage.get(VISIT_KEY) or "")
            release(
                device,
                set(names).difference(
                    visited, device.seating.remote.pictures if device.seating.remote else ()
                ),
            )
        return False

    device.platform.pictures.older_than(device.tables.now - _GRACE, found)
