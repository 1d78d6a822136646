"""Udonarium's XML, and the zip that holds it."""

import re
import zlib
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.dice.palette import key_of
from takumori.exchange.loose_json import text_of
from takumori.exchange.piece import INITIATIVE, LOOK, PICTURE, UDONARIUM, Piece, PieceValue
from takumori.saves.documents import DEPTH_LIMIT, SIZE_LIMIT, TOO_DEEP, as_text

TAG_LIMIT = 100_000

_DATA = re.compile(r"(\w+_)?data\.xml", re.IGNORECASE)
_ANY_XML = re.compile(r"[^.].*\.xml", re.IGNORECASE)
_MEMO = "メモ"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_FURNITURE = Text("ルームの地形・カード・共有メモなど", "the room’s terrain, cards, shared notes and so on")
_DISCARDED = Text("ルームの墓場にあったコマです。", "This piece was in the room’s graveyard.")
_BAD_ZIP = Text(
    "zipを開けません。途中で切れているか、壊れているか、暗号化されています。",
    "The zip cannot be opened: it is cut off, damaged or encrypted.",
)
_BIG_ZIP = Text(
    "zipの展開後の大きさが{limit} MBを超えています。", "Unpacked, the zip is larger than {limit} MB."
)
_NO_DATA = Text("zipの中に data.xml がありません。", "The zip holds no data.xml.")
_BAD_XML = Text(
    "XMLとして読めません（{line}行目）。途中で切れているか、壊れています。",
    "It is not valid XML (line {line}). It is cut off or damaged.",
)
_TOO_MANY_TAGS = Text(
    "XMLのタグが多すぎます（{limit}個まで）。", "The XML has too many tags; the limit is {limit}."
)
_ENTITIES = Text("実体を定義するXML（DTD）は読めません。", "XML that defines entities (a DTD) is not read.")
_NO_CHARACTER = Text(
    "このXMLには、ユドナリウムのキャラクターがいません。", "This XML holds no Udonarium character."
)


def read_zip(data: bytes) -> list[Piece]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > SIZE_LIMIT:
                raise Error(_BIG_ZIP(limit=SIZE_LIMIT // 2**20))
            # In a folder too, as when someone has unpacked the zip and packed it again.
            names = [name for name in archive.namelist() if _DATA.fullmatch(PurePosixPath(name).name)]
            names = names or [
                name for name in archive.namelist() if _ANY_XML.fullmatch(PurePosixPath(name).name)
            ]
            files = [archive.read(name) for name in dict.fromkeys(names)]
    except Error:
        raise
    except (BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError) as error:
        raise Error(_BAD_ZIP) from error
    if not files:
        raise Error(_NO_DATA)
    return [piece for file in files for piece in read_xml(as_text(file))]


def read_xml(text: str) -> list[Piece]:
    if text.count("<") > TAG_LIMIT:
        raise Error(_TOO_MANY_TAGS(limit=TAG_LIMIT))
    try:
        root: Element = fromstring(text.strip())
    except ParseError as error:
        raise Error(_BAD_XML(line=error.position[0])) from error
    except DefusedXmlException as error:
        raise Error(_ENTITIES) from error
    level = [root]
    for _ in range(DEPTH_LIMIT):
        for element in level:
            element.tag = element.tag.rpartition("}")[2].lower()
            element.attrib = {name.lower(): value for name, value in element.attrib.items()}
        level = [child for element in level for child in element]
    if level:
        raise Error(TOO_DEEP)
    if not (pieces := [_piece(character) for character in root.iter("character")]):
        raise Error(_NO_CHARACTER)
    if root.tag == "room" and any(child.tag != "character" for child in root):
        pieces[0] = replace(pieces[0], skipped=(*pieces[0].skipped, _FURNITURE))
    return pieces


def _leaves(parent: Element) -> Iterator[Element]:
    return (element for element in parent.iter("data") if not len(element))


def _piece(character: Element) -> Piece:
    name, initiative, notes, resources, params, skipped = "", "", [], [], [], []
    for leaf in _leaves(character):
        label, text, kind = text_of(leaf.get("name")), text_of(leaf.text), key_of(leaf.get("type", ""))
        if kind == "numberresource":
            resources.append(PieceValue(label, text_of(leaf.get("currentvalue", text)), text))
        elif key_of(label) == "name" and not name:
            name = text
        elif kind == "image" or key_of(label) in ("size", "altitude"):
            skipped += [PICTURE if kind == "image" else LOOK] if text not in ("", "0", "1") else []
        elif label == INITIATIVE:
            initiative = text
        elif kind == "note":
            notes += [text if label == _MEMO else f"{label}: {text}"] if text else []
        else:
            params.append(PieceValue(label, text))
    palette = next(character.iter("chat-palette"), Element(""))
    return Piece(
        UDONARIUM,
        name,
        notes="\n".join(notes),
        palette=text_of(palette.text),
        initiative=initiative,
        resources=tuple(resources),
        params=tuple(params),
        system=text_of(palette.get("dicebot")),
        remarks=(_DISCARDED,) if character.get("location.name") == "graveyard" else (),
        skipped=tuple(skipped),
    )


def write_zip(pieces: Sequence[Piece]) -> bytes:
    """Udonarium loads every XML file of a zip. A `<room>` would replace the whole room, so each has its own."""
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for position, piece in enumerate(pieces):
            archive.writestr(f"{position + 1}/data.xml" if position else "data.xml", _xml(piece))
    return buffer.getvalue()


def _xml(piece: Piece) -> str:
    def data(parent: Element, name: str, text: str | None = None, **attributes: str) -> Element:
        element = SubElement(parent, "data", attributes, name=name)
        element.text = text
        return element

    root = Element("character", {"location.name": "table", "location.x": "0", "location.y": "0", "posZ": "0"})
    character = data(root, "character")
    data(data(character, "image"), "imageIdentifier", type="image")
    common, detail = data(character, "common"), data(character, "detail")
    data(common, "name", piece.name)
    data(common, "size", "1")
    resources, params = data(detail, "リソース"), data(detail, "能力値")
    for label, text, maximum in piece.resources:
        data(resources, label, maximum or str(max(int(text), 100)), type="numberResource", currentValue=text)
    for label, text, _ in (*piece.params, PieceValue(INITIATIVE, piece.initiative)):
        data(params, label, text)
    data(data(detail, "情報"), _MEMO, piece.notes, type="note")
    SubElement(root, "chat-palette", dicebot=piece.system).text = piece.palette
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_IN_XML.sub(
        "\ufffd", tostring(root, encoding="unicode")
    )
