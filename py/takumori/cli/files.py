"""Files that the user names on the command line."""

import sys
from pathlib import Path

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.saves.documents import SIZE_LIMIT

_UNREADABLE = Text("{path} を読めません：{cause}", "{path} cannot be read: {cause}")
_UNWRITABLE = Text("{path} に書き出せません：{cause}", "{path} cannot be written: {cause}")


def read_file(name: str) -> bytes:
    """`-` is standard input. One byte past the limit is enough for a reader to refuse."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(SIZE_LIMIT + 1)
        with Path(name).open("rb") as file:
            return file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise Error(_UNREADABLE(path=name, cause=str(error.strerror))) from error


def write_file(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise Error(_UNWRITABLE(path=str(path), cause=str(error.strerror))) from error
