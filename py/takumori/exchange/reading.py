"""The one import box: telling from a file's content what it is."""

import re
from typing import Any, NamedTuple, TypeAlias

from takumori.base.errors import Error
from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.dice.palette import key_of, read_palette
from takumori.engine.registry import NAMES
from takumori.engine.roster import CHARACTER_LIMIT
from takumori.exchange.cocofolia import read_cocofolia
from takumori.exchange.formats import marks_of, read_hokanjo_json, read_site_sheet
from takumori.exchange.hokanjo import is_hokanjo_text
from takumori.exchange.loose_json import object_of, text_of
from takumori.exchange.own_files import SentHandout, link_content, read_character, read_handout
from takumori.exchange.palettes import commands_first, looks_like_dice
from takumori.exchange.papers import papers_of
from takumori.exchange.piece import PALETTE, Piece, UnreadSheet
from takumori.saves.backup import tables_of
from takumori.saves.documents import EMPTY, NOT_UTF8, as_text, check_size, dump, read_json, unseal
from takumori.saves.pictures import KeepPicture, take_pictures
from takumori.table.table import Table

TEXT_LIMIT = 200_000
"""Characters of a sheet site's text export. Real ones have a few thousand."""

_ABILITIES_OF_A_SHEET = 4
_FENCE = re.compile(r"\A```[a-z]*\s")
_EMBEDDED_JSON = re.compile(r'\{\s*"(kind|takumori|game)"\s*:')

