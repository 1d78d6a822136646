"""What live play needs from a device: sealed messages, by topic, through somebody's broker."""

from typing import Protocol


class Relay(Protocol):
    """Messages may be lost, repeated, late or out of order. None can be read or forged without its key.

    None is retained, so the broker is left with nothing when a table closes.
    """

    def connect(self, url: str) -> None:
        """Stay connected to this broker, in place of any other, until `close`."""

    def close(self) -> None: ...

    def listen(self, topic: str, key: bytes, limit: int) -> None:
        """Deliver what was sealed for this topic with this key, up to `limit` bytes, and drop the rest."""

    def ignore(self, topic: str) -> None: ...

    def send(self, topic: str, key: bytes, data: bytes) -> None:
        """Now or never: nothing waits for a connection."""
