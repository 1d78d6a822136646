"""What the app needs from the device. The browser implements it, and tests stand in for it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, TypeAlias

from takumori.base.text import Text
from takumori.live.relay import Relay
from takumori.saves.pictures import Pictures
from takumori.saves.storage import Storage

if TYPE_CHECKING:
    from takumori.exchange.documents import Fault, Kind

ShareOutcome: TypeAlias = Literal["shared", "cancelled", "refused"]
"""How the share sheet ended. `refused` is the browser's doing: the sheet never opened."""

NOT_DOWNLOADED = Text(
    "アプリの一部が、まだ届いていません。通信できる場所で、もう一度試してください。",
    "A part of the app has not been downloaded yet. Try again with a connection.",
)


class File(NamedTuple):
    name: str
    data: bytes
    media_type: str


class Conversion(NamedTuple):
    """How far a file has been turned into text. The last has the `text` or a `fault`."""

    done: int = 0
    total: int = 0
    """In pages, if the file has any."""
    text: str | None = None
    blank: Sequence[int] = ()
    """The pages that had no text."""
    fault: "Fault | Literal['unavailable'] | None" = None


class DeviceStatus(NamedTuple):
    """How the device and the installation stand."""

    offline_ready: bool = False
    can_go_offline: bool = True
    secure: bool = True
    """Not on plain HTTP, where the address is a laptop's for one evening, and what is stored goes with it."""
    update_ready: bool = False
    installed: bool = False
    """Running from the home screen."""
    apart_from_app: bool = False
    """A tab on iOS, where links open, and whose storage the home-screen app cannot see."""
    persistent: bool = False
    """The browser has promised not to evict the storage."""
    relay_connected: bool = False
    can_share: bool = False
    can_download: bool = True
    """An iPhone's home-screen app is reported to save nothing that way (WebKit bugs 236943 and 275288)."""
    can_keep_awake: bool = False
    """Not over plain HTTP, nor in the home-screen app of iOS before 18.4."""
    awake_refused: bool = False
    """The last request to keep the screen awake was turned down."""
    pictures_unsaved: bool = False
    wide: bool = False
    """A tablet or a laptop, with room beside the page."""
    keyboard: bool = False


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
    live: bool = False
    """Connected to a live table, as its host or at a seat."""
    cue: str = ""
    """How to stage the result that this frame brings, if it brings one."""


class Platform(Protocol):
    storage: Storage
    pictures: Pictures
    language: str
    """The browser's preferred language, such as `ja-JP`."""
    release: tuple[int, ...]
    """The app's version. A table and its seats must have the same."""
    relay: Relay
    tab_note: str
    """A few words that outlast a reload of this tab, even where the storage refuses them."""

    @property
    def address(self) -> str:
        """Where other phones find the page, with no query or fragment."""

    @property
    def site_relay(self) -> str:
        """The broker that whoever built the site chose, if any. A host of `*` is the site's own."""

    def is_room(self) -> bool:
        """Whether this window is the screen for the room."""

    def become_room(self) -> None:
        """Make it so, until it is closed."""

    def status(self) -> DeviceStatus: ...

    def now(self) -> float:
        """Seconds since the epoch."""

    def utc_offset(self) -> int:
        """The local time zone, in seconds east of UTC."""

    def later(self, work: Callable[[], bool | None]) -> None:
        """Run `work` in a task of its own, after the page has painted, and render again unless it says False."""

    def shrink(self, data: bytes, pixels: int, limit: int, then: Callable[[bytes | None], object]) -> None:
        """Make an upright JPEG or WebP with no metadata, within a longest side and a size in bytes.

        `then` is given None for what is no picture.
        """

    def convert(
        self, kind: "Kind", data: bytes, characters: int, pages: int, heard: Callable[[Conversion], bool]
    ) -> None:
        """Turn a file into Markdown, within two limits. It goes on while `heard` says True, and until the next."""

    def read_site_file(self, name: str, then: Callable[[str | None], object]) -> None:
        """`then` is given its text, or None if it is neither stored nor within reach."""

    def download(self, file: File) -> None:
        """Screens reach this and the next three through `sending.py`."""

    def share(self, files: Sequence[File], then: Callable[[ShareOutcome], object]) -> None: ...

    def share_link(self, title: str, url: str, then: Callable[[ShareOutcome], object]) -> None: ...

    def copy(self, text: str, then: Callable[[bool], object]) -> None:
        """`then` is told whether the clipboard took it."""

    def print(self) -> None:
        """Open the print dialog once the next frame is on the screen."""

    def vibrate(self) -> None: ...

    def keep_awake(self, wanted: bool) -> None: ...

    def ask_to_persist(self) -> None: ...

    def apply_update(self) -> None:
        """Switch to the version that is waiting, and reload."""
