"""Records to JSON values and back. Strict, so that a faulty file is refused rather than guessed at."""

import dataclasses
import weakref
from collections.abc import Callable, Iterator
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin

import cattrs
from cattrs.cols import homogenous_tuple_structure_factory, is_sequence
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from takumori.base.errors import Error
from takumori.base.fields import PARAGRAPH_LIMIT, Spec
from takumori.base.listed import Listed
from takumori.base.records import specs
from takumori.base.text import Text
from takumori.engine.edits import LIST_LIMIT
from takumori.engine.events import Contribution
from takumori.saves.texts import decode_param, encode_param
from takumori.table.ceilings import HEADROOM, TOO_MANY, check_length, check_sizes

T = TypeVar("T")

_AMOUNT = 99
"""A range that reaches this far counts something that play adds to, such as points. A shorter one is a rank."""

_FAULTY = Text("{place} が正しくありません：{cause}", "{place} is faulty: {cause}")
_ABSENT = Text("必要な項目がありません。", "A required field is missing.")
_UNKNOWN = Text("対応していない項目があります（{names}）。", "It has unknown fields ({names}).")
_WRONG_KIND = Text("値の種類が違います。", "The value is of the wrong kind.")
_NO_OPTION = Text("次のどれかが必要です：{options}。", "One of these is expected: {options}.")
_NO_KIND = Text("kind には、次のどれかが必要です：{options}。", "Its kind must be one of these: {options}.")
_EXPECTED = {
    int: Text("整数が必要です。", "A whole number is expected."),
    str: Text("文字列が必要です。", "Text is expected."),
    bool: Text("true か false が必要です。", "true or false is expected."),
    list: Text("配列が必要です。", "A list is expected."),
    dict: Text("オブジェクトが必要です。", "An object is expected."),
}

_converter = cattrs.Converter(unstruct_collection_overrides={tuple: list})
_encoded: dict[int, tuple[object, Any]] = {}
"""The JSON value of each living record, by identity: a save encodes only what an action changed."""


def encode(value: object) -> Any:
    """The result shares parts with earlier results, so it must not be changed."""
    return _converter.unstructure(value)


def decode(raw: object, kind: type[T], place: str = "$") -> T:
    """Raises an `Error` that names the place and the cause."""
    try:
        return _converter.structure(raw, kind)
    except (
        cattrs.BaseValidationError,
        cattrs.ForbiddenExtraKeysError,
        cattrs.StructureHandlerNotFoundError,  # An edit may aim at a part that is never read on its own.
        LookupError,
        ValueError,
        TypeError,
    ) as error:
        raise Error(_explain(error, place)) from error


def check_fields(value: object, place: str = "$") -> None:
    """Hold a record from outside to the limits that its forms enforce."""
    for where, item, spec in values_in(value, place):
        if spec:
            _check_field(item, where, spec)
        elif type(item) is str:
            check_length(item, where, PARAGRAPH_LIMIT)
        elif type(item) is tuple and len(item) > LIST_LIMIT:
            raise Error(TOO_MANY(place=where, limit=LIST_LIMIT))


def check_played(value: object, place: str) -> None:
    """The same for sheets and books, whose texts, lists and amounts play can take further than a form can."""
    check_sizes(value, place, every_list=True)
    for where, item, spec in values_in(value, place):
        if spec:
            high = spec.high * (HEADROOM if spec.high >= _AMOUNT else 1)
            _check_field(item, where, spec._replace(high=high))


def values_in(value: Any, place: str, spec: Spec | None = None) -> Iterator[tuple[str, Any, Spec | None]]:
    """Lists and numbers too, each after its place in a file, for a message to name."""
    yield place, value, spec
    if type(value) is tuple:
        for position, item in enumerate(value):
            yield from values_in(item, f"{place}[{position}]")
    elif dataclasses.is_dataclass(value):
        for name, item in vars(value).items():
            yield from values_in(item, f"{place}.{name}", specs(type(value)).get(name))


def _check_field(value: object, place: str, spec: Spec) -> None:
    try:
        spec.check(value)
    except Error as error:
        raise Error(_FAULTY(place=place, cause=error.text)) from error


def _explain(error: BaseException, place: str) -> Text:
    if isinstance(error, cattrs.BaseValidationError):
        first = error.exceptions[0]
        for note in getattr(first, "__notes__", ()):
            if isinstance(note, cattrs.AttributeValidationNote):
                place += f".{note.name}"
            elif isinstance(note, cattrs.IterableValidationNote):
                place += f"[{note.index}]"
        return _explain(first, place)
    cause = _ABSENT if isinstance(error, KeyError) else _WRONG_KIND
    if isinstance(error, Error):
        cause = error.text
    elif isinstance(error, cattrs.ForbiddenExtraKeysError):
        cause = _UNKNOWN(names=tuple(sorted(name[:40] for name in error.extra_fields)[:5]))
    return _FAULTY(place=place, cause=cause)


