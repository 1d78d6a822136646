"""Frozen records: the stuff of states, commands and events."""

import dataclasses
import weakref
from collections.abc import Callable, Mapping
from functools import wraps
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple, dataclass_transform

from takumori.base.fields import Spec
from takumori.base.text import Text, name_text

__all__ = ["per_record", "record", "replace", "specs"]

T = TypeVar("T")
R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")

_specs: dict[type, dict[str, Spec]] = {}

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(instance, /, **changes):
        """`dataclasses.replace` without the call to `__init__`, which forecasts cannot afford."""
        changed, old = object.__new__(type(instance)), instance.__dict__
        new = changed.__dict__
        new.update(old, **changes)
        if len(new) != len(old):
            raise TypeError(f"{type(instance).__name__} has no field {min(new.keys() - old.keys())}")
        return changed


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def record(cls: type[T]) -> type[T]:
    """Make a frozen dataclass, and name its fields' labels so that the log can refer to them."""
    own = {name: value for name, value in vars(cls).items() if isinstance(value, dataclasses.Field)}
    made = _frozen_dataclass(cls)
    found = {name: spec for base in reversed(cls.__mro__[1:]) for name, spec in specs(base).items()}
    for name, field in own.items():
        if spec := field.metadata.get("spec"):
            found[name] = _with_ids(spec, cls, name)
    _specs[made] = found
    return made


def _frozen_dataclass(cls: type[T]) -> type[T]:
    """`dataclass(frozen=True)` compiles six methods for each class, and a start defines hundreds. Three can do without."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or one would be made from its signature, slowly.
    made: Any = dataclasses.dataclass(frozen=True, eq=False, repr=False)(cls)
    fields = dataclasses.fields(made)
    # With the class's name in front, even one field is compared as a tuple's items are: by identity first.
    values = attrgetter("__class__.__name__", *(field.name for field in fields if field.compare))

    def equals(self: T, other: object) -> Any:
        return self is other or (
            values(self) == values(other) if type(other) is type(self) else NotImplemented
        )

    def shown(self: T) -> str:
        parts = (f"{field.name}={getattr(self, field.name)!r}" for field in fields if field.repr)
        return f"{type(self).__qualname__}({', '.join(parts)})"

    methods = {"__eq__": equals, "__hash__": lambda self: hash(values(self)), "__repr__": shown}
    for name, method in methods.items():
        if vars(cls).get(name) is None:
            setattr(cls, name, method)
    return cls


def specs(cls: type[Any]) -> Mapping[str, Spec]:
    """The editable fields of a record, in order."""
    return _specs.get(cls, {})


def per_record(function: Callable[[T, *Arguments], R]) -> Callable[[T, *Arguments], R]:
    """Cache a pure function for as long as its first argument lives. `lru_cache` would hash a whole sheet."""
    caches: dict[int, dict[tuple[*Arguments], R]] = {}

    @wraps(function)
    def cached(owner: T, /, *arguments: *Arguments) -> R:
        if (answers := caches.get(id(owner))) is None:
            answers = caches[id(owner)] = {}
            weakref.finalize(owner, caches.pop, id(owner))
        if arguments not in answers:
            answers[arguments] = function(owner, *arguments)
        return answers[arguments]

    return cached


def _with_ids(spec: Spec, cls: type, field: str) -> Spec:
    package, *path = cls.__module__.split(".")
    if package != "takumori":
        return spec  # Only what a state holds reaches the log.

    def named(text: Text, *suffix: str) -> Text:
        return text if text.id else name_text(".".join((path[1], cls.__name__, field, *suffix)), text)

    options = {key: named(text, key) for key, text in spec.options.items()}
    return spec._replace(label=named(spec.label), options=options)


def records_in(value: object) -> list[Any]:
    """Every record within, each before what it holds."""
    found, waiting = [], [value]
    while waiting:
        each = waiting.pop()
        if type(each) is tuple:
            waiting += reversed(each)
        elif hasattr(each, "__dataclass_fields__"):
            found.append(each)
            waiting += [one for one in reversed(vars(each).values()) if one and type(one) is not str]
    return found
