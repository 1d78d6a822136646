"""Our own files for one character or one handout, and the links that carry them from phone to phone."""

import base64
import binascii
import re
import zlib
from typing import Any

from takumori.base.errors import Error
from takumori.base.fields import line, paragraph
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.games.character import Character
from takumori.games.game import load_game
from takumori.games.registry import module_of
from takumori.saves.codec import check_fields, decode, encode
from takumori.saves.documents import Document, dump, seal, unseal

LINK_LIMIT = 8_000
"""Characters. Longer addresses are cut by some chat apps."""
QR_LIMIT = 2_300
"""Characters. A denser code is hard to scan from a phone's screen."""
UNPACKED_LIMIT = 1_000_000

_LINK = re.compile(r"#/import/([\w\s-]*)", re.ASCII)
_BAD_LINK = Text(
    "リンクが途中で切れているか、壊れています。全体をコピーし直してください。",
    "The link is cut off or damaged. Copy the whole of it again.",
)
_BIG_LINK = Text("リンクの中身が大きすぎます（1 MBまで）。", "The link holds too much; the limit is 1 MB.")


@record
class Handout:
    title: str = line(Text("題名", "Title"))
    text: str = paragraph(Text("本文", "Text"))


def character_document(game_id: str, character: Character) -> Document:
    return seal("character", game=game_id, character=encode(replace(character, id="")))


def read_character(document: object) -> tuple[str, Any]:
    """The game's id, and the character."""
    content = unseal(document, "character")
    module_of(game_id := str(content.get("game")), "game")
    character = decode(content.get("character"), load_game(game_id).character, "character")
    check_fields(character, "character")
    return game_id, replace(character, id="", veiled=False)


def handout_document(handout: Handout) -> Document:
    return seal("handout", handout=encode(handout))


def read_handout(document: object) -> Handout:
    return decode(unseal(document, "handout").get("handout"), Handout, "handout")


def link_to(address: str, document: Document) -> str:
    """The data is in the fragment, which a browser never sends to the server."""
    packed = zlib.compress(dump(document).encode(errors="replace"), 9)
    return f"{address}#/import/{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def link_content(text: str) -> bytes | None:
    """What a link holds, or None if the text is no link. Words around it, and line breaks in it, do no harm."""
    if not (found := _LINK.search(text)):
        return None
    # The packed data marks its own end, so whatever follows it is never unpacked.
    packed, unpacker = "".join(found[1].split()), zlib.decompressobj()
    try:
        content = unpacker.decompress(
            base64.urlsafe_b64decode(packed + "A" * (-len(packed) % 4)), UNPACKED_LIMIT
        )
    except (binascii.Error, zlib.error) as error:
        raise Error(_BAD_LINK) from error
    if not unpacker.eof:
        raise Error(_BIG_LINK if len(content) >= UNPACKED_LIMIT else _BAD_LINK)
    return content
