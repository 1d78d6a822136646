"""Commands, and the step in which one runs."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeAlias

from takumori.base.records import record
from takumori.base.text import Param, Text
from takumori.dice.result import Roll
from takumori.dice.sources import Dice
from takumori.games.character import Character
from takumori.games.events import EVERYONE, GM_ONLY, Audience, Event, Part, Viewer
from takumori.games.world import W

Subject: TypeAlias = "Param | Character | tuple[Subject, ...]"

_PURPOSE = Text("{purpose}", "{purpose}")


def event(
    text: Text,
    /,
    *,
    roll: Roll | None = None,
    parts: Iterable[Part] = (),
    audience: Audience = EVERYONE,
    otherwise: Event | None = None,
    minor: bool = False,
    amends: bool = False,
    **params: Subject,
) -> Event:
    """Word an event. Pass characters themselves, the actor first, rather than their names.

    An event that names a hidden character, or holds a secret roll, is the GM's alone.
    """
    named: list[Character] = []

    def worded(subject: Subject) -> Param:
        if isinstance(subject, Character):
            named.append(subject)
            return subject.title
        if isinstance(subject, tuple) and not isinstance(subject, Text):
            return tuple(worded(each) for each in subject)
        return subject

    filled = text(**{name: worded(subject) for name, subject in params.items()})
    if any(character.hidden for character in named) or (roll and roll.secret):
        audience = GM_ONLY
    who = tuple(dict.fromkeys(character.id for character in named))
    speaker = named[0].name if named else ""
    kept = tuple(part for part in parts if part.amount)
    return Event(filled, who, speaker, roll, kept, audience, otherwise, minor, amends)


class Step:
    """The dice that a command may roll, and the events that it has logged so far."""

    def __init__(self, dice: Dice, *, silent: bool = False) -> None:
        self.dice = dice
        self.silent = silent
        """Forecasts have no use for a log."""
        self.events: list[Event] = []
        self.purpose: Event | None = None

    def dice_for(self, *purpose: Subject) -> Dice:
        """The dice, noting whose roll comes next: a table that rolls real dice is asked for them by name."""
        if not self.silent:
            self.purpose = event(_PURPOSE, purpose=purpose)
        return self.dice

    def log(
        self,
        text: Text,
        /,
        *,
        roll: Roll | None = None,
        parts: Iterable[Part] = (),
        audience: Audience = EVERYONE,
        otherwise: Event | None = None,
        minor: bool = False,
        amends: bool = False,
        **params: Subject,
    ) -> None:
        """Log an `event`. Its texts must come from a `Catalog`, since they are saved by id."""
        if not self.silent:
            self.events.append(
                event(
                    text,
                    roll=roll,
                    parts=parts,
                    audience=audience,
                    otherwise=otherwise,
                    minor=minor,
                    amends=amends,
                    **params,
                )
            )


def readers_of(character: Character) -> Audience:
    """Who may be told the numbers on a character's sheet."""
    return EVERYONE if character.is_open else GM_ONLY


@record
class Command(Generic[W]):
    """One whole action, which one undo reverses. Commands are never saved."""

    for_players: ClassVar[bool] = False
    while_paused: ClassVar[bool] = False
    """Whether it may be given while the state is `paused`."""

    def open_to(self, state: W, viewer: Viewer) -> bool:
        """Whether it may be given from a player's view."""
        return self.for_players

    def refusal(self, state: W) -> Text | None:
        """Why it cannot be done now. Buttons and `Game.apply` ask the same question."""
        return None

    def run(self, state: W, step: Step) -> W:
        raise NotImplementedError


AnyCommand: TypeAlias = Command[Any]
