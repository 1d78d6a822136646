"""Frozen records: the stuff of states, commands and events."""

import dataclasses
import weakref
from collections.abc import Callable, Mapping
from functools import partial, wraps
from operator import attrgetter, is_
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, TypeVarTuple, dataclass_transform, overload

from takumori.base.fields import PartId, Spec, link_specs
from takumori.base.text import Text, name_text

__all__ = ["id_of", "per_record", "record", "replace", "specs"]

T = TypeVar("T")
R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")

_specs: dict[type, dict[str, Spec]] = {}
_ids: dict[type, str] = {}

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


@overload
def record(record_id: str, /) -> Callable[[type[T]], type[T]]: ...
@overload
def record(cls: type[T], /) -> type[T]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def record(cls_or_id: type[T] | str, /) -> Any:
    """Make a frozen dataclass. One that is saved states its id: `@record("campaign.Reward")`.

    The save format's guard knows it by that id, and the log knows its fields' labels as `id.field`.
    So the class may move or take another name, and the id never changes.
    """
    return partial(_make, record_id=cls_or_id) if isinstance(cls_or_id, str) else _make(cls_or_id, "")


def _make(cls: type[T], record_id: str) -> type[T]:
    own = {name: value for name, value in vars(cls).items() if isinstance(value, dataclasses.Field)}
    found = {name: spec for base in reversed(cls.__mro__[1:]) for name, spec in specs(base).items()}
    for name, field in own.items():
        if spec := field.metadata.get("spec"):
            found[name] = _with_text_ids(spec, f"{record_id}.{name}") if record_id else spec
    _specs[cls], _ids[cls] = found, record_id
    return _frozen_dataclass(cls)


def _frozen_dataclass(cls: type[T]) -> type[T]:
    """`dataclass(frozen=True)` compiles six methods for each class, and a start defines hundreds. These need none."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or one would be made from its signature, slowly.
    made: Any = dataclasses.dataclass(init=False, eq=False, repr=False)(cls)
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

    methods = {
        "__init__": _initialiser(cls, fields),
        "__setattr__": _refuse_change,
        "__delattr__": _refuse_change,
        "__eq__": equals,
        "__hash__": lambda self: hash(values(self)),
        "__repr__": shown,
    }
    for name, method in methods.items():
        if vars(cls).get(name) is None:
            setattr(cls, name, method)
    return cls


def _refuse_change(instance: object, name: str, value: object = None) -> None:
    raise dataclasses.FrozenInstanceError(f"{type(instance).__name__}.{name} cannot change")


def _initialiser(cls: type, fields: tuple[dataclasses.Field[Any], ...]) -> Callable[..., None]:
    title, afterwards = cls.__name__, getattr(cls, "__post_init__", None)
    defaults = {field.name: field.default for field in fields}
    positional = [field.name for field in fields if not field.kw_only]
    without_default = [field for field in fields if field.default is dataclasses.MISSING]

    def initialise(self: object, /, *values: object, **named: object) -> None:
        own = self.__dict__
        own.update(defaults)
        own.update(zip(positional, values))  # noqa: B905 - the rest have defaults or names
        if named:
            own.update(named)
            if len(own) > len(defaults) or not named.keys().isdisjoint(positional[: len(values)]):
                raise TypeError(f"One of {[*named]} is no field of {title}, or is given twice")
        if len(values) > len(positional):
            raise TypeError(f"{title} takes at most {len(positional)} values by position")
        for field in without_default:
            if own[field.name] is dataclasses.MISSING:
                if not callable(field.default_factory):
                    raise TypeError(f"{title} needs {field.name}")
                own[field.name] = field.default_factory()
        if afterwards:
            afterwards(self)

    return initialise


def specs(cls: type[Any]) -> Mapping[str, Spec]:
    """The editable fields of a record, in order."""
    return _specs.get(cls, {})


def id_of(cls: type[Any]) -> str:
    """Blank for a record that is never saved."""
    return _ids.get(cls, "")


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


def _with_text_ids(spec: Spec, prefix: str) -> Spec:
    def named(text: Text, text_id: str) -> Text:
        return text if text.id else name_text(text_id, text)

    options = {key: named(text, f"{prefix}.{key}") for key, text in spec.options.items()}
    return spec._replace(label=named(spec.label, prefix), options=options)


class Found(NamedTuple):
    """A record or a string, and where it stands."""

    value: Any
    path: tuple[str | int, ...] = ()
    """Field names and, within a tuple, an entry's id or else its position."""
    owners: tuple[Any, ...] = ()
    """The records around it, from the outermost, as they were before any change."""
    field: str = ""
    """The field of the last owner that holds it, alone or in a tuple."""

    @property
    def spec(self) -> Spec | None:
        return specs(type(self.owners[-1])).get(self.field) if self.owners else None

    @property
    def target(self) -> PartId | None:
        """What it points at, if it is a link."""
        spec = link_specs(self.owners[-1].__class__).get(self.field) if self.owners else None
        return spec.target(self.value) if spec else None


def rewrite(root: T, change: Callable[[Found], object], *, strings: bool = True) -> T:
    """With what `change` makes of every record within, before what it holds, and of `strings` that are not blank."""

    def visit(value: Any, path: tuple[str | int, ...], owners: tuple[Any, ...], field: str) -> Any:
        if type(value) is tuple:
            entries = [
                visit(each, (*path, getattr(each, "id", "") or position), owners, field)
                for position, each in enumerate(value)
            ]
            return value if all(map(is_, entries, value)) else tuple(entries)
        if type(value) is str:
            return change(Found(value, path, owners, field)) if strings and value else value
        if type(value) not in _specs:
            return value
        changed: Any = change(Found(value, path, owners, field))
        owners = (*owners, value)
        for name, old in vars(changed).items():
            # Most fields are blank or numbers, and a call for each would double the time.
            is_worth_a_visit = old if type(old) in containers else type(old) in _specs
            if is_worth_a_visit and (new := visit(old, (*path, name), owners, name)) is not old:
                changed = replace(changed, **{name: new})
        return changed

    containers = (tuple, str) if strings else (tuple,)
    result: T = visit(root, (), (), "")
    return result


def walk(root: object, *, strings: bool = True) -> list[Found]:
    """All that `rewrite` meets, in its order."""
    everything: list[Found] = []

    def note(found: Found) -> object:
        everything.append(found)
        return found.value

    rewrite(root, note, strings=strings)
    return everything


def records_in(root: object) -> list[Any]:
    return [found.value for found in walk(root, strings=False)]
