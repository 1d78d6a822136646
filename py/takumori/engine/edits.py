"""The GM's last word: commands that change any field or list of a state, by its path."""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from typing import Any, ClassVar, TypeAlias

from takumori.base.errors import Error
from takumori.base.fields import Spec
from takumori.base.kinds import conforms, entry_kind, field_kinds
from takumori.base.listed import PREFIX, Identified, Listed
from takumori.base.records import record, records_in, replace, specs
from takumori.base.text import Catalog, Param, Text
from takumori.engine.character import Character
from takumori.engine.commands import AnyCommand, Step, Subject
from takumori.engine.events import EVERYONE, GM_ONLY, Audience, Viewer
from takumori.engine.features import Feature
from takumori.engine.world import Missing, W

Path: TypeAlias = tuple[str | int, ...]
"""Field names and, within a tuple, an entry's id or else its position: `("characters", "pc1", "name")`."""

LIST_LIMIT = 500


class T(Catalog, prefix="edit"):
    changed = Text("{field}：{old} → {new}", "{field}: {old} → {new}")
    rewritten = Text("{field}を書き換えた。", "{field} was rewritten.")
    added = Text("「{item}」を追加した。", "“{item}” was added.")
    removed = Text("「{item}」を削除した。", "“{item}” was deleted.")
    moved = Text("「{item}」を並べ替えた。", "“{item}” was moved.")
    within = Text("［{owner}］{change}", "[{owner}] {change}")
    field = Text("内容", "A field")
    unnamed = Text("名前のない項目", "untitled")


_WRONG_KIND = Text("その値は入力できません。", "That value does not fit here.")
_FULL = Text("追加できるのは{limit}件までです。", "A list holds at most {limit} entries.")
_AT_THE_END = Text("これ以上は動かせません。", "It cannot move any further.")
_RELIED_ON = Text(
    "「{item}」は{others}で使っています。先にそちらから外してください。",
    "“{item}” is used by {others}. Take it off there first.",
)


def still_needed(character: Character, entry: object) -> Text | None:
    """Why an entry of a sheet may not go. What should take its place is not for the app to guess."""
    others = character.relying_on(entry)
    return _RELIED_ON(item=_name_of(entry), others=others) if others else None


def _loss(state: Any, path: Path) -> Text | None:
    owner = read(state, path[:-2])
    return still_needed(owner, read(state, path)) if isinstance(owner, Character) else None


def _position(items: tuple[Any, ...], key: str | int) -> int:
    for position, item in enumerate(items):
        if key == (position if isinstance(key, int) else getattr(item, "id", None)):
            return position
    raise Missing


def read(value: Any, path: Path) -> Any:
    for key in path:
        if type(value) is tuple:
            value = value[_position(value, key)]
        elif is_dataclass(value) and key in vars(value):
            value = getattr(value, str(key))
        else:
            raise Missing
    return value


def kind_at(state: Any, path: Path) -> Any:
    """The declared type of what a path leads to."""
    if not path:
        raise Missing
    read(state, path)
    owner = read(state, path[:-1])
    if type(owner) is tuple:
        return entry_kind(kind_at(state, path[:-1]))
    return field_kinds(type(owner))[str(path[-1])]


def ids_in(value: object) -> Iterator[str]:
    """Of every record within."""
    return (getattr(each, "id", "") for each in records_in(value))


def _entries(state: Any, path: Path) -> tuple[Any, ...]:
    if type(entries := read(state, path)) is not tuple:
        raise Missing
    return entries


def write(value: Any, path: Path, new: object) -> Any:
    if not path:
        return new
    if isinstance(value, tuple):
        at = _position(value, path[0])
        return (*value[:at], write(value[at], path[1:], new), *value[at + 1 :])
    return replace(value, **{str(path[0]): write(read(value, path[:1]), path[1:], new)})


def _name_of(item: object) -> Param:
    if isinstance(item, str):
        return item
    return getattr(item, "title", "") or getattr(item, "name", "") or T.unnamed


