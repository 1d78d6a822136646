"""What a seat and its table say. Any message may be lost or repeated, so none relies on an earlier one.

The seat says `Hello` every few seconds, with the version of the table's *scene* that it has. The table answers
with the whole scene if that is not the latest, and meanwhile sends each change as a patch.
"""

import zlib
from typing import Any, Literal, TypeAlias

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Text
from takumori.saves.codec import decode, encode
from takumori.saves.documents import dump, read_json

TO_TABLE_LIMIT = 64 * 1024
TO_SEAT_LIMIT = 1024 * 1024
_EXPANSION = 16
"""How much larger than its limit a message may be once it is decompressed."""

_JUNK = Text("読めないメッセージです。", "The message cannot be read.")


@record
class Hello:
    device: str
    number: int
    """Rises with each, so that the table can drop a replay and the seat can tell a fresh answer."""
    version: int = 0
    kind: Literal["hello"] = "hello"


@record
class Ask:
    """A request that is repeated until its `Reply` comes."""

    id: str
    given: int
    """When, in milliseconds by the table's clock."""
    what: Literal["order", "bring", "log", "recall"]
    content: Any = None
    kind: Literal["ask"] = "ask"


@record
class Welcome:
    """The answer to a `Hello`."""

    device: str
    number: int
    clock: int
    version: int
    scene: Any = None
    """Left out if the seat has this version."""
    kind: Literal["welcome"] = "welcome"


@record
class Reply:
    id: str
    content: Any = None


@record
class Change:
    base: int
    version: int
    patch: Any = None
    reply: Reply | None = None
    kind: Literal["change"] = "change"


@record
class Farewell:
    """The seat is taken back, and its key will never be used again."""

    scene: Any = None
    kind: Literal["farewell"] = "farewell"


@record
class Bye:
    """The answer to a `Farewell`."""

    kind: Literal["bye"] = "bye"


@record
class Want:
    """From either end: the piece of a picture that begins at this byte."""

    picture: str
    start: int
    kind: Literal["want"] = "want"


@record
class Piece:
    picture: str
    start: int
    size: int
    """Of the whole picture, or 0 if this end lacks it too."""
    data: str
    """In base64."""
    kind: Literal["piece"] = "piece"


ToTable: TypeAlias = Hello | Ask | Bye | Want | Piece
ToSeat: TypeAlias = Welcome | Change | Farewell | Want | Piece


class OtherRelease(Exception):
    def __init__(self, release: list[int]) -> None:
        self.release = tuple(release)


def pack(release: tuple[int, ...], message: ToTable | ToSeat | None) -> bytes:
    """`[release, message]` is the one shape that every release must keep."""
    return zlib.compress(dump([release, encode(message)]).encode(errors="replace"))


def unpack(release: tuple[int, ...], data: bytes, kind: Any, limit: int) -> Any:
    """Raises `OtherRelease`, or an `Error` for junk."""
    try:
        theirs, raw = read_json(zlib.decompressobj().decompress(data, limit * _EXPANSION))
    except (zlib.error, TypeError, ValueError) as error:
        raise Error(_JUNK) from error
    if decode(theirs, tuple[int, ...]) != release:
        raise OtherRelease(theirs)
    return decode(raw, kind)
