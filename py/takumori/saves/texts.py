"""Saves hold a text's id and parameters, so that the log can be read in either language."""

from functools import cache
from string import Formatter
from typing import Any

from takumori.base.text import Param, Text, named_texts
from takumori.engine.registry import NAMES, manifest_of


def encode_param(value: Param) -> Any:
    if isinstance(value, Text):
        if not value.id:
            raise TypeError(f"only texts from a Catalog can be saved: {value.en!r}")
        return {"$": value.id, **{name: encode_param(param) for name, param in value.params}}
    return [encode_param(item) for item in value] if isinstance(value, tuple) else value


def decode_param(raw: object) -> Param:
    if isinstance(raw, dict) and "$" in raw:
        params = {name: decode_param(param) for name, param in raw.items() if name != "$"}
        text_id = str(raw["$"])
        text = _find(text_id)
        if text is None or not _names_in(text.ja + text.en) <= params.keys():
            text = _stand_in(text_id, [name for name in params if name.isidentifier()])
        return Text(text.ja, text.en, text_id, tuple(params.items()))
    if isinstance(raw, list):
        return tuple(decode_param(item) for item in raw)
    if isinstance(raw, str | int):
        return raw
    raise TypeError(f"{type(raw).__name__} is no parameter")


def _find(text_id: str) -> Text | None:
    """A table's game has loaded its own texts. A table without a game may have rolled any game's dice."""
    known, prefix = named_texts(), text_id.partition(".")[0]
    if text_id not in known and prefix in NAMES:
        manifest_of(prefix)
    return known.get(text_id)


@cache
def _names_in(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def _stand_in(text_id: str, names: list[str]) -> Text:
    """One unknown log line must not keep a table from opening."""
    template = " ".join(["[?]", *(f"{{{name}}}" for name in names)])
    return Text(template, template, text_id)