def _readers_of_field(owner: Character, field: str) -> Audience:
    if field in ("side", "hidden") or not owner.is_open:
        return GM_ONLY
    return (owner.id,) if field == "notes" else EVERYONE


@record
class _AtPath(AnyCommand):
    while_paused: ClassVar[bool] = True
    is_edit: ClassVar[bool] = True

    path: Path

    def open_to(self, state: W, viewer: Viewer) -> bool:
        """Players keep their own sheets, as far as the game's `players_edit` allows."""
        if len(self.path) < 3 or self.path[0] != "characters" or not isinstance(who := self.path[1], str):
            return False
        if self.path[2] == "notes" and viewer != who:
            return False
        return state.plays(viewer, who) and self.path[2] in state.get(who).players_edit

    def stale_if_changed(self, view: W) -> object:
        return view.find(str(self.path[1])) if len(self.path) > 1 and self.path[0] == "characters" else view

    def _log(self, state: W, step: Step, change: Text, *, minor: bool = True) -> None:
        audience: Audience = EVERYONE if self.path[0] == "settings" else GM_ONLY
        owners: list[Subject] = []
        for end in range(1, len(self.path)):
            owner = read(state, self.path[:end])
            if isinstance(owner, Character) and self.path[0] == "characters":
                owners.append(owner)
                audience = _readers_of_field(owner, str(self.path[2]))
            elif getattr(owner, "name", ""):
                owners.append(owner.name)
        if owners:
            step.log(T.within, owner=tuple(owners), change=change, audience=audience, minor=minor)
        else:
            step.log(change, audience=audience, minor=minor)


@record
class Edit(_AtPath, wire_name="takumori.engine.edits.Edit"):
    """Set one field. One without a spec, such as a tuple of ids, is logged under `label`."""

    value: Any
    label: Text | None = None

    @classmethod
    def kind_of(cls, field: str, earlier: Mapping[str, Any], state: W) -> Any:
        return kind_at(state, earlier["path"]) if field == "value" else super().kind_of(field, earlier, state)

    def open_to(self, state: W, viewer: Viewer) -> bool:
        """One field of a form at a time, so never an id or a whole list of records."""
        if not super().open_to(state, viewer) or (self.label and self.label.params):
            return False
        return self._spec(state) is not None or kind_at(state, self.path) == tuple[str, ...]

    def _spec(self, state: W) -> Spec | None:
        return specs(type(read(state, self.path[:-1]))).get(str(self.path[-1]))

    def refusal(self, state: W) -> Text | None:
        kind = kind_at(state, self.path)
        try:
            if (spec := self._spec(state)) and isinstance(self.value, kind if spec.kind != "choice" else str):
                spec.check(self.value)
        except Error as error:
            return error.text
        if not conforms(self.value, kind):
            return _WRONG_KIND
        # Others know a `Listed` entry by its name alone.
        lost = self.path[-1] == "name" and not self.value and isinstance(read(state, self.path[:-1]), Listed)
        return _loss(state, self.path[:-1]) if lost else None

    def run(self, state: W, step: Step) -> W:
        old, spec = read(state, self.path), self._spec(state)
        if old == self.value:
            return state
        label = self.label or (spec.label if spec else T.field)
        if spec is None or spec.kind == "paragraph" or self.label:
            self._log(state, step, T.rewritten(field=label))
        else:
            self._log(state, step, T.changed(field=label, old=spec.show(old), new=spec.show(self.value)))
        changed: W = write(state, self.path, self.value)
        return changed.edited(state, self.path)


