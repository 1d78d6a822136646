"""A game, as the table sees it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Language, Text
from takumori.dice.sources import Dice, NeedDice
from takumori.games.character import Character
from takumori.games.commands import Command, Step
from takumori.games.events import GM, Event, Viewer
from takumori.games.registry import module_of
from takumori.games.world import Missing, NoSettings, W, World

_PAUSED = Text("セッションは中断しています。", "Play is paused.")


class Offer(NamedTuple):
    command: Command[Any]
    refusal: Text | None


class NeedDiceFor(NeedDice):
    def __init__(self, need: NeedDice, step: Step) -> None:
        super().__init__(need.count, need.sides)
        self.purpose, self.so_far = step.purpose, tuple(step.events)


def _refusal(command: Command[W], state: W) -> Text | None:
    return _PAUSED if state.paused and not command.while_paused else command.refusal(state)


def refusal_of(command: Command[W], state: W) -> Text | None:
    try:
        return _refusal(command, state)
    except Missing as missing:
        return missing.text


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

    @property
    def id(self) -> str:
        return self.state.game_id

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
        step = Step(dice, silent=silent)
        try:
            state = command.run(state, step)
            for settle in self.settlers:
                state = settle(state, step)
        except NeedDice as need:
            raise NeedDiceFor(need, step) from None
        return state, tuple(step.events)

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
        made: tuple[str, W] = module_of(self.id, "sample").sample(language)
        return made


@record
class DiceOnly(World[Character]):
    """The table that is there before anyone has chosen a game."""

    settings: NoSettings = NoSettings()


def load_game(game_id: str) -> Game[Any]:
    if not game_id:
        return Game(DiceOnly, Character)
    game: Game[Any] = module_of(game_id, "game").GAME
    return game
