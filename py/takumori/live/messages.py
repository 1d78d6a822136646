"""What a seat and its table say. Any message may be lost or repeated, so none relies on an earlier one.

The seat says `Hello` every few seconds, with the version of the table's *snapshot* that it has. The table answers
with the whole snapshot if that is not the latest, and meanwhile sends each change as a patch.
"""

import zlib
from hashlib import sha256
from typing import Any, Literal, TypeAlias

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Text
from takumori.saves.codec import decode, encode
from takumori.saves.documents import dump, read_json

TO_TABLE_LIMIT = 128 * 1024
TO_SEAT_LIMIT = 1024 * 1024
PIECE_BYTES = 6_000
"""Of a picture. It takes a sixth of a second at 300 kbit/s."""
_EXPANSION = 16
"""How much larger than its limit a message may be once it is decompressed."""

TOO_LATE = Text(
    "通信が遅れたため、実行されませんでした。もう一度操作してください。",
    "That arrived too late to be played. Try again.",
)
_JUNK = Text("読めないメッセージです。", "The message cannot be read.")


@record
class Hello:
    device: str
    """Of one page: each tab and each reload has its own."""
    number: int
    """Rises with each, so that the seat can tell a fresh answer."""
    version: int = 0
    phone: str = ""
    """The mark that this phone always has at this seat."""
    kind: Literal["hello"] = "hello"


@record
class Request:
    """A request that is repeated until its `Reply` comes."""

    id: str
    given: int
    """When, in milliseconds by the table's clock."""
    what: Literal["order", "bring", "pick", "copy", "log", "recall"]
    content: Any = None
    order: str = ""
    """An order's id, which stays the same however often and with whatever faces it is asked."""
    portrait: str = ""
    """In base64, the picture that the content names."""
    secret: str = ""
    """With a character: that of the invitation which its phone is to have from then on."""
    kind: Literal["ask"] = "ask"


@record
class Welcome:
    """The answer to a `Hello`."""

    device: str
    number: int
    clock: int
    version: int
    scene: Any = None
    """The `SeatSnapshot`. Left out if the seat has this version."""
    kind: Literal["welcome"] = "welcome"


@record
class Clock:
    """The answer to a `Hello` that was stamped with the wrong time."""

    device: str
    number: int
    clock: int
    kind: Literal["clock"] = "clock"


@record
class Reply:
    id: str
    content: Any = None


@record
class Update:
    base: int
    version: int
    patch: Any = None
    reply: Reply | None = None
    kind: Literal["change"] = "change"


@record
class Farewell:
    """The seat is closed. Unless it is `kept`, its key will never be used again."""

    scene: Any = None
    """The last `SeatSnapshot`. None if it is taken back, and the phone is to keep nothing."""
    clock: int = 0
    """For the stamp of the `Bye`."""
    kept: bool = False
    """The GM keeps the group, and will open this seat again."""
    kind: Literal["farewell"] = "farewell"


@record
class Bye:
    """This phone has left, or has heard the `Farewell`."""

    phone: str = ""
    kind: Literal["bye"] = "bye"


@record
class PictureWanted:
    """The pieces of a picture that a seat lacks. Until it names the right channel, it gets an `PictureOffer`."""

    device: str
    picture: str
    channel: str = ""
    lacking: tuple[int, ...] = ()
    kind: Literal["want"] = "want"


@record
class PictureOffer:
    picture: str
    secret: str = ""
    """Of the channel that carries its pieces, as in an invitation. Blank if the table lacks it too."""
    digests: tuple[str, ...] = ()
    kind: Literal["offer"] = "offer"


ToTable: TypeAlias = Hello | Request | Bye | PictureWanted
ToSeat: TypeAlias = Welcome | Clock | Update | Farewell | PictureOffer


def digest_of(piece: bytes) -> str:
    return sha256(piece).hexdigest()[:16]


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
