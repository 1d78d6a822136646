"""The only module that touches the browser: `Platform` over the page's host script.

The host (`takumori_site/static/js`) listens for events and paints frames. It holds no state of the game.
"""

import gc
import importlib
import pkgutil
import random
import sys
import time
from collections import deque
from collections.abc import Callable, Collection, Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from itertools import count
from types import ModuleType
from typing import TYPE_CHECKING, Any

from pyodide.ffi import create_proxy, to_js

import takumori
import takumori_ui
from takumori.base.errors import Error
from takumori.live.relay import Relay
from takumori.saves.pictures import Pictures, PicturesByName
from takumori.saves.storage import Storage, StorageError
from takumori_ui.app import App
from takumori_ui.platform import NOT_DOWNLOADED, Conversion, DeviceStatus, File, ShareOutcome

if TYPE_CHECKING:
    from takumori.exchange.documents import Kind

_LONG_TEXT = 4000
_YOUNG_OBJECTS = 10_000
"""Before the collector runs. At the usual 2,000 it interrupts every large action, to find all of it alive."""
_LOADED_WHEN_USED = (
    ".exchange",
    ".io.signs",
    ".io.weapons",
    ".listing",
    ".other_tools",
    "percentile.io",
    ".room",
)
_USED_BY_PYSCRIPT = ("asyncio", "base64", "html", "inspect", "json", "pathlib", "pyodide.ffi.wrappers")


class LocalStorage:
    """Text crosses to and from the host a character at a time, and each action would move a table's head
    four times. So both sides keep the last long text that was written, and it crosses once."""

    def __init__(self, store: Any) -> None:
        self._store = store
        self._kept: str | None = None

    def get(self, key: str) -> str | None:
        if self._kept and self._store.holdsKept(key):
            return self._kept
        value: str | None = self._store.read(key)
        return value

    def set(self, key: str, value: str) -> None:
        if len(value) > _LONG_TEXT and value != self._kept:
            self._store.keep(value)
            self._kept = value
        if not (self._store.writeKept(key) if value == self._kept else self._store.write(key, value)):
            raise StorageError(key)

    def remove(self, key: str) -> None:
        self._store.remove(key)

    def names(self) -> list[str]:
        return list(self._store.names())

    def used(self) -> int:
        return int(self._store.used())


class SocketRelay:
    def __init__(self, relay: Any) -> None:
        self._relay = relay

    def connect(self, url: str) -> None:
        self._relay.connect(url)

    def close(self) -> None:
        self._relay.close()

    def listen(self, topic: str, key: bytes, limit: int) -> None:
        self._relay.listen(topic, to_js(key), limit)

    def ignore(self, topic: str) -> None:
        self._relay.ignore(topic)

    def send(self, topic: str, key: bytes, data: bytes) -> None:
        self._relay.send(topic, to_js(key), to_js(data))


class Questions:
    """What the host answers later, each under its ticket."""

    def __init__(self) -> None:
        self._tickets = count()
        self._open: dict[int, Callable[[Any], object]] = {}

    def ticket(self, then: Callable[[Any], object]) -> int:
        self._open[ticket := next(self._tickets)] = then
        return ticket

    def answer(self, ticket: int, value: Any = None) -> object:
        return self._open.pop(ticket)(value)


class StoredPictures:
    def __init__(self, store: Any, questions: Questions) -> None:
        self._store, self._questions = store, questions

    def put(self, name: str, data: bytes) -> None:
        self._store.put(name, to_js(data))

    def read(self, names: Collection[str], then: Callable[[PicturesByName], object]) -> None:
        asked = list(names)

        def found(each: Any) -> object:
            pairs = zip(asked, each, strict=True)
            return then({name: data.to_bytes() for name, data in pairs if data is not None})

        self._store.read(self._questions.ticket(found), to_js(asked))

    def older_than(self, moment: float, then: Callable[[Collection[str]], object]) -> None:
        self._store.olderThan(self._questions.ticket(lambda names: then(list(names))), moment)

    def remove(self, names: Collection[str]) -> None:
        self._store.remove(to_js(list(names)))


