"""The state that every game's state extends: characters, settings and a fight."""

from typing import Any, ClassVar, Generic, Self, TypeVar

from takumori.base.errors import Error
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.games.character import Character
from takumori.games.events import Viewer
from takumori.games.kit import Kit

C = TypeVar("C", bound=Character)


class Missing(Error):
    """Something was deleted, or undone, while a screen or a command still pointed at it."""

    def __init__(self) -> None:
        super().__init__(Text("対象が見つかりません。", "That is no longer there."))


@record
class Fight:
    """Whose turn it is follows from who has acted, so changing the line-up skips and repeats nobody."""

    fighters: tuple[str, ...] = ()
    round: int = 1
    process: str = "main"
    """The game's own name for the stage of the round."""
    acted: tuple[str, ...] = ()
    out: tuple[str, ...] = ()
    """Those who have withdrawn."""
    current: str = ""
    """Whose turn has begun: it stays theirs even if someone faster arrives."""
    order: tuple[str, ...] = ()
    """The GM's order, where it overrides the rules'."""

    def without(self, who: str) -> "Fight":
        """Who has acted is kept, so that leaving and joining again gives no second turn."""
        return replace(
            self,
            fighters=tuple(each for each in self.fighters if each != who),
            out=tuple(each for each in self.out if each != who),
            current="" if self.current == who else self.current,
        )


@record
class Serial:
    """The last number given to ids of one kind. Ids are never reused, since the log keeps them."""

    prefix: str
    last: int


@record
class NoSettings:
    pass


@record
class World(Generic[C]):
    """Holds only records, tuples and scalars. Every field has a default."""

    game_id: ClassVar[str] = ""

    characters: tuple[C, ...] = ()
    settings: Any = NoSettings()
    fight: Fight | None = None
    enemy_list: tuple[C, ...] = ()
    kit: Kit = Kit()
    serials: tuple[Serial, ...] = ()

    def find(self, character_id: str) -> C | None:
        for character in self.characters:
            if character.id == character_id:
                return character
        return None

    def get(self, character_id: str) -> C:
        if character := self.find(character_id):
            return character
        raise Missing

    @property
    def pcs(self) -> tuple[C, ...]:
        return tuple(character for character in self.characters if character.is_pc)

    @property
    def paused(self) -> bool:
        """While it is, the table can edit but not play."""
        return False

    def put(self, character: C) -> Self:
        """Replace the character that has this one's id."""
        changed = tuple([character if old.id == character.id else old for old in self.characters])
        return replace(self, characters=changed)

    def new_id(self, prefix: str) -> tuple[Self, str]:
        last = 1 + next((serial.last for serial in self.serials if serial.prefix == prefix), 0)
        others = (serial for serial in self.serials if serial.prefix != prefix)
        return replace(self, serials=(*others, Serial(prefix, last))), f"{prefix}{last}"

    def enrol(self, *characters: C) -> Self:
        """Add characters under new ids: `pc1`, `pc2`, `npc1`."""
        state = self
        for character in characters:
            state, new_id = state.new_id("pc" if character.is_pc else "npc")
            state = replace(state, characters=(*state.characters, replace(character, id=new_id)))
        return state

    def rank(self, character: C) -> tuple[int, ...]:
        """The sort key of a fight's order: by default the highest initiative, and PCs before NPCs."""
        return (-character.initiative, not character.is_pc)

    def turn_order(self) -> list[C]:
        if self.fight is None:
            return []
        fighters, fixed = self.fight.fighters, self.fight.order
        ranked = sorted([c for c in self.characters if c.id in fighters], key=self.rank)
        if not fixed:
            return ranked
        order = sorted((c for c in ranked if c.id in fixed), key=lambda c: fixed.index(c.id))
        for place, newcomer in enumerate(ranked):
            if newcomer.id not in fixed:
                order.insert(place, newcomer)
        return order

    def seen_by(self, viewer: Viewer) -> Self:
        """What a player may know, built up from nothing. A game adds its own fields to the result."""
        shown = tuple(c if c.is_pc else c.public() for c in self.characters if not c.hidden)
        ids = {character.id for character in shown}
        fight = self.fight and Fight(
            fighters=(order := tuple(c.id for c in self.turn_order() if c.id in ids)),
            round=self.fight.round,
            process=self.fight.process,
            acted=tuple(each for each in self.fight.acted if each in ids),
            out=tuple(each for each in self.fight.out if each in ids),
            current=self.fight.current if self.fight.current in ids else "",
            order=order,  # Veiled sheets cannot be ranked.
        )
        return type(self)(characters=shown, settings=self.settings, fight=fight, kit=self.kit.public())


W = TypeVar("W", bound=World[Any])
