"""What belongs to this phone rather than to a table: preferences, and text that is half typed."""

import json
from contextlib import suppress
from typing import Any, Literal

from takumori.base.errors import Error
from takumori.base.fields import choice, flag
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.events import GM
from takumori.saves.codec import decode, encode
from takumori.saves.documents import dump, parse_json
from takumori.saves.storage import PREFIX, Storage, StorageError

DICE_ONLY = "dice"
"""The id of the table that has no game."""

_DEVICE = f"{PREFIX}device"
_DRAFTS = f"{PREFIX}drafts"
_DRAFT_LIMIT = 300


@record
class Device:
    language: Literal["auto", "ja", "en"] = choice(
        Text("言語 / Language", "Language / 言語"),
        {"auto": Text("自動", "Auto"), "ja": Text("日本語", "日本語"), "en": Text("English", "English")},
    )
    theme: Literal["auto", "dark", "light"] = choice(
        Text("テーマ", "Theme"),
        {"auto": Text("自動", "Auto"), "dark": Text("ダーク", "Dark"), "light": Text("ライト", "Light")},
    )
    real_dice: bool = flag(
        Text("実物のダイスを振る", "Roll real dice"),
        hint=Text("振るたびに、出目の入力を求めます。", "Every roll asks for the faces that you rolled."),
    )
    awake: bool = flag(Text("画面を消灯させない", "Keep the screen awake"))
    table: str = DICE_ONLY
    viewer: str = GM
    reminded: int = 0
    """When a backup was last made or suggested."""


def read_device(storage: Storage) -> Device:
    try:
        return decode(parse_json(storage.get(_DEVICE) or "{}"), Device)
    except Error:
        return Device()


def write_device(storage: Storage, device: Device) -> None:
    """Padded, so that a change of viewer still fits when the storage has filled up."""
    with suppress(StorageError):
        storage.set(_DEVICE, dump(encode(device)).ljust(200))


class Drafts:
    """Choices and typed text that are not yet part of a table. They survive a reload."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._values: dict[str, Any] = {}
        self._dirty = False
        with suppress(ValueError, TypeError):
            self._values.update(json.loads(storage.get(_DRAFTS) or "{}"))

    def get(self, key: str) -> Any:
        return self._values.get(key)

    def set(self, key: str, value: object) -> None:
        """Any JSON value; None forgets it."""
        self._dirty |= self._values.pop(key, None) != value
        if value is not None:
            self._values[key] = value

    def forget(self, prefix: str) -> None:
        for key in [key for key in self._values if key.startswith(prefix)]:
            self.set(key, None)

    def flush(self) -> None:
        if self._dirty:
            self._dirty = False
            self._values = dict(list(self._values.items())[-_DRAFT_LIMIT:])
            with suppress(StorageError):
                self._storage.set(_DRAFTS, dump(self._values))
