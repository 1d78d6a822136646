"""The one import box: telling from a file's content what it is."""

import re
from typing import Any, NamedTuple, TypeAlias

from takumori.base.errors import Error
from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.text import Text
from takumori.dice.palette import key_of, read_palette
from takumori.exchange.cocofolia import read_cocofolia
from takumori.exchange.hokanjo import is_hokanjo_text, read_hokanjo_json, read_hokanjo_text
from takumori.exchange.loose import object_of, text_of
from takumori.exchange.parcels import Handout, link_content, read_character, read_handout
from takumori.exchange.piece import PALETTE, Piece
from takumori.games.roster import CHARACTER_LIMIT
from takumori.saves.backup import tables_of
from takumori.saves.documents import EMPTY, NOT_UTF8, as_text, check_size, read_json, unseal
from takumori.table.table import Table

TEXT_LIMIT = 200_000
"""Characters of a sheet site's text export. Real ones have a few thousand."""

_COMMAND = re.compile(
    r"s?(ccb?\s*[<(≤≦]|resb?\(|cbrb?\(|sgs|choice|c\(|x\d+ |d\d)|:\S+[-+=]"
    r"|s?(?=[\d({])\S*?[\d)}](d(?![a-w,.])|hw|sgs|[bru]\d)"
)
_FENCE = re.compile(r"\A```[a-z]*\s")
_EMBEDDED_JSON = re.compile(r'\{\s*"(kind|takumori|game)"\s*:')

_UNKNOWN = Text(
    "形式がわかりません。読めるのは、ココフォリアの駒、キャラクター保管所、ユドナリウム、チャットパレット、卓守のファイルとリンクです。",
    "The format is not recognised. Cocofolia pieces, Character Hokanjo, Udonarium, chat palettes and Takumori’s files and links are read.",
)
_AN_ADDRESS = Text(
    "シートのURLからは読み込めません（このアプリは通信しません）。サイトの「ココフォリア駒出力」やテキスト出力を貼り付けてください。",
    "A sheet’s address cannot be read, since this app never goes online. Paste the site’s Cocofolia or text export instead.",
)
_WORDS_BEFORE = Text(
    "JSONの前に余分な文字があります。{line}行目の波かっこから後ろだけを貼り付けてください。",
    "There is other text before the JSON. Paste it from the brace on line {line}.",
)
_MIXED = Text(
    "種類の違うデータが混ざっています。キャラクター以外は、1つずつ取り込んでください。",
    "It mixes different kinds of data. Import anything other than characters one at a time.",
)
_TOO_LONG = Text(
    "テキストが長すぎます（{limit}文字まで）。", "The text is too long; the limit is {limit} characters."
)
_TOO_MANY = Text(
    "キャラクターが多すぎます（{limit}人まで）。", "There are too many characters; the limit is {limit}."
)


class Native(NamedTuple):
    game: str
    character: Any


class Scenario(NamedTuple):
    game: str
    text: str


Arrival: TypeAlias = Piece | Native | Handout | Scenario | Table


def read_anything(data: bytes | str) -> list[Arrival]:
    """At least one thing, or an `Error` that names the cause."""
    check_size(data)
    if isinstance(data, bytes) and data.startswith((b"PK\3\4", b"PK\5\6")):
        from takumori.exchange.udonarium import read_zip

        found: list[Arrival] = [*read_zip(data)]
    else:
        found = _read_text(as_text(data).strip())
    if not found:
        raise Error(EMPTY)
    if len(found) > CHARACTER_LIMIT:
        raise Error(_TOO_MANY(limit=CHARACTER_LIMIT))
    if len(found) > 1 and not any(
        all(isinstance(each, kind) for each in found) for kind in (Piece | Native, Table)
    ):
        raise Error(_MIXED)
    return found


def _read_text(text: str) -> list[Arrival]:
    if text.startswith("`"):  # As a chat app quotes code.
        text = _FENCE.sub("", text, count=1).strip("`").strip()
    if not text:
        return []
    if "\0" in text:  # UTF-16 with no byte-order mark happens to be valid UTF-8.
        raise Error(NOT_UTF8)
    if re.match(r'\[?\s*\{\s*["“”\'}]|[\[{]\s*\]?$', text):
        return _read_json(text)
    if re.match("<(?!http)", text):
        from takumori.exchange.udonarium import read_xml

        return [*read_xml(text)]
    if is_hokanjo_text(text):
        _check_length(text, TEXT_LIMIT)
        return [read_hokanjo_text(text)]
    if found := _EMBEDDED_JSON.search(text):
        raise Error(_WORDS_BEFORE(line=text.count("\n", 0, found.start()) + 1))
    if (content := link_content(text)) is not None:
        return _read_json(as_text(content))
    _check_length(text, PARAGRAPH_LIMIT)
    if any(_COMMAND.match(key_of(line)) for section in read_palette(text).sections for line in section.lines):
        return [Piece(PALETTE, palette=text_of(text))]
    raise Error(_AN_ADDRESS if re.match(r"https?://", text) else _UNKNOWN)


def _check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        raise Error(_TOO_LONG(limit=limit))


def _read_json(text: str) -> list[Arrival]:
    lines = [line.strip() for line in text.split("\n", CHARACTER_LIMIT * 2) if line.strip()]
    one_a_line = all(line.startswith("{") and line.endswith("}") for line in lines)
    found: list[Arrival] = []
    for source in lines if one_a_line else [text]:
        value = read_json(source)
        for document in value[: CHARACTER_LIMIT + 1] if isinstance(value, list) else [value]:
            found += _read_object(document, source)
    return found


def _read_object(document: object, source: str) -> list[Arrival]:
    fields = object_of(document, "JSON")
    match fields.get("takumori"):
        case None:
            pass
        case "character":
            return [Native(*read_character(document))]
        case "handout":
            return [read_handout(document)]
        case "scenario":
            return [Scenario(str(unseal(document, "scenario").get("game")), source)]
        case _:
            return [*tables_of(unseal(document, "backup"))]
    if key_of(text_of(fields.get("kind"))) == "character":
        return [read_cocofolia(fields)]
    if "game" in fields:
        return [read_hokanjo_json(fields)]
    if fields.keys() & {"status", "params", "commands"}:  # A piece without its envelope.
        return [read_cocofolia({"data": fields})]
    raise Error(_UNKNOWN)
