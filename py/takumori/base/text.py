"""Sentences in Japanese and English, side by side."""

import zlib
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias, TypeVar

Language: TypeAlias = Literal["ja", "en"]
Param: TypeAlias = "str | int | Text | tuple[Param, ...]"

K = TypeVar("K", bound=str)

LANGUAGES: tuple[Language, ...] = ("ja", "en")
_SEPARATORS = {"ja": "、", "en": ", "}
_named: dict[str, "Text"] = {}


class Text(NamedTuple):
    """A whole sentence with `{parameters}`. Call it to fill them in.

    Users' words go in as parameters, never into the templates. Only a text with an id can be saved.
    """

    ja: str
    en: str
    id: str = ""
    params: tuple[tuple[str, Param], ...] = ()

    def __call__(self, **params: Param) -> "Text":
        return Text(self.ja, self.en, self.id, (*self.params, *params.items()))

    def render(self, language: Language) -> str:
        template = self.ja if language == "ja" else self.en
        if not self.params:
            return template
        return template.format_map({name: render(value, language) for name, value in self.params})


def render(value: Param, language: Language) -> str:
    """Word any parameter; a tuple reads as a list."""
    if isinstance(value, Text):
        return value.render(language)
    if isinstance(value, tuple):
        return _SEPARATORS[language].join(render(item, language) for item in value)
    return str(value)


def name_text(text_id: str, text: Text) -> Text:
    """Give a text the id under which saves refer to it."""
    named = text._replace(id=text_id)
    if _named.setdefault(text_id, named) != named:
        raise ValueError(f"two texts are named {text_id}")
    return named


def name_all(prefix: str, texts: Mapping[K, Text]) -> dict[K, Text]:
    """Name a game's terms, such as its abilities, so that the log can hold them."""
    return {key: name_text(f"{prefix}.{key}", text) for key, text in texts.items()}


def named_texts() -> Mapping[str, Text]:
    return _named


class Catalog:
    """A namespace of texts that may be saved: `class T(Catalog, prefix="fight")`.

    The ids, `prefix.attribute`, are part of the save format. Reword freely, but never rename.
    """

    def __init_subclass__(cls, prefix: str) -> None:
        for name, value in list(vars(cls).items()):
            if isinstance(value, Text):
                setattr(cls, name, name_text(f"{prefix}.{name}", value))


def checksum(words: str) -> str:
    """A short name for a text. Saves and codes hold these, so it never changes."""
    return f"{zlib.crc32(words.encode(errors='replace')):x}"
