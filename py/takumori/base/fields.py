"""Fields that users edit: each says once what it is called and what it accepts.

Forms, the `Edit` command and file imports all read the same spec. A link is chosen and not typed, and has its own.
"""

import dataclasses
import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar, cast

from takumori.base.errors import Error
from takumori.base.text import Param, Text

K = TypeVar("K", bound=str)

LINE_LIMIT = 200
PARAGRAPH_LIMIT = 20_000
PICTURE_NAME = re.compile("[0-9a-f]{64}")

_DASHES = str.maketrans(dict.fromkeys("ー−‐‑–—―", "-"))
_INTEGER = re.compile(r"[+-]?([0-9]{1,3}(,[0-9]{3}){1,4}|[0-9]{1,15})")

_NOT_A_NUMBER = Text("「{text}」は整数として読めません。", "“{text}” is not a whole number.")
_NO_NUMBER = Text("数を入力してください。", "Enter a number.")
_OUT_OF_RANGE = Text("{low}から{high}までの数にしてください。", "Use a number from {low} to {high}.")
_TOO_LONG = Text(
    "{limit}文字までです（いま{length}文字）。", "The limit is {limit} characters; this has {length}."
)
_NO_SUCH_OPTION = Text("「{text}」は選べません。", "“{text}” is not one of the choices.")


def parse_integer(text: str) -> int:
    """Read a whole number as people type it: full-width, signed, spaced or with thousands commas."""
    plain = unicodedata.normalize("NFKC", text).translate(_DASHES).strip()
    plain = re.sub(r"^([+-])\s+", r"\1", plain)
    if not _INTEGER.fullmatch(plain):
        raise Error(_NOT_A_NUMBER(text=text.strip()[:40]) if plain else _NO_NUMBER)
    return int(plain.replace(",", ""))


class Spec(NamedTuple):
    """What a field holds. For text, `high` is the longest length."""

    kind: Literal["number", "line", "paragraph", "choice", "flag"]
    label: Text
    hint: Text | None = None
    low: int = 0
    high: int = 0
    optional: bool = False
    options: Mapping[str, Text] = {}
    validate: Callable[[str], object] | None = None
    rule: str = ""
    spellings: Mapping[str, int] = {}
    """Numbers that a game writes in a way of its own."""

    def parse(self, text: str) -> Any:
        """Turn what was typed into a checked value."""
        value: object = text
        if self.kind == "number":
            plain = unicodedata.normalize("NFKC", text).strip()
            value = None if self.optional and not plain else self.spellings.get(plain) or parse_integer(text)
        elif self.kind == "flag":
            value = text == "true"
        elif self.kind == "line":
            value = text.strip()
        self.check(value)
        return value

    def check(self, value: Any) -> None:
        if self.kind == "number":
            if value is not None and not self.low <= value <= self.high:
                raise Error(_OUT_OF_RANGE(low=self.low, high=self.high))
        elif self.kind == "choice":
            if value not in self.options:
                raise Error(_NO_SUCH_OPTION(text=value))
        elif self.kind != "flag":
            if len(value) > self.high:
                raise Error(_TOO_LONG(limit=self.high, length=len(value)))
            if value and self.validate:
                self.validate(value)

    def show(self, value: Any) -> Param:
        """A value as the log words it."""
        if self.kind == "choice":
            return self.options[value]
        if self.kind == "flag":
            return "✓" if value else "—"
        return "—" if value in (None, "") else cast(Param, value)


def _field(default: object, spec: Spec, *, keyword: bool = False) -> Any:
    """A `keyword` field of a base class takes no place among its subclasses' arguments."""
    return dataclasses.field(default=default, metadata={"spec": spec}, kw_only=keyword)


def number(
    label: Text,
    default: int = 0,
    *,
    low: int = 0,
    high: int = 999,
    hint: Text | None = None,
    keyword: bool = False,
) -> int:
    return cast(int, _field(default, Spec("number", label, hint, low, high), keyword=keyword))


def optional_number(
    label: Text, *, low: int = 0, high: int = 999, hint: Text | None = None, spellings: Mapping[str, int] = {}
) -> int | None:
    """A number that may be blank: no target, or a derived value that nobody has overwritten."""
    return cast(
        None, _field(None, Spec("number", label, hint, low, high, optional=True, spellings=spellings))
    )


def line(
    label: Text,
    default: str = "",
    *,
    hint: Text | None = None,
    validate: Callable[[str], object] | None = None,
    keyword: bool = False,
) -> str:
    """One line of text. `validate` raises `Error` for a bad one, such as a broken dice formula."""
    return cast(
        str, _field(default, Spec("line", label, hint, high=LINE_LIMIT, validate=validate), keyword=keyword)
    )


def paragraph(label: Text, *, hint: Text | None = None) -> str:
    return cast(str, _field("", Spec("paragraph", label, hint, high=PARAGRAPH_LIMIT)))


def choice(
    label: Text, options: Mapping[K, Text], *, hint: Text | None = None, rule: str = "", keyword: bool = False
) -> K:
    """One of `options`, by default the first. A table's setting names the `rule` that it switches."""
    spec = Spec("choice", label, hint, options=cast(Mapping[str, Text], options), rule=rule)
    return cast(K, _field(next(iter(options)), spec, keyword=keyword))


def flag(label: Text, default: bool = False, *, hint: Text | None = None) -> bool:
    return cast(bool, _field(default, Spec("flag", label, hint)))


class PartId(NamedTuple):
    """What a link points at. A file chooses its own ids, so parts of two kinds may have the same one."""

    kind: str
    """The part's `id_prefix`."""
    id: str


class LinkSpec(NamedTuple):
    """How a field names parts of a scenario."""

    kinds: Mapping[str, str]
    """Each kind of part that it can name, by what is stored before the id: nothing, or a tag such as `quest:`."""
    words: tuple[str, ...] = ("",)
    """Values that name no part, such as `party`."""

    def target(self, stored: str) -> PartId | None:
        if not self.kinds:
            kind, _, part_id = stored.partition(":")
            return PartId(kind, part_id)
        for tag, kind in self.kinds.items():
            if stored.startswith(tag) and stored not in self.words:
                return PartId(kind, stored.removeprefix(tag))
        return None


def link(kind: str, *, words: tuple[str, ...] = ("",)) -> str:
    """The id of one part of a scenario, or one of `words`: by default the first."""
    return dataclasses.field(default=words[0], metadata={"link": LinkSpec({"": kind}, words)})


def links(kinds: str | Mapping[str, str] = {}) -> tuple[str, ...]:
    """The ids of parts of one kind or, given tags such as `{"quest:": "quest"}`, of several. With none, of any."""
    spec = LinkSpec({"": kinds} if isinstance(kinds, str) else kinds)
    return dataclasses.field(default=(), metadata={"link": spec})


@cache
def link_specs(cls: Any) -> Mapping[str, LinkSpec]:
    """The links of a record."""
    return {each.name: each.metadata["link"] for each in dataclasses.fields(cls) if "link" in each.metadata}
