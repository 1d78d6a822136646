"""The preferences, which belong to this phone rather than to a table."""

from typing import Any, Literal

from takumori.base.errors import Error
from takumori.base.fields import choice, flag
from takumori.base.records import record, replace
from takumori.base.text import Language, Text
from takumori.engine.events import GM
from takumori.saves.codec import decode, encode
from takumori.saves.documents import dump, parse_json
from takumori.saves.storage import PREFIX, Storage, StorageError
from takumori_ui.platform import Platform

DICE_ONLY = "dice"
"""The id of the table that has no game."""

_KEY = f"{PREFIX}device"


@record
class Preferences:
    language: Literal["auto", "ja", "en"] = choice(
        Text("言語 / Language", "Language / 言語"),
        {
            "auto": Text("端末に合わせる", "As the device"),
            "ja": Text("日本語", "日本語"),
            "en": Text("English", "English"),
        },
    )
    theme: Literal["auto", "dark", "light"] = choice(
        Text("テーマ", "Theme"),
        {
            "auto": Text("端末に合わせる", "As the device"),
            "dark": Text("ダーク", "Dark"),
            "light": Text("ライト", "Light"),
        },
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


class PreferenceStore:
    """A tab writes only what it has changed, over whatever is stored by then."""

    def __init__(self, platform: Platform, storage: Storage) -> None:
        self._platform, self._storage = platform, storage
        self._unwritten: dict[str, Any] = {}
        self.current = self.reread()

    @property
    def language(self) -> Language:
        if self.current.language != "auto":
            return self.current.language
        return "ja" if self._platform.language.lower().startswith("ja") else "en"

    def reread(self) -> Preferences:
        """With what other tabs have changed."""
        try:
            stored = decode(parse_json(self._storage.get(_KEY) or "{}"), Preferences)
        except Error:
            stored = Preferences()
        return replace(stored, **{"viewer": self._platform.tab_note or stored.viewer, **self._unwritten})

    def change(self, **changes: Any) -> None:
        """The text is padded, so that a change of viewer fits in a full storage.

        Should it fail all the same, the tab remembers who is looking: a reload must not bring back the GM's view.
        """
        if self._platform.is_room():  # The preferences are those of the GM's window.
            return
        self.current = replace(self.current, **changes)
        self._unwritten |= changes
        merged = self.reread()
        try:
            self._storage.set(_KEY, dump(encode(merged)).ljust(240))
        except StorageError:
            self._platform.tab_note = merged.viewer
        else:
            self._platform.tab_note, self._unwritten = "", {}
