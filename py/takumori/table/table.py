"""One group's table: a game's state, with its log and its undo."""

from collections.abc import Callable
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.dice.sources import Dice
from takumori.games.commands import AnyCommand
from takumori.games.events import GM, Viewer
from takumori.games.game import Game, refusal_of
from takumori.table.log import Entry, Log

UNDO_LIMIT = 40

ASK_THE_GM = Text("この操作はGMの画面で行ってください。", "Hand the phone to the GM for this.")
_NOTHING_TO_UNDO = Text("取り消せる操作がありません。", "There is nothing to undo.")
_NOTHING_TO_REDO = Text("やり直せる操作がありません。", "There is nothing to redo.")


class Moment(NamedTuple):
    """The state on the other side of one log entry."""

    number: int
    recall: Callable[[], Any]
    """A function, so that opening a table need not rebuild every state that undo could reach."""


@record
class Table:
    id: str
    name: str
    game: Game[Any]
    state: Any
    log: Log = Log()
    past: tuple[Moment, ...] = ()
    future: tuple[Moment, ...] = ()

    def play(self, command: AnyCommand, dice: Dice, time: int, viewer: Viewer = GM) -> "Table":
        if viewer != GM:
            self._guard(command, viewer)
        state, events = self.game.apply(self.state, command, dice)
        if state is self.state and not events:
            return self
        log = self.log.add(time, events)
        past = (*self.past, self._here(log.last_number))[-UNDO_LIMIT:]
        return replace(self, state=state, log=log, past=past, future=())

    def undo(self) -> "Table":
        if not self.past:
            raise Error(_NOTHING_TO_UNDO)
        number, recall = self.past[-1]
        future = (*self.future, self._here(number))
        log = self.log.mark(number, undone=True)
        return replace(self, state=recall(), log=log, past=self.past[:-1], future=future)

    def redo(self) -> "Table":
        if not self.future:
            raise Error(_NOTHING_TO_REDO)
        number, recall = self.future[-1]
        past = (*self.past, self._here(number))
        log = self.log.mark(number, undone=False)
        return replace(self, state=recall(), log=log, past=past, future=self.future[:-1])

    def entry(self, moment: Moment) -> Entry | None:
        return next((entry for entry in self.log.recent if entry.number == moment.number), None)

    def view(self, viewer: Viewer) -> Any:
        return self.game.view(self.state, viewer)

    def _here(self, number: int) -> Moment:
        state = self.state  # Holding `self` would keep every earlier table alive.
        return Moment(number, lambda: state)

    def _guard(self, command: AnyCommand, viewer: Viewer) -> None:
        """A player hears only the reasons that their own view could have given."""
        if not command.open_to(self.state, viewer):
            raise Error(ASK_THE_GM)
        if refusal_of(command, self.state):
            raise Error(refusal_of(command, self.view(viewer)) or ASK_THE_GM)
