"""Reading JSON that many sites write, each in its own way."""

import json
import re
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.palette import key_of

_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f]")

_NOT_A_LIST = Text("{place} は配列のはずですが、違う値です。", "{place} should be a list, and is not.")
_NOT_AN_OBJECT = Text(
    "{place} はオブジェクトのはずですが、違う値です。", "{place} should be an object, and is not."
)


def text_of(value: object) -> str:
    """Sites write numbers as strings and strings as numbers."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)
    # Half of a surrogate pair, from a site that cut a name short, could never be written out again.
    text = text.encode(errors="replace").decode()
    lines = _CONTROLS.sub("", text).replace("\xa0", " ").splitlines()
    return "\n".join(line.rstrip() for line in lines).strip()


def one_line(text: str) -> str:
    return re.sub(r"[\n\t\xa0]+", " ", text)


def object_of(value: object, place: str) -> dict[str, Any]:
    """With its keys in one case."""
    if not isinstance(value, dict):
        raise Error(_NOT_AN_OBJECT(place=place))
    return {key_of(key): item for key, item in value.items()}


def list_of(value: object, place: str) -> list[Any]:
    if value is None or value == "":
        return []
    if not isinstance(value, list):
        raise Error(_NOT_A_LIST(place=place))
    return value
