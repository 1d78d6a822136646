"""Commands, and the step in which one runs."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import Any, ClassVar, Concatenate, Generic, NamedTuple, ParamSpec, TypeAlias

from takumori.base.kinds import field_kinds
from takumori.base.records import record, replace
from takumori.base.text import Param, Text
from takumori.dice.result import Roll
from takumori.dice.sources import Dice, NeedDice
from takumori.engine.character import Character
from takumori.engine.events import EVERYONE, GM_ONLY, Audience, Contribution, Event, Viewer
from takumori.engine.world import W, World

Subject: TypeAlias = "Param | Character | tuple[Subject, ...]"

P = ParamSpec("P")

_PURPOSE = Text("{purpose}", "{purpose}")
_NO_PURPOSE = Event(Text("", ""))


def event(
    text: Text,
    /,
    *,
    roll: Roll | None = None,
    parts: Iterable[Contribution] = (),
    minor: bool = False,
    amends: bool = False,
    sheet_of: Character | None = None,
    audience: Audience = EVERYONE,
    topics: tuple[str, ...] = (),
    otherwise: Text | None = None,
    otherwise_roll: Roll | None = None,
    **params: Subject,
) -> Event:
    """Word an event. Pass characters themselves, the actor first, rather than their names.

    One that names a hidden character, or holds a secret roll, is the GM's alone. Three things narrow any other:
    `sheet_of`, if it tells what is on that character's sheet; the `audience`; and `topics` that may be secret.
    Whoever those three leave out is told `otherwise`, which gets only the parameters that its words show,
    with `otherwise_roll` for a roll. Given that roll alone, they are told the same words.
    """
    if sheet_of and not sheet_of.is_open:
        audience = GM_ONLY
    instead = None
    if (otherwise or otherwise_roll) and (audience is not EVERYONE or topics):
        words = otherwise or text
        shown = {name: each for name, each in params.items() if f"{{{name}}}" in words.ja + words.en}
        instead = _worded(words._replace(params=()), shown | dict(words.params), otherwise_roll, EVERYONE)
        instead = replace(instead, minor=minor, amends=amends)
    kept = tuple(part for part in parts if part.amount)
    told = _worded(text, params, roll, audience)
    return replace(told, parts=kept, otherwise=instead, minor=minor, amends=amends, about=topics)


def _worded(text: Text, params: Mapping[str, Subject], roll: Roll | None, audience: Audience) -> Event:
    named: list[Character] = []

    def as_param(subject: Subject) -> Param:
        if isinstance(subject, Character):
            named.append(subject)
            return subject.title
        if isinstance(subject, tuple) and not isinstance(subject, Text):
            return tuple(as_param(each) for each in subject)
        return subject

    filled = text(**{name: as_param(subject) for name, subject in params.items()})
    if any(character.hidden for character in named) or (roll and roll.secret):
        audience = GM_ONLY
    who = tuple(dict.fromkeys(character.id for character in named))
    return Event(filled, who, named[0].name if named else "", roll, audience=audience)


def _logging(word: Callable[P, Event]) -> "Callable[Concatenate[Step, P], None]":
    """A method that takes the arguments of `word`, and logs what it returns."""

    def log(step: "Step", /, *args: P.args, **kwargs: P.kwargs) -> None:
        if not step._silent:
            step.events.append(word(*args, **kwargs))

    return log


class Step:
    """The dice that a command may roll, and the events that it has logged so far."""

    def __init__(self, dice: Dice, *, silent: bool = False) -> None:
        self.dice = dice
        self._silent = silent
        """Forecasts have no use for a log."""
        self.events: list[Event] = []
        self.purpose = _NO_PURPOSE
        self.is_secret = False
        """Whether to keep from players what `after_command` makes of the command, such as a collapse."""

    log = _logging(event)
    """Log an `event`. Its texts must come from a `Catalog`, since they are saved by id."""

    def tell(self, words: Callable[[], Event]) -> None:
        """Log an event that is costly to word. That may never be done, so `words` must roll nothing."""
        if not self._silent:
            self.events.append(words())

    def dice_for(self, *purpose: Subject, sheet_of: Character | None = None) -> Dice:
        """The dice, noting whose roll comes next: a table that rolls real dice is asked for them by name."""
        if not self._silent:
            self.purpose = event(_PURPOSE, purpose=purpose, sheet_of=sheet_of)
        return self.dice

    def dice_as(self, words: Callable[[], Event]) -> Dice:
        """Like `dice_for`, with a whole event as the purpose."""
        if not self._silent:
            self.purpose = words()
        return self.dice

    @contextmanager
    def about(self, *subjects: str | Character) -> Iterator[None]:
        """All that is logged or rolled within is as secret as these topics, or as if it named these characters."""
        if self._silent:
            yield
            return
        start = len(self.events)
        topics = tuple(each if isinstance(each, str) else each.id for each in subjects)
        try:
            with self.concealed(when=any(isinstance(each, Character) and each.hidden for each in subjects)):
                yield
        except NeedDice:
            self.purpose = self.purpose.also_about(topics)
            raise
        self.events[start:] = [each.also_about(topics) for each in self.events[start:]]

    @contextmanager
    def concealed(self, *, when: bool = True) -> Iterator[None]:
        """All that is logged within is for the GM alone."""
        start = len(self.events)
        yield
        if when:
            self.events[start:] = [replace(e, audience=GM_ONLY, otherwise=None) for e in self.events[start:]]

    def secret_roll(self, *, when: bool) -> AbstractContextManager[None]:
        """Like `concealed`, and so is whatever `after_command` makes of it, which would give it away."""
        self.is_secret |= when
        return self.concealed(when=when)


@record
class Command(Generic[W]):
    """One whole action, which one undo reverses. It names things by id, and looks up their numbers itself."""

    wire_name: ClassVar[str]
    """Its id in orders, live or stored: `class Rest(Command, wire_name="mygame.Rest")`. It never changes."""
    for_players: ClassVar[bool] = False
    while_paused: ClassVar[bool] = False
    """Whether it may be given while the state is `paused`."""
    between_scenarios: ClassVar[bool] = False
    """Whether its dice are no sign that a scenario is being played."""
    is_edit: ClassVar[bool] = False
    """Whether it rewrites a sheet, as a form does, rather than plays."""
    only_rolls: ClassVar[bool] = False
    """Whether a seat that is cut off may roll it alone, provided that it changes no sheet. A new `run` must say so anew."""

    def __init_subclass__(cls, wire_name: str = "") -> None:
        super().__init_subclass__()
        if "run" in vars(cls):
            cls.only_rolls = vars(cls).get("only_rolls", False)
        cls.wire_name = wire_name

    @classmethod
    def kind_of(cls, field: str, earlier: Mapping[str, Any], state: W) -> Any:
        """A field's type, given the fields before it. One that is declared `Any` says here what it takes."""
        return field_kinds(cls)[field]

    def open_to(self, state: W, viewer: Viewer) -> bool:
        """Whether a player's seat may give it. Ask `state.plays` whose a character is."""
        return self.for_players

    def stale_if_changed(self, view: W) -> object:
        """What the giver went by. If that has changed by the time it arrives, the command is stale.

        A change to a sheet in it counts only if the command would then do something else.
        """
        return view.situation, view.characters

    def is_held_up(self, view: W) -> bool:
        """Whether it is refused only until another player has finished, so that an order may wait its turn."""
        return False

    def refusal(self, state: W) -> Text | None:
        """Why it cannot be done now. Buttons and `Game.apply` ask the same question."""
        return None

    def run(self, state: W, step: Step) -> W:
        raise NotImplementedError


AnyCommand: TypeAlias = Command[Any]


class InnerCommand(NamedTuple):
    """From `kind_of`: the field holds another command, which will be played on this state."""

    state: World[Any]


@record
class ForCharacter(Command[W]):
    """A command that a character's own player may give."""

    who: str

    def open_to(self, state: W, viewer: Viewer) -> bool:
        return state.plays(viewer, self.who)
