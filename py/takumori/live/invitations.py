"""An invitation to one seat. Whoever has it can take the seat, so it travels only in a link's fragment."""

import binascii
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import sha512
from os import urandom

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Text

_TOPIC_BYTES, _KEY_BYTES = 12, 32
_RELAY = re.compile(r"wss?://[^\s/@#?]{1,200}(/[^\s#]{0,200})?")
_SECRET = re.compile(f"[0-9a-f]{{{2 * (_TOPIC_BYTES + _KEY_BYTES)}}}")
_LINK = re.compile(r"#/join/([\w-]*)", re.ASCII)
_CODE = re.compile(r"\s*([\w-]{8,})(?![\w:-])", re.ASCII)

_NO_LINK = Text(
    "読めません。招待、ハンドアウト、キャラクターのリンクかコードを、最後まで貼り付けてください。",
    "That cannot be read. Paste the whole link or code of an invitation, a handout or a character.",
)
_DAMAGED = Text(
    "招待が途中で切れているか、壊れています。もう一度読み取ってください。",
    "The invitation is cut off or damaged. Scan it again.",
)
_NOT_A_RELAY = Text(
    "中継サーバーは wss://example.org:8884/mqtt の形で入力してください。",
    "Write the relay as wss://example.org:8884/mqtt.",
)


def check_relay(url: str) -> None:
    if not _RELAY.fullmatch(url):
        raise Error(_NOT_A_RELAY)


@record
class Invitation:
    relay: str
    secret: str
    """In hex: the seat's random topic, and then its key."""

    @classmethod
    def new(cls, relay: str) -> "Invitation":
        check_relay(relay)
        return cls(relay, urandom(_TOPIC_BYTES + _KEY_BYTES).hex())

    @classmethod
    def read(cls, code: str) -> "Invitation":
        size = _TOPIC_BYTES + _KEY_BYTES
        try:
            data = urlsafe_b64decode(f"{code}==")
            secret, relay, check = data[:size], data[size:-2].decode(), data[-2:]
            check_relay(relay)
        except ValueError as error:
            raise Error(_DAMAGED) from error
        if check != _checksum(data[:-2]):
            raise Error(_DAMAGED)
        return cls(relay, secret.hex())

    @classmethod
    def find(cls, text: str) -> "Invitation":
        """In a link, with whatever words a chat has put around it, or as a bare code."""
        if found := _LINK.search(text) or _CODE.match(text):
            return cls.read(found[1])
        raise Error(_NO_LINK)

    def with_secret(self, secret: str) -> "Invitation":
        if not _SECRET.fullmatch(secret):
            raise Error(_DAMAGED)
        return Invitation(self.relay, secret)

    def private_to(self, phone: str) -> "Invitation":
        """Where a phone moves once it has brought a character. Only one that knows `phone` can work it out."""
        return self.with_secret(_mixed("seat", phone, self.secret)[: len(self.secret)])

    def mark_of(self, phone: str) -> str:
        """Tells this seat's phones apart, and says nothing of them at any other."""
        return _mixed("mark", phone, self.secret)[:12]

    @property
    def code(self) -> str:
        data = bytes.fromhex(self.secret) + self.relay.encode()
        return urlsafe_b64encode(data + _checksum(data)).decode().rstrip("=")

    @property
    def id(self) -> str:
        """Names the seat without giving its key away."""
        return self.secret[: 2 * _TOPIC_BYTES]

    @property
    def key(self) -> bytes:
        return bytes.fromhex(self.secret[2 * _TOPIC_BYTES :])

    @property
    def to_table(self) -> str:
        return f"takumori/{self.id}/table"

    @property
    def to_seat(self) -> str:
        return f"takumori/{self.id}/seat"


def _mixed(*words: str) -> str:
    return sha512("/".join(words).encode()).hexdigest()


def _checksum(data: bytes) -> bytes:
    """A link that a chat app has cut short would otherwise name another relay."""
    return binascii.crc_hqx(data, 0).to_bytes(2)
