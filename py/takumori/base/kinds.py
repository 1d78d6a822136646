"""The declared types of records' fields, and whether a value is of one."""

import dataclasses
from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from takumori.base.errors import Error
from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.records import specs

NUMBER_LIMIT = 10**12
"""Of a number whose field states no limits of its own."""


def _field_kinds(cls: Any) -> dict[str, Any]:
    """With the type variables of a generic base filled in: a `World[Hero]` has a tuple of `Hero`s."""
    given = {
        variable: argument
        for each in reversed(cls.__mro__)  # A base may pass its variable on, for a subclass to fill in.
        for base in vars(each).get("__orig_bases__", ())
        for variable, argument in zip(
            getattr(get_origin(base), "__parameters__", ()), get_args(base), strict=False
        )
    }

    def filled(kind: Any) -> Any:
        variables = getattr(kind, "__parameters__", ()) if get_origin(kind) else ()
        return kind[tuple(given.get(each, Any) for each in variables)] if variables else kind

    return {field.name: filled(field.type) for field in dataclasses.fields(cls)}


field_kinds: Callable[[Any], dict[str, Any]] = cache(_field_kinds)


def entry_kind(kind: Any) -> Any:
    """What a `tuple[X, ...]` holds, or None for any other type."""
    return get_args(kind)[0] if get_origin(kind) is tuple else None


def conforms(value: Any, kind: Any) -> bool:
    """Whether a value is of this type throughout, and within the limits that forms enforce."""
    if kind is Any or isinstance(kind, str):  # A quoted type is a recursive one, which the codec checks.
        return True
    if get_origin(kind) in (Union, UnionType):
        return any(conforms(value, each) for each in get_args(kind))
    if get_origin(kind) is Literal:
        return value in get_args(kind)
    if entry := entry_kind(kind):
        return type(value) is tuple and all(conforms(each, entry) for each in value)
    if type(value) is not kind:
        return False
    if dataclasses.is_dataclass(value):
        return all(fits_field(kind, name, getattr(value, name)) for name in field_kinds(kind))
    if kind is int:
        return bool(abs(value) <= NUMBER_LIMIT)
    return kind is not str or len(value) <= PARAGRAPH_LIMIT


def fits_field(owner: type, name: str, value: Any) -> bool:
    kinds = field_kinds(owner)
    if name not in kinds or not conforms(value, kinds[name]):
        return False
    try:
        if spec := specs(owner).get(name):
            spec.check(value)
    except Error:
        return False
    return True
