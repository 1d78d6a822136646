"""Undo and redo at the open table, which say whose action it was."""

from takumori.base.text import Text
from takumori.table.log import LogEntry
from takumori_ui.device.drafts import Drafts
from takumori_ui.device.feedback import Feedback, Notice
from takumori_ui.device.orders import Orders
from takumori_ui.device.tables import Tables

_UNDONE = Text("取り消しました：{action}", "Undone: {action}")
_REDONE = Text("やり直しました：{action}", "Redone: {action}")
_BY = Text("{who}の操作「{action}」", "{who}’s action, “{action}”")
_AN_EDIT = Text("直前の操作", "the last action")


class UndoHistory:
    def __init__(self, tables: Tables, orders: Orders, drafts: Drafts, feedback: Feedback) -> None:
        self._tables, self._orders, self._drafts, self._feedback = tables, orders, drafts, feedback

    def undo(self) -> None:
        tables = self._tables
        tables.catch_up()
        tables.keep(tables.table.undo(tables.now))
        self._tell(_UNDONE, tables.table.entry(tables.table.future[-1]))

    def redo(self) -> None:
        tables = self._tables
        tables.catch_up()
        tables.keep(tables.table.redo(tables.now))
        self._tell(_REDONE, tables.table.entry(tables.table.past[-1]))

    def credit(self, seat_name: str) -> None:
        """Note which live seat gave the newest action, for as long as that can be undone."""
        table = self._tables.table
        actors = {str(number): actor for number, _ in table.past if (actor := self.actor_of(number))}
        self._drafts.set(f"{table.id}/actors", actors | {str(table.log.last_number): seat_name})

    def actor_of(self, number: int) -> str:
        """Blank for what was done on this device."""
        actors = self._drafts.get(f"{self._tables.table.id}/actors")
        return str(actors.get(str(number), "")) if isinstance(actors, dict) else ""

    def _tell(self, text: Text, entry: LogEntry | None) -> None:
        self._feedback.result = None
        self._orders.ask(None)
        action = entry.events[0].text if entry and entry.events else _AN_EDIT
        actor = entry and self.actor_of(entry.number)
        self._feedback.notice = Notice(text(action=_BY(who=actor, action=action) if actor else action))
