"""The envelope of everything that is stored or exported: its kind and its version."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, TypeAlias

from takumori.base.errors import Error
from takumori.base.text import Text

VERSION = 3
SIZE_LIMIT = 64 * 2**20
"""In bytes or characters. The log is compressed in storage, and some 900 bytes an entry in an indented file."""
DEPTH_LIMIT = 40

DocumentKind: TypeAlias = Literal["table", "backup", "scenario", "character", "handout"]
Document: TypeAlias = dict[str, Any]

KINDS: dict[str, Text] = {
    "table": Text("卓の保存データ", "a stored table"),
    "backup": Text("バックアップ", "a backup"),
    "scenario": Text("シナリオ", "a scenario"),
    "character": Text("キャラクター", "a character"),
    "handout": Text("ハンドアウト", "a handout"),
}

_TOO_LARGE = Text(
    "ファイルが大きすぎます（{limit} MBまで）。", "The file is too large; the limit is {limit} MB."
)
TOO_DEEP = Text(
    "入れ子が深すぎます（{limit}段まで）。", "It is nested too deeply; the limit is {limit} levels."
)(limit=DEPTH_LIMIT)
EMPTY = Text("中身が空です。", "It is empty.")
NOT_UTF8 = Text(
    "文字コードがUTF-8ではありません。UTF-8で保存し直してください。",
    "The file is not in UTF-8. Save it again as UTF-8.",
)
_CUT_OFF = Text("ファイルが途中で切れています。", "The file is cut off.")
_NOT_JSON = Text(
    "JSONとして読めません（{line}行目{column}文字目）。途中で切れているか、壊れています。",
    "It is not valid JSON (line {line}, column {column}). It is cut off or damaged.",
)
_NOT_OURS = Text("卓守のファイルではありません。", "This is not a Takumori file.")
_OTHER_KIND = Text("これは{found}です。{wanted}を選んでください。", "This is {found}; choose {wanted}.")
_NEWER = Text(
    "新しいバージョンの卓守で保存されています（形式{version}）。アプリを更新してから開いてください。",
    "It was saved by a newer Takumori (format {version}). Update the app to open it.",
)


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


def seal(kind: DocumentKind, **content: Any) -> Document:
    return {"takumori": kind, "version": VERSION, **content}


def dump(document: object) -> str:
    return _ENCODER.encode(document)


def check_size(data: bytes | str) -> None:
    if len(data) > SIZE_LIMIT:
        raise Error(_TOO_LARGE(limit=SIZE_LIMIT // 2**20))


def as_text(data: bytes | str) -> str:
    """A user's file or pasted text, within the size limit."""
    check_size(data)
    try:
        return data.removeprefix("\ufeff") if isinstance(data, str) else data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Error(_CUT_OFF if error.reason == "unexpected end of data" else NOT_UTF8) from error


def parse_json(text: str) -> Any:
    if not text.strip():
        raise Error(EMPTY)
    with json_faults():
        return json.loads(text)


@contextmanager
def json_faults() -> Iterator[None]:
    """Raises whatever `json` does as an `Error`."""
    try:
        yield
    except Error:
        raise
    except json.JSONDecodeError as error:
        raise Error(_NOT_JSON(line=error.lineno, column=error.colno)) from error
    except RecursionError as error:
        raise Error(TOO_DEEP) from error
    except ValueError as error:  # An integer of thousands of digits.
        raise Error(_NOT_OURS) from error


def read_json(data: bytes | str) -> Any:
    """JSON from outside, held to the size and depth limits."""
    check_depth(value := parse_json(as_text(data)), DEPTH_LIMIT)
    return value


def check_depth(value: object, limit: int) -> None:
    level = [value]
    for _ in range(limit):
        inner = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        if not (level := [item for items in inner for item in items]):
            return
    raise Error(TOO_DEEP)


def check_envelope(document: object, kind: DocumentKind) -> Document:
    if not isinstance(document, dict) or str(document.get("takumori")) not in KINDS:
        raise Error(_NOT_OURS)
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Error(_NOT_OURS)
    if version > VERSION:
        raise Error(_NEWER(version=version))
    if document["takumori"] != kind:
        raise Error(_OTHER_KIND(found=KINDS[document["takumori"]], wanted=KINDS[kind]))
    return document


def upgraded(content: Document, version: int) -> Document:
    """What was written in this version, as the present one would have it."""
    for old in range(version, VERSION):
        from takumori.saves.migrations import migrated

        content = migrated(content, old) | {"version": old + 1}
    return content


def unseal(document: object, kind: DocumentKind) -> Document:
    """Check the envelope, and bring the content up to the present version."""
    content = check_envelope(document, kind)
    return upgraded(content, content["version"])


def write_document(kind: DocumentKind, **content: Any) -> bytes:
    """A file for people to keep: indented, so that it can be read and compared."""
    return json.dumps(seal(kind, **content), ensure_ascii=False, indent=1).encode(errors="replace")


def read_document(data: bytes | str, kind: DocumentKind) -> Document:
    return unseal(read_json(data), kind)