@record
class Insert(_AtPath, wire_name="takumori.engine.edits.Insert"):
    """Add to the tuple at `path`. A record that is `Identified` or `Listed` is given a new id."""

    item: Any
    position: int | None = None

    @classmethod
    def kind_of(cls, field: str, earlier: Mapping[str, Any], state: W) -> Any:
        if field != "item":
            return super().kind_of(field, earlier, state)
        _entries(state, earlier["path"])
        return entry_kind(kind_at(state, earlier["path"]))

    def refusal(self, state: W) -> Text | None:
        if len(_entries(state, self.path)) >= LIST_LIMIT:
            return _FULL(limit=LIST_LIMIT)
        return None if conforms(self.item, entry_kind(kind_at(state, self.path))) else _WRONG_KIND

    def run(self, state: W, step: Step) -> W:
        item, items = self.item, read(state, self.path)
        if isinstance(item, Identified | Listed):
            prefix = item.id_prefix if isinstance(item, Identified) else PREFIX
            taken = {other.id for other in items}  # An imported scenario brings ids of its own.
            state, new_id = state.new_id(prefix)
            while new_id in taken:
                state, new_id = state.new_id(prefix)
            item = replace(self.item, id=new_id)
        at = len(items) if self.position is None else self.position
        self._log(state, step, T.added(item=_name_of(item)))
        changed: W = write(state, self.path, (*items[:at], item, *items[at:]))
        return changed


@record
class PutEntries(_AtPath, wire_name="takumori.engine.edits.PutEntries"):
    """Several entries in one step. Each replaces the one that has its id, or else is added."""

    items: tuple[Any, ...]

    @classmethod
    def kind_of(cls, field: str, earlier: Mapping[str, Any], state: W) -> Any:
        if field != "items":
            return super().kind_of(field, earlier, state)
        _entries(state, earlier["path"])
        return kind_at(state, earlier["path"])

    def _ids(self, state: W) -> set[str]:
        return {entry.id for entry in _entries(state, self.path) if getattr(entry, "id", "")}

    def refusal(self, state: W) -> Text | None:
        ids = self._ids(state)
        added = sum(getattr(item, "id", "") not in ids for item in self.items)
        if len(_entries(state, self.path)) + added > LIST_LIMIT:
            return _FULL(limit=LIST_LIMIT)
        return None if self.items and conforms(self.items, kind_at(state, self.path)) else _WRONG_KIND

    def run(self, state: W, step: Step) -> W:
        ids = self._ids(state)
        for item in self.items:
            if getattr(item, "id", "") in ids:
                self._log(state, step, T.rewritten(field=_name_of(item)))
                state = write(state, (*self.path, item.id), item)
            else:
                state = Insert(self.path, item).run(state, step)
        return state


@record
class Remove(_AtPath, wire_name="takumori.engine.edits.Remove"):
    """Delete the item at `path` from its tuple."""

    def refusal(self, state: W) -> Text | None:
        _position(_entries(state, self.path[:-1]), self.path[-1])
        return _loss(state, self.path)

    def run(self, state: W, step: Step) -> W:
        items = read(state, self.path[:-1])
        at = _position(items, self.path[-1])
        self._log(state, step, T.removed(item=_name_of(items[at])), minor=False)
        changed: W = write(state, self.path[:-1], (*items[:at], *items[at + 1 :]))
        return changed


@record
class Reorder(_AtPath, wire_name="takumori.engine.edits.Reorder"):
    """Swap the item at `path` with the one before it (-1) or after it (+1)."""

    by: int

    def refusal(self, state: W) -> Text | None:
        items = _entries(state, self.path[:-1])
        return None if 0 <= _position(items, self.path[-1]) + self.by < len(items) else _AT_THE_END

    def run(self, state: W, step: Step) -> W:
        items = list(read(state, self.path[:-1]))
        at = _position(tuple(items), self.path[-1])
        step.log(T.moved, item=_name_of(items[at]), audience=GM_ONLY, minor=True)
        items[at], items[at + self.by] = items[at + self.by], items[at]
        changed: W = write(state, self.path[:-1], tuple(items))
        return changed


FEATURE = Feature[Any](commands=(Edit, Insert, PutEntries, Remove, Reorder))
