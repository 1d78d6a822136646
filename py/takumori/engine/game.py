"""A game, as the table sees it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from takumori.base.errors import Error
from takumori.base.listed import with_ids
from takumori.base.records import record
from takumori.base.text import Language, Text
from takumori.dice.sources import Dice, NeedDice
from takumori.engine import edits, notes, rolling, roster
from takumori.engine.character import Character
from takumori.engine.commands import Command, Step
from takumori.engine.events import GM, Event, Viewer
from takumori.engine.features import Feature
from takumori.engine.meanings import Meanings
from takumori.engine.registry import manifest_of
from takumori.engine.summons import CalledRoll, Summons, to_turn
from takumori.engine.world import Missing, NoSettings, RollCall, W, World

_PAUSED = Text("セッションは中断しています。", "Play is paused.")

F = TypeVar("F")


class Candidate(NamedTuple):
    command: Command[Any]
    refusal: Text | None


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


@dataclass(frozen=True, eq=False)
class Game(Generic[W]):
    """Each game's `game` module holds one of these, as `GAME`."""

    state: type[W]
    character: type[Character]
    features: tuple[Feature[W], ...] = ()
    summons: Callable[[W, Viewer], Summons | None] = to_turn
    """What the table most awaits from a PC's player, judged from their own view."""
    answer: Callable[[W, RollCall, str, str], CalledRoll] | None = None
    """Given a call, a PC's id and the option that they chose, the roll that they make."""

    @property
    def id(self) -> str:
        return self.state.game_id

    @cached_property
    def commands(self) -> Mapping[str, type[Command[W]]]:
        """By their wire names."""
        return {command.wire_name: command for feature in self.features for command in feature.commands}

    @cached_property
    def meanings(self) -> Meanings:
        return Meanings({text: meaning for each in self.features for text, meaning in each.meanings.items()})

    @cached_property
    def for_views(self) -> "Game[W]":
        """To try a command on a player's view: without the features, which need the true state."""
        return replace(self, features=())

    @cached_property
    def _after_command(self) -> list[Callable[[W, Step], W]]:
        return [each.after_command for each in self.features if each.after_command]

    def feature(self, kind: type[F]) -> F | None:
        """How a package above the engine finds what a game adds to it, such as its `ScenarioRules`."""
        return next((each for each in self.features if isinstance(each, kind)), None)

    def offers(self, state: W) -> Iterator[Candidate]:
        """Each candidate, with the reason where it is refused."""
        for feature in self.features:
            for command in feature.candidates(state) if feature.candidates else ():
                yield Candidate(command, refusal_of(command, state))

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
            with step.concealed(when=step.is_secret):
                state = self.settle(state, step)
        except NeedDice as need:
            raise NeedDiceFor(need, step) from None
        # No forecast points at an entry that its own play has made.
        return state if silent else with_ids(state.named_apart(), before), tuple(step.events)

    def settle(self, state: W, step: Step) -> W:
        for after_command in self._after_command:
            state = after_command(state, step)
        return state

    def view(self, state: W, viewer: Viewer) -> W:
        """A state of the same type that holds only what the viewer may know."""
        if viewer == GM:
            return state
        view = state.seen_by(viewer)
        for feature in self.features:
            if feature.player_view:
                view = feature.player_view(state, view, viewer)
        return view

    def sample(self, language: Language) -> tuple[str, W]:
        """The name and the state of a table to try."""
        made: tuple[str, W] = manifest_of(self.id).parts["sample"](language)
        return made[0], with_ids(made[1])


@record
class DiceOnly(World[Character]):
    """The table that is there before anyone has chosen a game."""

    settings: NoSettings = NoSettings()


_DICE_ONLY = Game(DiceOnly, Character, (edits.FEATURE, notes.FEATURE, rolling.FEATURE, roster.FEATURE))


def load_game(game_id: str) -> Game[Any]:
    game: Game[Any] = manifest_of(game_id).parts["game"]() if game_id else _DICE_ONLY
    return game
