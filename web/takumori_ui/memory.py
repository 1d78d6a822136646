"""A platform that lives in memory, for running the app without a browser."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from takumori.live.relay import Relay
from takumori.saves.pictures import MemoryPictures, Pictures, is_picture, name_of
from takumori.saves.storage import MemoryStorage, Storage
from takumori_ui.platform import Conversion, DeviceStatus, File, ShareOutcome

if TYPE_CHECKING:
    from takumori.exchange.documents import Kind


class NoRelay:
    """It never gets through."""

    def connect(self, url: str) -> None: ...

    def close(self) -> None: ...

    def listen(self, topic: str, key: bytes, limit: int) -> None: ...

    def ignore(self, topic: str) -> None: ...

    def send(self, topic: str, key: bytes, data: bytes) -> None: ...


class MemoryPlatform:
    """It keeps what a device would have been asked to do."""

    address = "https://example.org/takumori/"
    release: tuple[int, ...] = (0,)
    site_relay = ""

    def __init__(self, language: str = "ja", storage: Storage | None = None) -> None:
        self.language = language
        self.storage: Storage = storage or MemoryStorage()
        self.pictures: Pictures = MemoryPictures(lambda: self.now())
        self.state = DeviceStatus(offline_ready=True, can_keep_awake=True)
        self.clock = 1_800_000_000.0
        self.pending: list[Callable[[], bool | None]] = []
        self.files: list[tuple[str, bytes]] = []
        self.site_files: dict[str, str] = {}
        self.converting: Callable[[Conversion], bool] | None = None
        self.relay: Relay = NoRelay()
        self.copied = ""
        self.can_copy = True
        self.sharing: ShareOutcome = "shared"
        self.room = False
        self.awake = False
        self.tab_note = ""
        self.requests: list[str] = []

    def is_room(self) -> bool:
        return self.room

    def become_room(self) -> None:
        self.room = True

    def status(self) -> DeviceStatus:
        return self.state

    def now(self) -> float:
        return self.clock

    def utc_offset(self) -> int:
        return 9 * 3600

    def later(self, work: Callable[[], bool | None]) -> None:
        self.pending.append(work)

    def shrink(self, data: bytes, pixels: int, limit: int, then: Callable[[bytes | None], object]) -> None:
        """With no decoder, it accepts only what needs no shrinking."""
        then(data if len(data) <= limit and is_picture(name_of(data), data) else None)

    def convert(
        self, kind: "Kind", data: bytes, characters: int, pages: int, heard: Callable[[Conversion], bool]
    ) -> None:
        """With no converter, it leaves `heard` for a test to call."""
        self.converting = heard

    def read_site_file(self, name: str, then: Callable[[str | None], object]) -> None:
        then(self.site_files.get(name))

    def download(self, file: File) -> None:
        if self.state.can_download:
            self.files.append((file.name, file.data))

    def share(self, files: Sequence[File], then: Callable[[ShareOutcome], object]) -> None:
        outcome = self.sharing if self.state.can_share else "refused"
        if outcome == "shared":
            self.files += [(file.name, file.data) for file in files]
        then(outcome)

    def share_link(self, title: str, url: str, then: Callable[[ShareOutcome], object]) -> None:
        if self.sharing == "shared":
            self.copied = url
        then(self.sharing)

    def copy(self, text: str, then: Callable[[bool], object]) -> None:
        if self.can_copy:
            self.copied = text
        then(self.can_copy)

    def print(self) -> None:
        self.requests.append("print")

    def vibrate(self) -> None:
        self.requests.append("vibrate")

    def keep_awake(self, wanted: bool) -> None:
        self.awake = wanted

    def ask_to_persist(self) -> None:
        self.requests.append("persist")

    def apply_update(self) -> None:
        self.requests.append("update")
