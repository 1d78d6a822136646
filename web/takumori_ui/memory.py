"""A platform that lives in memory, for running the app without a browser."""

from collections.abc import Callable

from takumori.saves.storage import CAPACITY, Storage, StorageError
from takumori_ui.platform import Status


class MemoryStorage:
    def __init__(self, capacity: int = CAPACITY) -> None:
        self.values: dict[str, str] = {}
        self.capacity = capacity

    def get(self, key: str) -> str | None:
        return self.values.get(key)

    def set(self, key: str, value: str) -> None:
        others = sum(len(name) + len(text) for name, text in self.values.items() if name != key)
        if others + len(key) + len(value) > self.capacity:
            raise StorageError(key)
        self.values[key] = value

    def remove(self, key: str) -> None:
        self.values.pop(key, None)

    def names(self) -> list[str]:
        return list(self.values)


class MemoryPlatform:
    """It keeps what a device would have been asked to do."""

    address = "https://example.org/takumori/"

    def __init__(self, language: str = "ja", storage: Storage | None = None) -> None:
        self.language = language
        self.storage: Storage = storage or MemoryStorage()
        self.state = Status(offline_ready=True, can_keep_awake=True)
        self.clock = 1_800_000_000.0
        self.pending: list[Callable[[], None]] = []
        self.files: list[tuple[str, bytes]] = []
        self.copied = ""
        self.requests: list[str] = []

    def status(self) -> Status:
        return self.state

    def now(self) -> float:
        return self.clock

    def utc_offset(self) -> int:
        return 9 * 3600

    def later(self, work: Callable[[], None]) -> None:
        self.pending.append(work)

    def download(self, name: str, data: bytes, media_type: str) -> None:
        self.files.append((name, data))

    share = download

    def share_link(self, title: str, url: str) -> None:
        self.copied = url

    def copy(self, text: str) -> None:
        self.copied = text

    def print(self) -> None:
        self.requests.append("print")

    def keep_awake(self, wanted: bool) -> None:
        self.requests.append("stay awake" if wanted else "sleep")

    def ask_to_persist(self) -> None:
        self.requests.append("persist")

    def apply_update(self) -> None:
        self.requests.append("update")
