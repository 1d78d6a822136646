"""The state that every game's state extends: characters, settings and a fight."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Self, TypeVar

from takumori.base.errors import Error
from takumori.base.listed import with_ids, without
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.engine.book import Book, Deal, Handout
from takumori.engine.character import Character
from takumori.engine.events import GM, PLAYERS, Viewer
from takumori.engine.history import Campaign, public_index
from takumori.engine.kit import DiceKit
from takumori.engine.names import short_names, told_apart

T = TypeVar("T")
C = TypeVar("C", bound=Character)


class Missing(Error):
    """Something was deleted, or undone, while a screen or a command still pointed at it."""

    def __init__(self) -> None:
        super().__init__(Text("対象が見つかりません。", "That is no longer there."))


def required(found: Iterable[T]) -> T:
    """The first of them, which must be there."""
    for each in found:
        return each
    raise Missing


@record("world.Fight")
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
    unseen: str = ""
    """The hidden fighter for whom the GM is acting, beside the turn that everyone sees."""
    owed: tuple[str, ...] = ()
    """Hidden fighters who have yet to take the last round's turn, since no round waits for them."""

    def has_turn(self, who: str) -> bool:
        return who in (self.current, self.unseen)

    def without(self, who: str) -> "Fight":
        """Who has acted is kept, so that leaving and joining again gives no second turn."""
        return replace(
            self,
            fighters=without(self.fighters, who),
            out=without(self.out, who),
            current="" if self.current == who else self.current,
            unseen="" if self.unseen == who else self.unseen,
        )


@record("world.Serial")
class Serial:
    """The last number given to ids of one kind. Ids are never reused, since the log keeps them."""

    prefix: str
    last: int


def last_numbers(ids: Iterable[str]) -> Counter[str]:
    """The highest number after each prefix, among ids such as `item12`."""
    last: Counter[str] = Counter()
    for each in ids:
        if numbered := re.fullmatch(r"([a-z]+)([0-9]{1,9})", each):
            last[numbered[1]] = max(last[numbered[1]], int(numbered[2]))
    return last


@record("world.Buried")
class DeletedSecrets:
    """Topics that were secret when they ceased to exist."""

    era: int
    audience: tuple[str, ...]
    topics: tuple[str, ...]


