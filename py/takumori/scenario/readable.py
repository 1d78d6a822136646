"""What players can read of a scenario. It is taken from their seats' own views, so it cannot differ from play."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any, NamedTuple, TypeAlias

from takumori.base.fields import Spec, link_specs
from takumori.base.records import Found, per_record, specs, walk
from takumori.base.text import Param, Text
from takumori.dice.sources import RandomDice
from takumori.engine.book import ScenarioPart
from takumori.engine.character import Character
from takumori.engine.commands import AnyCommand
from takumori.engine.edits import Path
from takumori.engine.events import PLAYERS, Viewer
from takumori.engine.game import Game, load_game
from takumori.engine.world import W, World, required
from takumori.scenario.parts import Part
from takumori.scenario.ready_made import open_sheets

PICTURE = Text("画像", "Picture")
READY_MADE = "ready-made"
"""The head of a ready-made PC's places."""
_ROOM = Text("みんなの画面", "The room’s screen")
_WITHHELD = "?"
"""What a view has for a name that it keeps back."""


class SeenField(NamedTuple):
    """One field, as a seat has it."""

    part: Param
    """The title of the part or the character that it belongs to, if any."""
    label: Param
    text: Param
    home: Path
    """The place of that part."""
    is_name: bool = False
    """It is that title."""
    is_default: bool = False
    """It says nothing: a view leaves at its default a number or a choice that it withholds."""
    is_paragraph: bool = False


class Change(NamedTuple):
    readers: tuple[Param, ...]
    """The PCs' names, or none for everyone."""
    place: Path
    old: SeenField | None
    new: SeenField | None

    @property
    def words(self) -> SeenField:
        """The new ones, or those that go."""
        return required(filter(None, (self.new, self.old)))


Seen: TypeAlias = Mapping[Viewer, Mapping[Path, SeenField]]


def _is_words(found: Found) -> bool:
    """Any text that was typed, and whatever else a part says that is not an id or a record's tag."""
    if spec := found.spec:
        return spec.kind != "choice"
    kind = found.owners[-1].__class__
    if (
        found.field == "id"
        or found.field in link_specs(kind)
        or found.value == getattr(kind, found.field, "")
    ):
        return False
    return found.field == "name" or any(isinstance(each, ScenarioPart) for each in found.owners)


def _numbers(record: Any) -> Iterator[tuple[str, Spec]]:
    return ((name, spec) for name, spec in specs(type(record)).items() if spec.kind in ("number", "choice"))


def words_in(root: object) -> dict[Path, SeenField]:
    """By their place, in which a part goes by its id. A character's numbers are play, and no scenario's words."""
    words: dict[Path, SeenField] = {}
    homes: dict[int, Path] = {id(None): ()}
    for found in walk(root):
        value, path = found.value, found.path
        part = next((each for each in (value, *reversed(found.owners)) if isinstance(each, Part)), None)
        if part is value:
            homes[id(part)] = path
        title, home = part.title if part else "", homes[id(part)]
        if type(value) is not str:
            for name, spec in () if path[:1] == ("characters",) else _numbers(value):
                own = getattr(value, name)
                is_default = own == getattr(type(value), name)
                words[*path, name] = SeenField(title, spec.label, spec.show(own), home, is_default=is_default)
        elif _is_words(found):
            label = found.spec.label if found.spec else PICTURE if found.field == "picture" else ""
            is_name = found.field == "name" and found.owners[-1] is part
            words[path] = SeenField(
                title,
                label,
                value,
                home,
                is_name,
                is_name and value == _WITHHELD,
                bool(found.spec and found.spec.kind == "paragraph"),
            )
    return words


def figures_of(sheet: Character) -> list[str]:
    """The fields of its own numbers, less those that are blank or 0."""
    numbers = (name for name, spec in specs(type(sheet)).items() if spec.kind == "number")
    return [name for name in numbers if name != "copies" and getattr(sheet, name)]


def _as_picked(sheet: Character) -> Iterator[tuple[Path, SeenField]]:
    """Whoever picks it reads all of it: the whole name, which may say too much, and the numbers."""
    home, figures = (READY_MADE, sheet.id), [(name,) for name in figures_of(sheet)]
    for place, each in words_in(sheet).items():
        is_default = each.is_default and place not in figures
        yield (*home, *place), each._replace(part=sheet.name or each.part, home=home, is_default=is_default)


@per_record
def seen_at(state: World[Any]) -> Seen:
    """A ready-made PC counts as read by all, since anyone at an empty seat may pick it."""
    game = load_game(state.game_id)
    offered = dict(each for sheet in open_sheets(state) for each in _as_picked(sheet))
    viewers = (PLAYERS, *(pc.id for pc in state.pcs))
    return {viewer: words_in(game.view(state, viewer)) | offered for viewer in viewers}


def _says(words: SeenField | None) -> object:
    return None if words is None or words.is_default else words.text


def differences(old: Seen, new: Seen, pcs: Iterable[Character]) -> list[Change]:
    """Each once, with all the seats that it reaches."""
    readers = defaultdict[tuple[Path, SeenField | None, SeenField | None], list[Viewer]](list)
    for viewer, has in new.items():
        had = old.get(viewer, {})
        for place in {**had, **has}:
            if _says(had.get(place)) != _says(has.get(place)):
                readers[place, had.get(place), has.get(place)].append(viewer)
    names = {pc.id: pc.title for pc in pcs} | {PLAYERS: _ROOM}
    return [
        Change(() if len(seats) == len(new) else tuple(names[each] for each in seats), *change)
        for change, seats in readers.items()
    ]


def rehearse(state: W, command: AnyCommand) -> W:
    """No words depend on the dice."""
    game: Game[W] = load_game(state.game_id)
    return game.apply(state, command, RandomDice(Random(0)))[0]


@per_record
def changes_by(state: World[Any], command: AnyCommand) -> list[Change]:
    """What the command would change of all that players can read now."""
    return differences(seen_at(state), seen_at(rehearse(state, command)), state.pcs)
