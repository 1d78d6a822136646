"""Our own files for one character or one handout, and the links that carry them from phone to phone."""

import base64
import binascii
import re
import zlib
from collections.abc import Sequence
from typing import Any

from takumori.base.errors import Error
from takumori.base.fields import line, paragraph
from takumori.base.listed import without_handles
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.engine.character import Character
from takumori.engine.registry import manifest_of
from takumori.exchange.addresses import shared_link
from takumori.saves.codec import check_fields, check_played, decode, encode
from takumori.saves.documents import Document, dump, seal, unseal
from takumori.saves.pictures import NO_PICTURES, PicturesByName, enclosed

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


@record("parcels.Handout")
class SentHandout:
    title: str = line(Text("題名", "Title"))
    text: str = paragraph(Text("本文", "Text"))
    secret: str = paragraph(Text("秘密", "Secret"))
    picture: str = ""
    holders: tuple[str, ...] = ()
    """The identities of the characters that were given it at a seat. A code has neither this nor a picture."""
    back_of: str = ""
    """On a secret that is given alone, a checksum of its public side."""
    scenario: str = ""
    """The table and the scenario in which a seat was given it, and after a slash any alias that the table had."""


def character_document(
    game_id: str,
    character: Character,
    pictures: PicturesByName = NO_PICTURES,
    papers: Sequence[SentHandout] = (),
) -> Document:
    """It names a portrait only if it holds it."""
    picture = character.picture if character.picture in pictures else ""
    sheet = encode(without_handles(replace(character, id="", picture=picture)))
    folder = {"papers": [encode(each) for each in papers]} if papers else {}
    return seal("character", game=game_id, character=sheet, **folder, **enclosed([sheet, folder], pictures))


def read_character(document: object) -> tuple[str, Any]:
    """The game's id, and the character."""
    content = unseal(document, "character")
    game = manifest_of(game_id := str(content.get("game"))).parts["game"]()
    character = decode(content.get("character"), game.character, "character")
    check_played(character, "character")
    return game_id, replace(character, id="", veiled=False)


def handout_document(handout: SentHandout) -> Document:
    return seal("handout", handout=encode(handout))


def read_handout(document: object) -> SentHandout:
    handout = decode(unseal(document, "handout").get("handout"), SentHandout, "handout")
    check_fields(handout, "handout")
    return handout


def link_to(address: str, document: Document) -> str:
    """The data is in the fragment, which a browser never sends to the server."""
    packed = zlib.compress(dump(document).encode(errors="replace"), 9)
    return shared_link(address, f"#/import/{base64.urlsafe_b64encode(packed).decode().rstrip('=')}")


def link_within(address: str, document: Document, limit: int) -> tuple[str, int]:
    """A character's oldest history gives way until its link fits. Also returns how many scenarios did."""
    history = kept = document.get("character", {}).get("history", [])
    while len(link := link_to(address, document)) > limit and kept:
        kept = kept[len(kept) // 3 + 1 :]
        document = {**document, "character": {**document["character"], "history": kept}}
    return link, len(history) - len(kept)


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
