"""A game, as the table sees it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple

from takumori.base.errors import Error
from takumori.base.listed import with_ids
from takumori.base.records import record
from takumori.base.text import Language, Text
from takumori.dice.sources import Dice, NeedDice
from takumori.engine.character import Character
from takumori.engine.commands import Command, Step
from takumori.engine.events import GM, Audience, Event, Viewer
from takumori.engine.meanings import NO_MEANINGS, Meanings
from takumori.engine.registry import manifest_of
from takumori.engine.sequel import Sequel
from takumori.engine.summons import Answer, Summons, to_turn
from takumori.engine.world import Missing, NoSettings, RollCall, W, World

_PAUSED = Text("セッションは中断しています。", "Play is paused.")
NO_SEQUEL = Sequel()


class Offer(NamedTuple):
    command: Command[Any]
    refusal: Text | None


class Mechanics(NamedTuple):
    """The part of a scenario that a game's rules run, beside the book that every game has."""

    kind: type[Any]
    """A record with a `name`."""
    path: tuple[str, ...]
    """Where the state holds it."""
    load: Callable[[Any], Command[Any]]
    """Puts one in place, and clears the progress."""
    tidy: Callable[[Any], Any] = lambda mechanics: mechanics
    """What `load` does to one that comes from outside."""
    cast: Callable[[Any], Iterable[Character]] = lambda state: ()
    """Those at the table whom it sends into its fights. Their sheets travel with it."""
    revised: Callable[[Any, Any, Step], Any] = lambda before, state, step: state
    """Repairs the progress, given the states before and after a revision."""


class NeedDiceFor(NeedDice):
    def __init__(self, need: NeedDice, step: Step) -> None:
        super().__init__(need.count, need.sides, need.given)
        self.purpose, self.so_far = step.purpose, tuple(step.events)


def _refusal(command: Command[W], state: W) -> Text | None:
    return _PAUSED if state.paused and not command.while_paused else command.refusal(state)


def refusal_of(command: Command[W], state: W) -> Text | None:
    try:
        return _refusal(command, state)
    except Missing as missing:
        return missing.text


def is_open_to(command: Command[W], state: W, viewer: Viewer) -> bool:
    try:
        return viewer == GM or command.open_to(state, viewer)
    except Missing:
        return False


@dataclass(frozen=True)
class Game(Generic[W]):
    """Each game's `game` module holds one of these, as `GAME`."""

    state: type[W]
    character: type[Character]
    candidates: tuple[Callable[[W], Iterable[Command[W]]], ...] = ()
    """List the commands that are worth asking about now."""
    settlers: tuple[Callable[[W, Step], W], ...] = ()
    """Run in order after every command, edits included: what follows by itself, and repairs."""
    veils: tuple[Callable[[W, W, Viewer], W], ...] = ()
    """Given the true state and a player's view so far, add what else that viewer may know."""
    topics: tuple[Callable[[W], Iterable[tuple[str, Audience]]], ...] = ()
    """Every topic that an event may be `about`, public ones too, and who may know of it now."""
    mechanics: Mechanics | None = None
    sequel: Sequel = NO_SEQUEL
    unplayed: Callable[[W, Any, Any], Character] = lambda state, npc, sheet: npc
    """An NPC without those marks of play that `fresh` leaves, given the scenario's sheet of it."""
    meanings: Meanings = NO_MEANINGS
    summons: Callable[[W, Viewer], Summons | None] = to_turn
    """What the table most awaits from a PC's player, judged from their own view."""
    answer: Callable[[W, RollCall, str, str], Answer] | None = None
    """Given a call, a PC's id and the option that they chose, the roll that they make."""

    @property
    def id(self) -> str:
        return self.state.game_id

    @property
    def for_views(self) -> "Game[W]":
        """To try a command on a player's view: without the parts that need the true state."""
        return replace(self, settlers=(), topics=())

    def offers(self, state: W) -> Iterator[Offer]:
        """Each candidate, with the reason where it is refused."""
        for source in self.candidates:
            for command in source(state):
                yield Offer(command, refusal_of(command, state))

    def legal(self, state: W) -> list[Command[W]]:
        return [offer.command for offer in self.offers(state) if offer.refusal is None]

    def apply(
        self, state: W, command: Command[W], dice: Dice, *, silent: bool = False
    ) -> tuple[W, tuple[Event, ...]]:
        """A pure step. An `Error`, `NeedDice` included, leaves nothing changed."""
        if reason := _refusal(command, state):
            raise Error(reason)
        step, before = Step(dice, silent=silent), state
        try:
            state = command.run(state, step)
            own = len(step.events)
            for settle in self.settlers:
                state = settle(state, step)
            if step.is_secret:
                step.conceal(own)
        except NeedDice as need:
            raise NeedDiceFor(need, step) from None
        # No forecast points at an entry that its own play has made.
        return state if silent else with_ids(state.named_apart(), before), tuple(step.events)

    def view(self, state: W, viewer: Viewer) -> W:
        """A state of the same type that holds only what the viewer may know."""
        if viewer == GM:
            return state
        view = state.seen_by(viewer)
        for veil in self.veils:
            view = veil(state, view, viewer)
        return view

    def sample(self, language: Language) -> tuple[str, W]:
        """The name and the state of a table to try."""
        made: tuple[str, W] = manifest_of(self.id).sample(language)
        return made[0], with_ids(made[1])


@record
class DiceOnly(World[Character]):
    """The table that is there before anyone has chosen a game."""

    settings: NoSettings = NoSettings()


def load_game(game_id: str) -> Game[Any]:
    return manifest_of(game_id).game() if game_id else Game(DiceOnly, Character)
