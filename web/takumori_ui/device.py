"""What belongs to this phone rather than to a table: preferences, and text that is half typed."""

from contextlib import suppress
from typing import Any, Literal

from takumori.base.errors import Error
from takumori.base.fields import choice, flag
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.engine.events import GM
from takumori.saves.codec import decode, encode
from takumori.saves.documents import dump, parse_json
from takumori.saves.storage import PREFIX, Storage, StorageError
from takumori_ui.platform import Platform

DICE_ONLY = "dice"
"""The id of the table that has no game."""
ONCE = "once/"
"""Starts the keys of the drafts that are meant for one roll."""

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
    sound: Literal["own", "all", "off"] = choice(
        Text("効果音", "Sound"),
        {
            "own": Text("自分のロール", "My rolls"),
            "all": Text("全員のロール", "All rolls"),
            "off": Text("鳴らさない", "Off"),
        },
        hint=Text("シークレットダイスでは鳴りません。", "A secret roll is always silent."),
    )
    vibration: bool = flag(
        Text("振動させる", "Vibrate"),
        True,
        hint=Text(
            "自分のロールと、手番が来たときに。iPhoneでは振動しません。",
            "For your own rolls, and when your turn comes. An iPhone cannot.",
        ),
    )
    awake: bool = flag(Text("画面を消灯させない", "Keep the screen awake"))
    shortcuts: bool = True
    table: str = DICE_ONLY
    viewer: str = GM
    offline: Literal["unknown", "awaited", "told"] = "unknown"
    """Whether the user has seen the app get ready for offline use."""
    reminded: int = 0
    """When a backup was last made or suggested."""
    relay: str = ""
    """For the seats that it invites. Blank is the site's own."""


def read_device(platform: Platform) -> Device:
    try:
        device = decode(parse_json(platform.storage.get(_DEVICE) or "{}"), Device)
    except Error:
        device = Device()
    return replace(device, viewer=platform.tab_note or device.viewer)


def write_device(platform: Platform, device: Device) -> None:
    """Padded, so that a change of viewer still fits when the storage has filled up.

    Should it fail all the same, the tab remembers who is looking: a reload must not bring back the GM's view.
    """
    try:
        platform.storage.set(_DEVICE, dump(encode(device)).ljust(240))
        platform.tab_note = ""
    except StorageError:
        platform.tab_note = device.viewer


class Drafts:
    """Choices and typed text that are not yet part of a table. They survive a reload."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._values: dict[str, Any] = {}
        self._dirty = False
        with suppress(Error):
            if isinstance(stored := parse_json(storage.get(_DRAFTS) or "{}"), dict):
                self._values = stored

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
