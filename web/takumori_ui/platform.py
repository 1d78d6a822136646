"""What the app needs from the device. The browser implements it, and tests stand in for it."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from takumori.saves.storage import Storage


class Status(NamedTuple):
    """How the installation stands."""

    offline_ready: bool = False
    update_ready: bool = False
    installed: bool = False
    """Running from the home screen."""
    persistent: bool = False
    """The browser has promised not to evict the storage."""
    can_share: bool = False
    can_keep_awake: bool = False


class Frame(NamedTuple):
    """One rendering of the whole page."""

    html: str
    title: str
    language: str
    theme: str
    """`auto`, `dark` or `light`."""
    game: str
    route: str
    """The address's fragment, such as `#/roll`."""
    announcement: str
    """What a screen reader should say now, if anything."""


class Platform(Protocol):
    storage: Storage
    language: str
    """The browser's preferred language, such as `ja-JP`."""
    address: str
    """The page's URL without its fragment."""

    def status(self) -> Status: ...

    def now(self) -> float:
        """Seconds since the epoch."""

    def utc_offset(self) -> int:
        """The local time zone, in seconds east of UTC."""

    def later(self, work: Callable[[], None]) -> None:
        """Run `work` in a task of its own, after the page has painted, and then render again."""

    def download(self, name: str, data: bytes, media_type: str) -> None: ...

    def share(self, name: str, data: bytes, media_type: str) -> None:
        """Offer a file on the system's share sheet, or download it where there is none."""

    def share_link(self, title: str, url: str) -> None: ...

    def copy(self, text: str) -> None: ...

    def print(self) -> None:
        """Open the print dialog once the next frame is on the screen."""

    def keep_awake(self, wanted: bool) -> None: ...

    def ask_to_persist(self) -> None: ...

    def apply_update(self) -> None:
        """Switch to the version that is waiting, and reload."""
