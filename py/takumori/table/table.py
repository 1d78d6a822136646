"""One group's table: a game's state, with its log and its undo."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.listed import with_ids
from takumori.base.records import per_record, record, replace
from takumori.base.text import Text
from takumori.campaign.recording import with_starting_sheets
from takumori.copies.stamping import identified, signed_again, stamped
from takumori.dice.sources import Dice
from takumori.engine.commands import AnyCommand
from takumori.engine.edits import ids_in
from takumori.engine.events import GM, Event, Viewer
from takumori.engine.game import Game
from takumori.engine.secrecy import keep_deleted_secrets, pruned, secrecy_of
from takumori.engine.world import Serial
from takumori.scenario.npc_edits import carry_edits
from takumori.table.archive import Archive, moved_to_archive
from takumori.table.ceilings import check_sizes
from takumori.table.guard import guard
from takumori.table.log import Log, LogEntry, entry_seen_by
from takumori.table.log_pages import LogPage, pages_of
from takumori.table.play_records import with_epilogue
from takumori.table.receipts import Receipt

UNDO_LIMIT = 40

_NOTHING_TO_UNDO = Text("取り消せる操作がありません。", "There is nothing to undo.")
_NOTHING_TO_REDO = Text("やり直せる操作がありません。", "There is nothing to redo.")


class UndoStep(NamedTuple):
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
    past: tuple[UndoStep, ...] = ()
    future: tuple[UndoStep, ...] = ()
    issued: tuple[Serial, ...] = ()
    """The ids given out before an undo. The log still names them, so they are not given again."""
    archive: Archive = Archive()
    receipts: tuple[Receipt, ...] = ()
    alias: str = ""
    """Signs its changes to PCs once a save has failed, and is never stored. See `unsaved_since`."""

    def __post_init__(self) -> None:
        vars(self).update(state=identified(with_ids(self.state.named_apart()), self.id))

    def play(self, command: AnyCommand, dice: Dice, time: int, viewer: Viewer = GM) -> "Table":
        if viewer != GM:
            guard(command, viewer, self.state, self.view(viewer))
        start = self.lasting_state
        state, events = self.game.apply(start, command, dice)
        if state is start and not events:
            return self
        if command.is_edit:
            state, carried = carry_edits(start, state)
            events = (*events, *carried)
        if not command.between_scenarios:
            state = with_starting_sheets(self.game, start, state, events)
        state = with_epilogue(self.game, start, state, self.archive)
        log = self.log.add(time, events, self.state.era)
        state, archive = moved_to_archive(state, self.archive, log.last_number, time)
        state = keep_deleted_secrets(self.game, self.state, state)
        if state.era != start.era:
            state = pruned(state, start.era, log.events_since(start.era))
        check_sizes(state, "state", start)
        state = stamped(start, state, self.id, time, self.alias)
        past = (*self.past, self._here(log.last_number))[-UNDO_LIMIT:]
        return replace(self, state=state, log=log, past=past, future=(), issued=(), archive=archive)

    @property
    def lasting_state(self) -> Any:
        """The state to play on from, or to keep without its undo."""
        return replace(self.state, serials=self.issued) if self.issued else self.state

    def undo(self, time: int = 0) -> "Table":
        if not self.past:
            raise Error(_NOTHING_TO_UNDO)
        number, recall = self.past[-1]
        future = (*self.future, self._here(number))
        log = self.log.mark(number, undone=True)
        state, issued = self._recalled(recall, time), self.lasting_state.serials
        issued = () if issued == state.serials else issued
        return replace(self, state=state, log=log, past=self.past[:-1], future=future, issued=issued)

    def redo(self, time: int = 0) -> "Table":
        if not self.future:
            raise Error(_NOTHING_TO_REDO)
        number, recall = self.future[-1]
        past = (*self.past, self._here(number))
        log = self.log.mark(number, undone=False)
        return replace(self, state=self._recalled(recall, time), log=log, past=past, future=self.future[:-1])

    def under(self, table_id: str) -> "Table":
        """With that id, from which its PCs have their identities if they have none yet."""
        return replace(self, id=table_id, state=identified(self.state, table_id))

    def unsaved_since(self, saved: "Table", alias: str) -> "Table":
        """Seats may take home what a reload then loses here. Under its own id, it would claim to have seen that."""
        if self.alias or self.id != saved.id:
            return self
        return replace(self, state=signed_again(saved.state, self.state, self.id, alias), alias=alias)

    def noting(self, character: Any, time: int) -> "Table":
        """A copy that it has met changed nothing, and only its lineage and history are new. That is no action."""
        state = stamped(self.state, self.state.put(character), self.id, time, self.alias)
        state, archive = moved_to_archive(state, self.archive, self.log.last_number, time)
        return replace(self, state=state, archive=archive)

    def entry(self, moment: UndoStep) -> LogEntry | None:
        return next((entry for entry in self.log.recent if entry.number == moment.number), None)

    def view(self, viewer: Viewer) -> Any:
        return self.state if viewer == GM else _view(self.state, self.game, viewer)

    def entries(self, viewer: Viewer) -> Iterator[LogEntry]:
        """The log as the viewer may read it now, newest first."""
        secrecy = secrecy_of(self.state, self.game)
        return filter(None, (entry_seen_by(entry, viewer, secrecy) for entry in self.log.newest_first()))

    def pages(self, viewer: Viewer) -> Iterator[LogPage]:
        return pages_of(self.log, viewer, secrecy_of(self.state, self.game))

    def entry_seen_by(self, entry: LogEntry, viewer: Viewer) -> LogEntry | None:
        return entry_seen_by(entry, viewer, secrecy_of(self.state, self.game))

    def heard(self, event: Event, viewer: Viewer) -> Event | None:
        """What the viewer would be told of an event, were it logged now."""
        return secrecy_of(self.state, self.game).narrowed(event, self.state.era).seen_by(viewer)

    def made_since(self, earlier: "Table", viewer: Viewer) -> tuple[str, ...]:
        """The ids given out since then. Players are told of none that is kept from them."""
        old = {serial.prefix: serial.last for serial in earlier.lasting_state.serials}
        new = (f"{s.prefix}{n + 1}" for s in self.state.serials for n in range(old.get(s.prefix, 0), s.last))
        return tuple(each for each in new if viewer == GM or each in ids_in(self.view(viewer)))

    def gave_up_since(self, earlier: "Table") -> bool:
        """If so, nothing may say who did."""
        return bool(self.state.paused and not earlier.state.paused)

    def _recalled(self, recall: Callable[[], Any], time: int) -> Any:
        return stamped(self.state, with_ids(recall(), self.state), self.id, time, self.alias)

    def _here(self, number: int) -> UndoStep:
        state = self.state  # Holding `self` would keep every earlier table alive.
        return UndoStep(number, lambda: state)


@per_record
def _view(state: Any, game: Game[Any], viewer: Viewer) -> Any:
    return game.view(state, viewer)
