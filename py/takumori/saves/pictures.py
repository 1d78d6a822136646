"""Pictures' bytes: the store that holds them on a device, and how files carry them."""

import base64
import hashlib
import re
import time
from collections.abc import Callable, Collection, Mapping
from types import MappingProxyType
from typing import Protocol, TypeAlias

from takumori.base.errors import Error
from takumori.base.fields import PICTURE_NAME
from takumori.base.steps import Steps, finish, for_each
from takumori.base.text import Text
from takumori.saves.documents import Document, dump

PORTRAIT_LIMIT = 48_000
PICTURE_LIMIT = 600_000
"""Bytes, once scaled down."""
COUNT_LIMIT = 1_000
"""In one file."""

PicturesByName: TypeAlias = Mapping[str, bytes]
"""Pictures by name."""
KeepPicture: TypeAlias = Callable[[str, bytes], object]
"""Is given each picture of a file, once all of the file has been accepted."""

NO_PICTURES: PicturesByName = MappingProxyType({})

_FIELD = re.compile(f'"picture":"({PICTURE_NAME.pattern})"')
_JPEG_OR_WEBP = re.compile(rb"\xff\xd8\xff|RIFF....WEBP", re.DOTALL)

_NOT_PICTURES = Text("pictures：画像の一覧として読めません。", "pictures: this is not a set of pictures.")
_TOO_MANY = Text("画像が多すぎます（{limit}枚まで）。", "There are too many pictures; the limit is {limit}.")
_TOO_LARGE = Text(
    "pictures.{name}：画像が大きすぎます（{limit} KBまで）。",
    "pictures.{name}: the picture is too large; the limit is {limit} KB.",
)
_DAMAGED = Text(
    "pictures.{name}：画像が壊れています（ハッシュが一致しないか、JPEGでもWebPでもありません）。",
    "pictures.{name}: the picture is damaged. Its hash differs, or it is neither JPEG nor WebP.",
)


class Pictures(Protocol):
    """IndexedDB in the browser. It never fails: what it cannot store lasts until the page is closed.

    `then` may be called at once or later. It returns False if nothing needs drawing.
    """

    def put(self, name: str, data: bytes) -> None: ...

    def read(self, names: Collection[str], then: Callable[[PicturesByName], object]) -> None:
        """Those that are missing are left out."""

    def older_than(self, moment: float, then: Callable[[Collection[str]], object]) -> None:
        """The names of those that were last put before then, in seconds since the epoch."""

    def remove(self, names: Collection[str]) -> None: ...


class MemoryPictures:
    def __init__(self, now: Callable[[], float] = time.time) -> None:
        self.held: dict[str, bytes] = {}
        self._now = now
        self._put_at: dict[str, float] = {}

    def put(self, name: str, data: bytes) -> None:
        self.held[name], self._put_at[name] = data, self._now()

    def read(self, names: Collection[str], then: Callable[[PicturesByName], object]) -> None:
        then({name: self.held[name] for name in names if name in self.held})

    def older_than(self, moment: float, then: Callable[[Collection[str]], object]) -> None:
        then([name for name in self.held if self._put_at[name] < moment])

    def remove(self, names: Collection[str]) -> None:
        for name in names:
            self.held.pop(name, None)


def name_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def is_picture(name: str, data: bytes) -> bool:
    return bool(_JPEG_OR_WEBP.match(data)) and name_of(data) == name


def names_in(encoded: object) -> set[str]:
    """The pictures that a JSON value refers to. No text can pose as one, since its quotes are escaped."""
    return set(_FIELD.findall(dump(encoded)))


def enclosed(content: object, pictures: PicturesByName) -> Document:
    """A file's `pictures`: only those that its content refers to, and no such field without any."""
    names = sorted(names_in(content) & pictures.keys()) if pictures else []
    return {"pictures": {name: base64.b64encode(pictures[name]).decode() for name in names}} if names else {}


def take_pictures(document: Document, keep: KeepPicture | None) -> None:
    finish(taking_pictures(document, keep))


def taking_pictures(document: Document, keep: KeepPicture | None) -> Steps[None]:
    """Check every picture of a file, and only then hand them over."""
    if not isinstance(texts := document.get("pictures", {}), dict):
        raise Error(_NOT_PICTURES)
    if len(texts) > COUNT_LIMIT:
        raise Error(_TOO_MANY(limit=COUNT_LIMIT))
    pictures = yield from for_each(list(texts), lambda name: (name, _decoded(name, texts[name])))
    if keep:
        for name, data in pictures:
            keep(name, data)


def _decoded(name: str, text: object) -> bytes:
    try:
        data = base64.b64decode(str(text))
    except ValueError:
        data = b""
    if len(data) > PICTURE_LIMIT:
        raise Error(_TOO_LARGE(name=name[:8], limit=PICTURE_LIMIT // 1000))
    if not is_picture(name, data):
        raise Error(_DAMAGED(name=name[:8]))
    return data
