"""A link that is too long for one QR code, cut into several and gathered again in any order."""

import re
import zlib

from takumori.base.errors import Error
from takumori.base.records import record, replace
from takumori.base.text import Text

PART_SIZE = 700
"""Characters. A code that is shown only for a moment has to be coarse."""
PART_LIMIT = 99

_PART = re.compile(r"#/part/([0-9a-f]{8})\.(\d\d?)\.(\d\d?)\.([\w-]{1,2000})\s*$", re.ASCII)
_OTHER_SET = Text(
    "いま読み取っている続きのQRコードではありません。",
    "That code is from another set than the one being read.",
)
_DAMAGED = Text(
    "QRコードを正しく読み取れませんでした。最初から読み取り直してください。",
    "The codes do not fit together. Scan them all again.",
)


@record
class CodePart:
    mark: str
    """A checksum of the whole, which also tells one set from another."""
    number: int
    count: int
    data: str


def _mark(data: str) -> str:
    return f"{zlib.crc32(data.encode()):08x}"


def split_link(link: str) -> list[str]:
    """Each part is a link too, so a phone's own camera can gather them. Past the limit there are none."""
    address, _, data = link.rpartition("#/import/")
    count, mark = -(-len(data) // PART_SIZE), _mark(data)
    if count > PART_LIMIT:
        return []
    cuts = [len(data) * n // count for n in range(count + 1)]
    return [f"{address}#/part/{mark}.{n + 1}.{count}.{data[cuts[n] : cuts[n + 1]]}" for n in range(count)]


def part_in(text: str) -> CodePart | None:
    found = _PART.search(text)
    if found is None or not 1 <= int(found[2]) <= int(found[3]):
        return None
    return CodePart(found[1], int(found[2]), int(found[3]), found[4])


@record
class GatheredParts:
    mark: str = ""
    pieces: tuple[str, ...] = ()
    """By position. One that is still to come is blank."""

    @property
    def missing(self) -> tuple[int, ...]:
        return tuple(number for number, piece in enumerate(self.pieces, 1) if not piece)

    def add(self, part: CodePart) -> "GatheredParts":
        if self.pieces and (self.mark, len(self.pieces)) != (part.mark, part.count):
            raise Error(_OTHER_SET)
        pieces = list(self.pieces or [""] * part.count)
        pieces[part.number - 1] = part.data
        return replace(self, mark=part.mark, pieces=tuple(pieces))

    def link(self) -> str:
        """What was split, less its address."""
        if _mark(data := "".join(self.pieces)) != self.mark:
            raise Error(_DAMAGED)
        return f"#/import/{data}"