@record("world.RollCall")
class RollCall:
    """A roll that the GM has asked of some PCs. The game's `answer` knows what its kind and name mean."""

    kind: str
    name: str
    waiting: tuple[str, ...]
    modifier: int = 0
    target: int | None = None
    passed: tuple[str, ...] = ()
    id: str = ""
    bonus: int = 0
    """Dice for the roller, or against them, where the game has those."""
    difficulty: str = ""

    def among(self, ids: set[str]) -> "RollCall":
        waiting, passed = (tuple(who for who in each if who in ids) for each in (self.waiting, self.passed))
        return replace(self, waiting=waiting, passed=passed)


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
    kit: DiceKit = DiceKit()
    serials: tuple[Serial, ...] = ()
    era: int = 0
    """Raised with each new scenario, whose ids may be the same as an earlier one's."""
    buried: tuple[DeletedSecrets, ...] = ()
    book: Book = Book()
    book_sheets: tuple[C, ...] = ()
    """The scenario's NPCs, monsters and ready-made PCs as written. Play happens to copies, among `characters`."""
    excerpts: tuple[Handout, ...] = ()
    """Words that the GM has given from the document. They belong to play, so no revision touches them."""
    deals: tuple[Deal, ...] = ()
    campaign: Campaign = Campaign()
    roll_calls: tuple[RollCall, ...] = ()
    personal: bool = False
    """It is no group's table: it keeps one character of this phone's owner, among My characters."""
    arrivals: tuple[C, ...] = ()
    """Copies of its PCs that have come home, and wait until somebody answers what both sides changed."""

    def find(self, character_id: str) -> C | None:
        for character in self.characters:
            if character.id == character_id:
                return character
        return None

    def get(self, character_id: str) -> C:
        if character := self.find(character_id):
            return character
        raise Missing

    def edited(self, before: Self, path: tuple[str | int, ...]) -> Self:
        """What else changes with the field at `path`, where `after_command` would need the old value."""
        return self

    def plays(self, viewer: Viewer, *who: str) -> bool:
        """The one rule of ownership: a player acts for their own PC, and the whole room for any PC."""
        return viewer == GM or all(
            (character := self.find(each)) is not None and character.is_open and viewer in (PLAYERS, each)
            for each in who
        )

    @property
    def pcs(self) -> tuple[C, ...]:
        return tuple(character for character in self.characters if character.is_pc)

    @property
    def own_character(self) -> C | None:
        """That of a `personal` table. With a second PC it is a table like any other."""
        return pcs[0] if self.personal and len(pcs := self.pcs) == 1 else None

    @property
    def npc_sheets(self) -> tuple[C, ...]:
        """Those of the scenario's that can be brought on, or fought."""
        return tuple(sheet for sheet in self.book_sheets if not sheet.is_pc)

    @property
    def open_calls(self) -> tuple[RollCall, ...]:
        """Nobody waits for a PC who has since been deleted or hidden."""
        calls = (call.among({c.id for c in self.characters if c.is_open}) for call in self.roll_calls)
        return tuple(call for call in calls if call.waiting)

    @property
    def paused(self) -> bool:
        """While it is, the table can edit but not play."""
        return False

    @property
    def under_way(self) -> bool:
        """Whether the game's own progress shows that the scenario has been played."""
        return False

    @property
    def situation(self) -> object:
        """Where play stands, without the sheets, the papers and the dice. Games say what it is for them."""
        return replace(self, characters=(), kit=DiceKit(), book=Book(), excerpts=(), deals=(), roll_calls=())

    @property
    def dealable(self) -> Book:
        """All that `deals` may name. To its holder an excerpt is one more handout."""
        return Book(handouts=(*self.book.handouts, *self.excerpts))

    def fighting(self, who: str) -> bool:
        """Whether the character is in the fight and has not withdrawn, standing or not."""
        return self.fight is not None and who in self.fight.fighters and who not in self.fight.out

    def put(self, character: C) -> Self:
        """Replace the character that has this one's id."""
        changed = tuple([character if old.id == character.id else old for old in self.characters])
        return replace(self, characters=changed)

    def new_id(self, prefix: str) -> tuple[Self, str]:
        last = 1 + next((serial.last for serial in self.serials if serial.prefix == prefix), 0)
        others = (serial for serial in self.serials if serial.prefix != prefix)
        return replace(self, serials=(*others, Serial(prefix, last))), f"{prefix}{last}"

    def reserving(self, ids: Iterable[str]) -> Self:
        """Ids that came in a file are taken too, or a new thing could inherit the past of a deleted one."""
        last = {serial.prefix: serial.last for serial in self.serials}
        for prefix, number in last_numbers(ids).items():
            last[prefix] = max(last.get(prefix, 0), number)
        return replace(self, serials=tuple(Serial(*each) for each in last.items()))

    def enrol(self, *characters: C) -> Self:
        """Add characters under new ids: `pc1`, `pc2`, `npc1`."""
        state = self
        for character in characters:
            state, new_id = state.new_id("pc" if character.is_pc else "npc")
            state = replace(state, characters=(*state.characters, with_ids(replace(character, id=new_id))))
        return state.named_apart()

    def named_apart(self) -> Self:
        """Only those in sight count as namesakes, or a changed short name would betray a hidden one."""
        shown = tuple(c.named for c in self.characters if not c.hidden)
        names, state = iter(told_apart(shown)), self
        for character in self.characters:
            name = told_apart((*shown, character.named))[-1] if character.hidden else next(names)
            called = "" if name == short_names(character.named)[0] else name
            if called != character.called:
                state = state.put(replace(character, called=called))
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
                # Places are counted among those in sight, or a hidden fighter would shift the rest.
                seen = [at for at, c in enumerate(order) if not c.hidden]
                ahead = sum(not c.hidden for c in ranked[:place])
                at = seen[ahead] if ahead < len(seen) else len(order)
                order.insert(place if newcomer.hidden else at, newcomer)
        return order

    def seen_by(self, viewer: Viewer) -> Self:
        """What a player may know, built up from nothing. A game adds its own fields to the result."""
        shown = tuple(c.seen_by(viewer) for c in self.characters if not c.hidden)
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
        book, deals = self.dealable.seen_by(viewer, self.deals)
        return type(self)(
            characters=shown,
            settings=self.settings,
            fight=fight,
            kit=self.kit.public(),
            book=book,
            deals=deals,
            campaign=public_index(self.campaign),
            roll_calls=self.open_calls,
        )


W = TypeVar("W", bound=World[Any])