_UNKNOWN = Text(
    "形式がわかりません。読めるのは、ココフォリアの駒、いあきゃら、キャラクター保管所、Charaeno、ユドナリウム、チャットパレット、卓守のファイルとリンクです。",
    "The format is not recognised. Cocofolia pieces, Iachara, Character Hokanjo, Charaeno, "
    "Udonarium, chat palettes and Takumori’s files and links are read.",
)
UNKNOWN_SHEET = Text(
    "読めない形式のシートです。サイトの「ココフォリア駒出力」か、ダイスの行だけを貼り付けてください。",
    "This sheet is in a format that is not read. Paste the site’s Cocofolia export, or only the lines of dice.",
)
_AN_ADDRESS = Text(
    "シートのURLからは取り込めません（このアプリは通信しません）。サイトの「ココフォリア駒出力」やテキスト出力を貼り付けてください。",
    "A sheet’s address cannot be imported, since this app never goes online. Paste the site’s Cocofolia or text export instead.",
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


class OwnCharacter(NamedTuple):
    game: str
    character: Any
    doubts: tuple[Text, ...] | None = None
    """What was guessed, if it was read from a typed text."""
    papers: tuple[SentHandout, ...] = ()
    """Those that it was saved with on leaving a seat."""


class ScenarioArrival(NamedTuple):
    game: str
    text: str


class Papers(NamedTuple):
    """The folder that a backup holds beside its tables."""

    handouts: tuple[SentHandout, ...]


Arrival: TypeAlias = Piece | OwnCharacter | SentHandout | ScenarioArrival | Table | Papers


def read_anything(data: bytes | str, keep: KeepPicture | None = None) -> list[Arrival]:
    """At least one thing, or an `Error` that names the cause."""
    check_size(data)
    if isinstance(data, bytes) and data.startswith((b"PK\3\4", b"PK\5\6")):
        from takumori.exchange.udonarium import read_zip

        found: list[Arrival] = [*read_zip(data)]
    else:
        found = _read_text(as_text(data).strip(), keep)
    if not found:
        raise Error(EMPTY)
    if sum(not isinstance(each, Table | Papers) for each in found) > CHARACTER_LIMIT:
        raise Error(_TOO_MANY(limit=CHARACTER_LIMIT))
    if len(found) > 1 and not any(
        all(isinstance(each, kind) for each in found) for kind in (Piece | OwnCharacter, Table | Papers)
    ):
        raise Error(_MIXED)
    return [
        replace(each, palette=commands_first(each.palette)) if isinstance(each, Piece) else each
        for each in found
    ]


def _read_text(text: str, keep: KeepPicture | None) -> list[Arrival]:
    if text.startswith("`"):  # As a chat app quotes code.
        text = _FENCE.sub("", text, count=1).strip("`").strip()
    if not text:
        return []
    if "\0" in text:  # UTF-16 with no byte-order mark happens to be valid UTF-8.
        raise Error(NOT_UTF8)
    if re.match(r'\[?\s*\{\s*["“”\'}]|[\[{]\s*\]?$', text):
        return _read_json(text, keep)
    if re.match("<(?!http)[ -~]", text):
        from takumori.exchange.udonarium import read_xml

        return [*read_xml(text)]
    if from_hokanjo := is_hokanjo_text(text):
        _check_length(text, TEXT_LIMIT)
    if (
        (from_hokanjo or "【" in text)
        and len(text) <= TEXT_LIMIT
        and (piece := read_site_sheet(text_of(text)))
    ):
        return [piece]
    if found := _EMBEDDED_JSON.search(text):
        raise Error(_WORDS_BEFORE(line=text.count("\n", 0, found.start()) + 1))
    if (content := link_content(text)) is not None:
        return _read_json(as_text(content), None)
    _check_length(text, PARAGRAPH_LIMIT)
    lines = [line for section in read_palette(text).sections for line in section.lines]
    if any(map(looks_like_dice, lines)):
        if _is_a_sheet(lines):
            raise UnreadSheet(UNKNOWN_SHEET)
        return [Piece(PALETTE, palette=text_of(text))]
    raise Error(_AN_ADDRESS if re.match(r"https?://", text) else _UNKNOWN)


def _is_a_sheet(lines: list[str]) -> bool:
    """Mostly words, among which stand a game's abilities: its dice are then only a memo."""
    prose = [key_of(line) for line in lines if not looks_like_dice(line) and "{" not in key_of(line)]
    words = set(re.findall(r"[^\W\d]+", " ".join(prose)))
    return 2 * len(prose) > len(lines) and any(
        len(words & marks_of(game).labels) >= _ABILITIES_OF_A_SHEET for game in NAMES
    )


def _check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        raise Error(_TOO_LONG(limit=limit))


def is_mostly_commands(text: str) -> bool:
    """As a chat palette is. A scenario has a line of dice only here and there."""
    lines = [line for section in read_palette(text).sections for line in section.lines]
    return 3 * sum(looks_like_dice(line) or "{" in key_of(line) for line in lines) >= len(lines)


def _read_json(text: str, keep: KeepPicture | None) -> list[Arrival]:
    lines = [line.strip() for line in text.split("\n", CHARACTER_LIMIT * 2) if line.strip()]
    one_a_line = all(line.startswith("{") and line.endswith("}") for line in lines)
    found: list[Arrival] = []
    for source in lines if one_a_line else [text]:
        value = read_json(source)
        for document in value[: CHARACTER_LIMIT + 1] if isinstance(value, list) else [value]:
            found += _read_object(document, keep)
    return found


def _read_object(document: object, keep: KeepPicture | None) -> list[Arrival]:
    fields = object_of(document, "JSON")
    match fields.get("takumori"):
        case None:
            pass
        case "character":
            native = OwnCharacter(*read_character(document), papers=papers_of(fields))
            take_pictures(fields, keep)
            return [native]
        case "handout":
            return [read_handout(document)]
        case "scenario":
            game = str(unseal(document, "scenario").get("game"))
            take_pictures(fields, keep)
            return [ScenarioArrival(game, dump({**fields, "pictures": {}}))]
        case _:
            papers = papers_of(backup := unseal(document, "backup"))
            return [*tables_of(backup, keep), *([Papers(papers)] if papers else [])]
    if key_of(text_of(fields.get("kind"))) == "character":
        return [read_cocofolia(fields)]
    if "game" in fields:
        return [read_hokanjo_json(fields)]
    if fields.keys() & {"status", "params", "commands"}:  # A piece without its envelope.
        return [read_cocofolia({"data": fields})]
    if piece := read_site_sheet(fields):
        return [piece]
    raise Error(_UNKNOWN)
