"""Files that have to be turned into text before they are read: which kind each is, and why one is refused."""

import re
from typing import Literal, TypeAlias

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.saves.documents import EMPTY, NOT_UTF8

Kind: TypeAlias = Literal["html", "word", "pdf"]
Fault: TypeAlias = Literal["damaged", "encoding", "fonts", "locked", "scan", "too_long", "too_many_pages"]

CHARACTER_LIMIT = 300_000
"""Of a scenario's text. A long published one has a third of that."""
PAGE_LIMIT = 500

FAULTS: dict[Fault, Text] = {
    "damaged": Text(
        "ファイルが壊れているか、途中で切れています。もう一度ダウンロードするか、保存し直してください。",
        "The file is damaged or cut off. Download or save it again.",
    ),
    "encoding": NOT_UTF8,
    "fonts": Text(
        "このPDFのフォントからは、文字を取り出せません。テキスト版やWord版を使うか、文字認識（OCR）でテキストにしてください。",
        "The characters cannot be recovered from this PDF’s fonts. Use a text or Word version, or run it through OCR.",
    ),
    "locked": Text(
        "パスワードで保護されています。パスワードを外して保存し直すか、開いて本文をコピーし、貼り付けてください。",
        "It is locked with a password. Save it without one, or open it and paste its text.",
    ),
    "scan": Text(
        "このPDFには文字がありません。スキャンや画像のPDFは、文字認識（OCR）でテキストにしてください。",
        "This PDF has no text. A scan or a picture has to go through OCR first.",
    ),
    "too_long": Text(
        "文章が長すぎます（{limit}文字まで）。シナリオごとに分けてください。",
        "The text is too long; the limit is {limit} characters. Split it into its scenarios.",
    )(limit=f"{CHARACTER_LIMIT:,}"),
    "too_many_pages": Text(
        "ページが多すぎます（{limit}ページまで）。使うページだけのPDFにしてください。",
        "It has too many pages; the limit is {limit}. Make a PDF of the pages that you need.",
    )(limit=PAGE_LIMIT),
}
_OLD_WORD = Text(
    "古いWord形式（.doc）は読めません。Wordで .docx かPDFとして保存し直してください。",
    "The old Word format (.doc) is not read. Save it from Word as .docx or PDF.",
)
_OTHER_FORMAT = Text(
    "この形式（.{suffix}）は読めません。.docx、PDF、HTML、テキストのどれかで保存し直してください。",
    "This format (.{suffix}) is not read. Save it as .docx, PDF, HTML or text.",
)
_IN_FILE = Text("{name}：{cause}", "{name}: {cause}")

_SUFFIXES: dict[str, Kind] = {"pdf": "pdf", "docx": "word", "html": "html", "htm": "html", "xhtml": "html"}
_OTHER_SUFFIXES = ("rtf", "odt", "pages", "epub", "mht", "mhtml", "webarchive", "xls", "xlsx", "ppt", "pptx")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|html[\s>])", re.I)


def kind_of(name: str, data: bytes) -> Kind | None:
    """None for a file that needs no turning into text. Its content counts first: a phone may drop its suffix."""
    suffix = name.rpartition(".")[2].lower()
    if data.startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(b"PK\3\4") and b"word/document" in data:
        return "word"
    if _PAGE.match(data):
        return "html"
    if suffix in _OTHER_SUFFIXES or data.startswith(b"{\\rtf"):
        raise Error(in_file(name, _OTHER_FORMAT(suffix=suffix if suffix in _OTHER_SUFFIXES else "rtf")))
    if data.startswith(_OLD_OFFICE):  # Word also wraps a locked .docx in the old format.
        is_locked = "EncryptedPackage".encode("utf-16-le") in data
        raise Error(in_file(name, FAULTS["locked"] if is_locked else _OLD_WORD))
    if suffix in _SUFFIXES and not data:
        raise Error(in_file(name, EMPTY))
    return _SUFFIXES.get(suffix)


def in_file(name: str, cause: Text) -> Text:
    return _IN_FILE(name=name, cause=cause)
