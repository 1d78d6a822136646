"""One document out of several files."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import PurePath

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.exchange.documents import in_file
from takumori.saves.documents import EMPTY, NOT_UTF8, as_text
from takumori.scenario_text.sections import chapters_of

_NOT_PROSE = Text(
    "シナリオの文章ではありません。ほかのデータは、1つずつ選んでください。",
    "This is not a scenario’s text. Choose other data one file at a time.",
)
_DATA = re.compile(r'\s*(\[?\s*\{\s*"|<\?xml|<character)')
_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*?\n---\n", re.S)
_WORDS_ABOVE = "。\n\n"


def text_of_file(name: str, data: bytes | str) -> str:
    """A refusal names the file."""
    try:
        if isinstance(data, bytes) and data.startswith((b"PK\3\4", b"\x89PNG", b"\xff\xd8")):
            raise Error(_NOT_PROSE)
        text = as_text(data)
        if "\0" in text or _DATA.match(text):
            raise Error(NOT_UTF8 if "\0" in text else _NOT_PROSE)
    except Error as error:
        raise Error(in_file(name, error.text)) from error
    return "\n".join(text.splitlines())


def joined(files: Iterable[tuple[str, str]]) -> str:
    """Of names and texts, with 2 before 10. A file that opens with no heading gets its name as one.

    Its first words would otherwise join the last section of the file before, which may be a handout.
    """
    texts = [(name, text.strip("\n")) for name, text in sorted(files, key=_place) if text.strip()]
    if len(texts) == 1:
        return texts[0][1]
    return "\n\n".join(
        text if _has_heading(text, anywhere=not at) else f"# {_stem(name)}\n\n{text}"
        for at, (name, text) in enumerate(texts)
    )


def empty_among(files: Iterable[tuple[str, str]]) -> list[Text]:
    """Authors leave such files as placeholders. One may also be a failed export, so each is named."""
    return [in_file(name, EMPTY) for name, text in files if not text.strip()]


def _stem(name: str) -> str:
    """Apple's file names have が as two characters."""
    return " ".join(unicodedata.normalize("NFC", PurePath(name).stem).split())


def _place(file: tuple[str, str]) -> tuple[list[str | int], str]:
    name = unicodedata.normalize("NFKC", str(PurePath(file[0]).with_name(_stem(file[0]) or "_"))).casefold()
    return [int(part) if at % 2 else part for at, part in enumerate(re.split(r"(\d+)", name))], file[0]


def _has_heading(text: str, *, anywhere: bool) -> bool:
    """With words above it, a first line is not taken for a title just because it is short."""
    above, *chapters = chapters_of(_WORDS_ABOVE + _FRONT_MATTER.sub("", text))
    marked = [each for each in chapters if each.name and each.lead.strip() != each.name]
    return bool(marked) and (anywhere or (marked[0] is chapters[0] and above.text == _WORDS_ABOVE.strip()))