def _exactly(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise Error(_EXPECTED[kind])
    return value


def _has_handles(default: object) -> bool:
    """Entries equal their defaults whatever their ids, which a seat needs to name them by."""
    return type(default) is tuple and any(isinstance(each, Listed) for each in default)


def _is_literal(kind: Any) -> bool:
    return get_origin(kind) is Literal


def _one_of(value: Any, kind: Any) -> Any:
    if value not in get_args(kind):
        raise Error(_NO_OPTION(options=get_args(kind)))
    return value


def _remember(value: object, raw: Any) -> None:
    key = id(value)
    _encoded[key] = (weakref.ref(value, lambda _: _encoded.pop(key, None)), raw)


def _record_encoder(kind: Any) -> Callable[[Any], Any]:
    made: list[Callable[[Any], Any]] = []

    def encode_record(value: Any) -> Any:
        if known := _encoded.get(id(value)):
            return known[1]
        if not made:  # Made on first use: most kinds of record never occur in a given save.
            always: Any = {
                field.name: override(omit_if_default=False)
                for field in dataclasses.fields(kind)
                if (field.name == "kind" and _is_literal(field.type)) or _has_handles(field.default)
            }
            made.append(make_dict_unstructure_fn(kind, _converter, _cattrs_omit_if_default=True, **always))
        raw = made[0](value)
        _remember(value, raw)
        return raw

    return encode_record


def _record_decoder(kind: Any) -> Callable[[Any, Any], Any]:
    made: list[Callable[[Any, Any], Any]] = []

    def decode_record(raw: Any, _: Any) -> Any:
        if not made:
            made.append(make_dict_structure_fn(kind, _converter, _cattrs_forbid_extra_keys=True))
        value = made[0](_exactly(raw, dict), kind)
        _remember(value, raw)
        return value

    return decode_record


def _is_tagged_union(kind: Any) -> bool:
    members = get_args(kind) if get_origin(kind) is UnionType else ()
    return bool(members) and all(dataclasses.is_dataclass(each) and hasattr(each, "kind") for each in members)


def _union_decoder(union: Any) -> Callable[[Any, Any], Any]:
    """cattrs would pick the same record, but not say which kinds there are."""
    members = {member.kind: member for member in get_args(union)}

    def decode_member(raw: Any, _: Any) -> Any:
        if str(_exactly(raw, dict).get("kind")) not in members:
            raise Error(_NO_KIND(options=tuple(members)))
        return _converter.structure(raw, members[raw["kind"]])

    return decode_member


def _name_or_number(value: Any, _: Any) -> Any:
    return value if type(value) is int else _exactly(value, str)


def _text(value: Any, _: Any) -> Any:
    """A save has a text's id. A content file has its words, which arrive here as a `Text`."""
    return value if isinstance(value, Text) else decode_param(_exactly(value, dict))


def _is_param(kind: Any) -> bool:
    return Text in get_args(kind) and str in get_args(kind)


def _tuple_decoder(kind: Any) -> Callable[[Any, Any], Any]:
    """cattrs would take any iterable for a tuple, and so read a string letter by letter."""
    decode_items = homogenous_tuple_structure_factory(kind, _converter)
    return lambda raw, _: decode_items(_exactly(raw, list), kind)


for _scalar in (int, str, bool):
    _converter.register_structure_hook(_scalar, _exactly)
_converter.register_structure_hook_func(_is_literal, _one_of)
_converter.register_structure_hook_factory(_is_tagged_union, _union_decoder)
_converter.register_structure_hook_factory(is_sequence, _tuple_decoder)
_converter.register_structure_hook_factory(dataclasses.is_dataclass, _record_decoder)
_converter.register_unstructure_hook_factory(dataclasses.is_dataclass, _record_encoder)
_converter.register_structure_hook(str | int, _name_or_number)
_converter.register_structure_hook_func(_is_param, lambda raw, _: decode_param(raw))
_converter.register_structure_hook(Text, _text)
_converter.register_unstructure_hook(Text, encode_param)
_converter.register_structure_hook(
    Contribution, lambda raw, _: Contribution(decode_param(raw[0]), _exactly(raw[1], int))
)
_converter.register_unstructure_hook(Contribution, lambda part: [encode_param(part.source), part.amount])
