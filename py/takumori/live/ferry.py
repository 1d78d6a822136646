"""Pictures between a table and one seat. Each end asks for what it lacks, a piece at a time.

With one piece under way at most, and a few a second, an order never waits behind a map.
"""

import base64
from collections.abc import Callable, Collection
from functools import partial

from takumori.live.messages import Piece, Want
from takumori.saves.pictures import Album, Pictures, is_picture

PIECE_BYTES = 48_000
_PIECES_A_SECOND = 10
_RETRY_MS = 3_000
"""After a request that went unanswered, or that the other end could not fill."""


class Ferry:
    """`wanted` and `offered` give the names that may come and go now. `limit` is the largest that may come."""

    def __init__(
        self,
        pictures: Pictures,
        send: Callable[[Want | Piece], None],
        clock: Callable[[], int],
        *,
        wanted: Callable[[], Collection[str]],
        offered: Callable[[], Collection[str]],
        limit: int,
    ) -> None:
        self._pictures, self._send, self._clock = pictures, send, clock
        self._wanted, self._offered, self._limit = wanted, offered, limit
        self._settled: set[str] = set()
        """Those that are here, or will never fit."""
        self._parts: dict[str, bytes] = {}
        self._asked_at: dict[str, int] = {}
        self._awaited = ""
        self._second, self._count = 0, 0

    def press(self) -> None:
        """Ask for the next piece, if one is due."""
        wanted, now = set(self._wanted()), self._clock()
        self._settled &= wanted
        self._parts = {name: part for name, part in self._parts.items() if name in wanted}
        self._asked_at = {name: at for name, at in self._asked_at.items() if 0 <= now - at < _RETRY_MS}
        due = wanted - self._settled - self._asked_at.keys()
        if now // 1000 != self._second:
            self._second, self._count = now // 1000, 0
        if not due or self._awaited in self._asked_at or self._count >= _PIECES_A_SECOND:
            return
        name = self._awaited = min(
            due, key=lambda each: (not self._parts.get(each), each in self._parts, each)
        )
        self._asked_at[name], self._count = now, self._count + 1
        self._pictures.read([name], partial(self._ask_unless_held, name))

    def receive(self, message: Want | Piece) -> None:
        if isinstance(message, Piece):
            self._take(message)
        elif message.picture in self._offered() and message.start >= 0:
            self._pictures.read([message.picture], partial(self._give, message))

    def _ask_unless_held(self, name: str, found: Album) -> bool:
        if name in found:
            self._settled.add(name)
            self._awaited = ""
            self.press()
        else:
            self._send(Want(name, len(self._parts.setdefault(name, b""))))
        return False

    def _give(self, want: Want, found: Album) -> bool:
        if want.picture in self._offered():  # It may have been taken back while it was read.
            data = found.get(want.picture, b"")
            piece = base64.b64encode(data[want.start : want.start + PIECE_BYTES]).decode()
            self._send(Piece(want.picture, want.start, len(data), piece))
        return False

    def _take(self, piece: Piece) -> None:
        name = piece.picture
        if name not in self._parts or piece.start != len(self._parts[name]) or name not in self._wanted():
            return
        try:
            more = base64.b64decode(piece.data)
        except ValueError:
            return
        data = self._parts.pop(name) + more
        if name == self._awaited:
            self._awaited = ""
        if piece.size > self._limit:
            self._settled.add(name)
        elif more and len(data) < piece.size:
            self._parts[name] = data
            self._asked_at.pop(name, None)
        elif len(data) == piece.size and is_picture(name, data):
            self._pictures.put(name, data)
            self._settled.add(name)
        else:
            self._parts[name] = b""
        self.press()
