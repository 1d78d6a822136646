"""Reads the TOML files that hold a game's rules page, samples and template.

A file has the fields of the record that it is read as. Any text in it may be a pair, `{ ja = "…", en = "…" }`.
"""

import tomllib
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from takumori.base.errors import Error
from takumori.base.text import LANGUAGES, Language, Text
from takumori.saves.codec import decode

T = TypeVar("T")

Included: TypeAlias = Text | list[Text]


class ContentError(Exception):
    """A fault in one of the app's own files. It is no `Error`, which a user would be shown as a refusal."""


def read_bilingual(path: Path, kind: type[T], **includes: Included) -> T:
    """Each pair becomes a `Text`, and `{ include = "name" }` the text or texts that are given that name."""
    return _Reader(None, includes).read(path, kind)


def read_in(language: Language, path: Path, kind: type[T]) -> T:
    """Each pair becomes its string in one language, as a state holds it."""
    # The codec would save the decoded records as the file spells them, with values that repeat a default.
    return deepcopy(_Reader(language, {}).read(path, kind))


class _Reader(NamedTuple):
    language: Language | None
    includes: Mapping[str, Included]

    def read(self, path: Path, kind: type[T]) -> T:
        try:
            return decode(self._resolve(tomllib.loads(path.read_text("utf-8")), "$"), kind)
        except ValueError as error:
            cause = error.text.render("en") if isinstance(error, Error) else error
            raise ContentError(f"{path}: {cause}") from None

    def _resolve(self, value: object, place: str) -> object:
        match value:
            case {"ja": str(ja), "en": str(en), **others} if ja and en and not others:
                return Text(ja, en).render(self.language) if self.language else Text(ja, en)
            case dict() if value.keys() & LANGUAGES:
                raise ValueError(f"{place} must have words in both ja and en, and nothing else.")
            case {"include": str(name), **others} if name in self.includes and not others:
                return self.includes[name]
            case {"include": _}:
                raise ValueError(f"{place} must include one of {list(self.includes)}, and have nothing else.")
            case dict():
                return {key: self._resolve(inner, f"{place}.{key}") for key, inner in value.items()}
            case list():
                entries: list[object] = []
                for position, inner in enumerate(value):
                    found = self._resolve(inner, f"{place}[{position}]")
                    entries += found if isinstance(inner, dict) and isinstance(found, list) else [found]
                return entries
        return value
