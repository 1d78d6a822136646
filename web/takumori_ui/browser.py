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
from collections.abc import Callable
from types import ModuleType
from typing import Any

from pyodide.ffi import create_proxy, to_js

import takumori
import takumori_ui
from takumori.saves.storage import Storage, StorageError
from takumori_ui import app as application
from takumori_ui.platform import Status

_LOADED_WHEN_USED = "exchange"
_USED_BY_PYSCRIPT = ("asyncio", "base64", "html", "inspect", "json", "pathlib", "pyodide.ffi.wrappers")


class LocalStorage:
    def __init__(self, store: Any) -> None:
        self._store = store

    def get(self, key: str) -> str | None:
        value: str | None = self._store.read(key)
        return value

    def set(self, key: str, value: str) -> None:
        if not self._store.write(key, value):
            raise StorageError(key)

    def remove(self, key: str) -> None:
        self._store.remove(key)

    def names(self) -> list[str]:
        return list(self._store.names())


class Browser:
    def __init__(self, host: Any) -> None:
        self._host = host
        self._work: deque[Callable[[], None]] = deque()
        self.storage: Storage = LocalStorage(host.storage)
        self.language: str = host.language
        self.address: str = host.address

    def status(self) -> Status:
        return Status(**self._host.status.to_py())

    def now(self) -> float:
        return time.time()

    def utc_offset(self) -> int:
        return int(self._host.utcOffset())

    def later(self, work: Callable[[], None]) -> None:
        self._work.append(work)
        self._host.later()

    def work(self) -> None:
        """The host calls this once for each `later`."""
        self._work.popleft()()

    def download(self, name: str, data: bytes, media_type: str) -> None:
        self._host.download(name, to_js(data), media_type)

    def share(self, name: str, data: bytes, media_type: str) -> None:
        self._host.share(name, to_js(data), media_type)

    def share_link(self, title: str, url: str) -> None:
        self._host.shareLink(title, url)

    def copy(self, text: str) -> None:
        self._host.copy(text)

    def print(self) -> None:
        self._host.print()

    def keep_awake(self, wanted: bool) -> None:
        self._host.keepAwake(wanted)

    def ask_to_persist(self) -> None:
        self._host.askToPersist()

    def apply_update(self) -> None:
        self._host.applyUpdate()


def _import_all(package: ModuleType) -> None:
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        if module.name.rpartition(".")[2] != _LOADED_WHEN_USED:
            imported = importlib.import_module(module.name)
            if module.ispkg:
                _import_all(imported)


def warm() -> str:
    """Do now what every start would do, so that a memory snapshot holds the result.

    Returns the paths of the app's loaded modules, one a line: their files need not be kept.
    """
    importlib.invalidate_caches()
    for name in _USED_BY_PYSCRIPT:
        importlib.import_module(name)
    _import_all(takumori)
    _import_all(takumori_ui)
    application.warm()
    gc.collect()
    # What is loaded now stays for good, and later collections need not walk through it.
    gc.freeze()
    return "\n".join(
        str(module.__file__) for name, module in sys.modules.items() if name.startswith("takumori")
    )


def start(host: Any) -> None:
    # A memory snapshot would bring back the same state of the generator at every start.
    random.seed()
    browser = Browser(host)
    app = application.App(browser)
    calls: dict[str, Callable[..., None]] = {
        "navigate": app.navigate,
        "handle": app.handle,
        "upload": lambda key, name, data: app.handle(key, (name, data.to_bytes())),
        "storage_changed": app.storage_changed,
        "work": browser.work,
    }
    host.connect(
        create_proxy(lambda name, *arguments: calls[name](*arguments)),
        create_proxy(lambda: to_js(list(app.render()))),
    )
