"""The GM's last word: commands that change any field or list of a state, by its path."""

from typing import Any, ClassVar, TypeAlias

from takumori.base.errors import Error
from takumori.base.fields import Spec
from takumori.base.records import record, replace, specs
from takumori.base.text import Catalog, Param, Text
from takumori.games.character import Character
from takumori.games.commands import AnyCommand, Step, Subject, readers_of
from takumori.games.events import EVERYONE, GM_ONLY, PLAYERS, Audience, Viewer
from takumori.games.world import Missing, W

Path: TypeAlias = tuple[str | int, ...]
"""Field names and, within a tuple, an item's position or id: `("characters", "pc1", "skills", 2)`."""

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


_FULL = Text("追加できるのは{limit}件までです。", "A list holds at most {limit} entries.")
_AT_THE_END = Text("これ以上は動かせません。", "It cannot move any further.")


def _position(items: tuple[Any, ...], key: str | int) -> int:
    for position, item in enumerate(items):
        if key == (position if isinstance(key, int) else item.id):
            return position
    raise Missing


def read(value: Any, path: Path) -> Any:
    for key in path:
        if value is None:
            raise Missing
        value = value[_position(value, key)] if isinstance(value, tuple) else getattr(value, str(key))
    return value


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


@record
class _AtPath(AnyCommand):
    while_paused: ClassVar[bool] = True

    path: Path

    def open_to(self, state: W, viewer: Viewer) -> bool:
        """Players keep their own sheets, but do not change whose they are."""
        if self.path[0] != "characters" or len(self.path) < 3 or self.path[2] in ("side", "hidden"):
            return False
        owner = state.find(str(self.path[1]))
        return owner is not None and owner.is_open and viewer in (PLAYERS, owner.id)

    def _log(self, state: W, step: Step, change: Text, *, minor: bool = True) -> None:
        audience: Audience = EVERYONE if self.path[0] == "settings" else GM_ONLY
        owners: list[Subject] = []
        for end in range(1, len(self.path)):
            owner = read(state, self.path[:end])
            if isinstance(owner, Character) and self.path[0] == "characters":
                owners.append(owner)
                audience = GM_ONLY if self.path[2] in ("side", "hidden") else readers_of(owner)
            elif getattr(owner, "name", ""):
                owners.append(owner.name)
        if owners:
            step.log(T.within, owner=tuple(owners), change=change, audience=audience, minor=minor)
        else:
            step.log(change, audience=audience, minor=minor)


@record
class Edit(_AtPath):
    """Set one field. One without a spec, such as a tuple of ids, is logged under `label`."""

    value: Any
    label: Text | None = None

    def _spec(self, state: W) -> Spec | None:
        return specs(type(read(state, self.path[:-1]))).get(str(self.path[-1]))

    def refusal(self, state: W) -> Text | None:
        try:
            if spec := self._spec(state):
                spec.check(self.value)
        except Error as error:
            return error.text
        return None

    def run(self, state: W, step: Step) -> W:
        old, spec = read(state, self.path), self._spec(state)
        if old == self.value:
            return state
        label = self.label if self.label and self.label.id else spec.label if spec else T.field
        if spec is None or spec.kind == "paragraph" or self.label:
            self._log(state, step, T.rewritten(field=label))
        else:
            self._log(state, step, T.changed(field=label, old=spec.show(old), new=spec.show(self.value)))
        changed: W = write(state, self.path, self.value)
        return changed


@record
class Insert(_AtPath):
    """Add to the tuple at `path`. A record with an `id_prefix` is given a new id."""

    item: Any
    position: int | None = None

    def refusal(self, state: W) -> Text | None:
        return _FULL(limit=LIST_LIMIT) if len(read(state, self.path)) >= LIST_LIMIT else None

    def run(self, state: W, step: Step) -> W:
        item, items = self.item, read(state, self.path)
        if prefix := getattr(item, "id_prefix", ""):
            taken = {other.id for other in items}  # An imported scenario brings ids of its own.
            state, new_id = state.new_id(prefix)
            while new_id in taken:
                state, new_id = state.new_id(prefix)
            item = replace(item, id=new_id)
        at = len(items) if self.position is None else self.position
        self._log(state, step, T.added(item=_name_of(item)))
        changed: W = write(state, self.path, (*items[:at], item, *items[at:]))
        return changed


@record
class Remove(_AtPath):
    """Delete the item at `path` from its tuple."""

    def run(self, state: W, step: Step) -> W:
        items = read(state, self.path[:-1])
        at = _position(items, self.path[-1])
        self._log(state, step, T.removed(item=_name_of(items[at])), minor=False)
        changed: W = write(state, self.path[:-1], (*items[:at], *items[at + 1 :]))
        return changed


@record
class Reorder(_AtPath):
    """Swap the item at `path` with the one before it (-1) or after it (+1)."""

    by: int

    def refusal(self, state: W) -> Text | None:
        items = read(state, self.path[:-1])
        return None if 0 <= _position(items, self.path[-1]) + self.by < len(items) else _AT_THE_END

    def run(self, state: W, step: Step) -> W:
        items = list(read(state, self.path[:-1]))
        at = _position(tuple(items), self.path[-1])
        step.log(T.moved, item=_name_of(items[at]), audience=GM_ONLY, minor=True)
        items[at], items[at + self.by] = items[at + self.by], items[at]
        changed: W = write(state, self.path[:-1], tuple(items))
        return changed