class Browser:
    def __init__(self, host: Any) -> None:
        self._host = host
        self._work: deque[Callable[[], bool | None]] = deque()
        self._heard: Callable[[Conversion], bool] = lambda _: False
        self.storage: Storage = LocalStorage(host.storage)
        self.questions = Questions()
        self.pictures: Pictures = StoredPictures(host.pictures, self.questions)
        self.language: str = host.language
        self.release = tuple(map(int, host.release.split(".")))
        self.relay: Relay = SocketRelay(host.relay)

    @property
    def address(self) -> str:
        return str(self._host.address())

    @property
    def site_relay(self) -> str:
        return str(self._host.siteRelay())

    @property
    def tab_note(self) -> str:
        return str(self._host.storage.readNote())

    @tab_note.setter
    def tab_note(self, words: str) -> None:
        self._host.storage.writeNote(words)

    def is_room(self) -> bool:
        return bool(self._host.isRoom())

    def become_room(self) -> None:
        self._host.becomeRoom()

    def status(self) -> DeviceStatus:
        return DeviceStatus(**self._host.status.to_py())

    def now(self) -> float:
        return time.time()

    def utc_offset(self) -> int:
        return int(self._host.utcOffset())

    def later(self, work: Callable[[], bool | None]) -> None:
        self._work.append(work)
        self._host.later()

    def work(self) -> bool | None:
        """The host calls this once for each `later`."""
        return self._work.popleft()()

    def shrink(self, data: bytes, pixels: int, limit: int, then: Callable[[bytes | None], object]) -> None:
        ticket = self.questions.ticket(lambda small: then(None if small is None else small.to_bytes()))
        self._host.pictures.shrink(ticket, to_js(data), pixels, limit)

    def convert(
        self, kind: "Kind", data: bytes, characters: int, pages: int, heard: Callable[[Conversion], bool]
    ) -> None:
        self._heard = heard
        self._host.convert(kind, to_js(data), characters, pages)

    def converted(self, step: Any) -> None:
        if not self._heard(Conversion(**step.to_py())):
            self._host.stopConverting()

    def read_site_file(self, name: str, then: Callable[[str | None], object]) -> None:
        self._host.readSiteFile(self.questions.ticket(then), name)

    def download(self, file: File) -> None:
        self._host.download(to_js(list(file)))

    def share(self, files: Sequence[File], then: Callable[[ShareOutcome], object]) -> None:
        self._host.share(self.questions.ticket(then), to_js([list(file) for file in files]))

    def share_link(self, title: str, url: str, then: Callable[[ShareOutcome], object]) -> None:
        self._host.shareLink(self.questions.ticket(then), title, url)

    def copy(self, text: str, then: Callable[[bool], object]) -> None:
        self._host.copy(self.questions.ticket(then), text)

    def print(self) -> None:
        self._host.print()

    def vibrate(self) -> None:
        self._host.vibrate()

    def keep_awake(self, wanted: bool) -> None:
        self._host.keepAwake(wanted)

    def ask_to_persist(self) -> None:
        self._host.askToPersist()

    def apply_update(self) -> None:
        self._host.applyUpdate()


class LaterLibraries:
    """Some libraries arrive after the start. This puts them in place at the first import of one."""

    def __init__(self, host: Any) -> None:
        self._host = host

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in ("markdown_it", "mdurl", "segno", "defusedxml", "xml"):
            return None
        if not self._host.installLater():
            raise Error(NOT_DOWNLOADED)
        # `importlib.invalidate_caches` needs `importlib.metadata`, which only the installer has.
        sys.path_importer_cache.clear()
        return PathFinder.find_spec(name)


def _import_all(package: ModuleType, unwanted: tuple[str, ...]) -> None:
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        if not module.name.endswith(unwanted):
            imported = importlib.import_module(module.name)
            if module.ispkg:
                _import_all(imported, unwanted)


def warm(played: str) -> str:
    """Do now what every start would do, so that a memory snapshot holds the result.

    `played` has the ids of the games to hold, or none for them all.
    Returns the paths of the loaded modules, one a line: their files need not be kept.
    """
    from takumori_ui.warmup import games_to_hold, warm_up

    for name in _USED_BY_PYSCRIPT:
        importlib.import_module(name)
    games, others = games_to_hold(played)
    unwanted = (*_LOADED_WHEN_USED, *(f".games.{game_id}" for game_id in others))
    _import_all(takumori, unwanted)
    _import_all(takumori_ui, unwanted)
    warm_up(games)
    gc.collect()
    # What is loaded now stays for good, and later collections need not walk through it.
    gc.freeze()
    loaded = [vars(module) for module in sys.modules.values() if type(module) is ModuleType]
    return "\n".join(module.get(path) or "" for module in loaded for path in ("__file__", "__cached__"))


def start(host: Any) -> None:
    # A memory snapshot would bring back the same state of the generator at every start.
    random.seed()
    gc.set_threshold(_YOUNG_OBJECTS)
    sys.meta_path.append(LaterLibraries(host))
    browser = Browser(host)
    app = App(browser)
    calls: dict[str, Callable[..., object]] = {
        "navigate": app.navigate,
        "handle": app.handle,
        "upload": lambda key, name, data: app.handle(key, (name, data.to_bytes())),
        "upload_all": lambda key, files: app.handle(key, [(name, data.to_bytes()) for name, data in files]),
        "converted": lambda step: app.finish(partial(browser.converted, step)),
        "storage_changed": app.storage_changed,
        "relay_message": lambda topic, data: app.relay_message(topic, data.to_bytes()),
        "tick": app.tick,
        "wake": app.wake,
        "work": browser.work,
        "answer": lambda *answer: app.finish(partial(browser.questions.answer, *answer)),
        "tidy": app.tidy,
        "games": app.games_played,
    }
    host.connect(
        create_proxy(lambda name, *arguments: calls[name](*arguments)),
        create_proxy(lambda: to_js(list(app.render()))),
    )
