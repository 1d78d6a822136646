"""Which frame brings a new result, and what the page should make of it: motion, sound and vibration.

The result is saved and drawn by then. A cue goes with that one frame, so no later drawing plays it again.
"""

from typing import Any

from takumori.engine.events import PLAYERS
from takumori.table.log import LogEntry
from takumori_ui.context import UI
from takumori_ui.widgets.dice import is_chain

_LONGEST_CHAIN = 5
_AT_ONCE = 8
"""Actions that may reach the room's screen in one frame."""


class Cues:
    def __init__(self) -> None:
        self._last: LogEntry | None = None
        self._watching = ""
        """The table whose log the room's screen has already seen."""

    def cue(self, ui: UI[Any], *, in_room: bool) -> str:
        """Words for `js/moments.js`, or none."""
        entry = self._logged(ui) if in_room else self._shown(ui)
        if entry is None or entry.undone:
            return ""
        preferences, remote = ui.preferences, ui.seating.remote
        own = entry == ui.feedback.own_result or bool(remote and remote.waiting)
        thrown = any(event.roll and event.roll.rows for event in entry.events)
        # Real dice have tumbled already.
        words = ["tumble"] if thrown and not (own and preferences.real_dice) else []

        # The whole table hears and sees the rest, so it goes by what the whole table may know.
        public = [told for event in entry.events if (told := event.seen_by(PLAYERS))]
        rolls = [event.roll for event in public if event.roll]
        moment = ui.game.meanings.climax(public, ui.state)
        if not (moment or (rolls and words)):
            return " ".join(words)
        rounds = max((len(roll.rows) for roll in rolls if is_chain(roll)), default=1)
        words += [f"rounds-{min(rounds, _LONGEST_CHAIN)}", moment]
        if own and not moment and ui.game.meanings.climax(entry.events, ui.state) == "clue":
            # An open roll found what only its finder may read: their screen shows it, and nobody hears.
            words += ["clue", "hushed"]
        # A room's window on the GM's device would echo the GM's own.
        if (preferences.sound == "all" and (remote or not in_room)) or (preferences.sound == "own" and own):
            words.append("sound")
        if preferences.vibration and own:
            words.append("vibration")
        return " ".join(filter(None, words))

    def _shown(self, ui: UI[Any]) -> LogEntry | None:
        """A live seat is told of its own action twice, by the reply and by the log."""
        entry, last = ui.feedback.result, self._last
        if entry is None or entry is last or (ui.seating.remote and entry == last):
            return None
        self._last = entry
        return entry

    def _logged(self, ui: UI[Any]) -> LogEntry | None:
        """An entry that has come on top of the last one, and not one that an undo or a start has uncovered."""
        entries, last, remote = ui.recent_entries()[:_AT_ONCE], self._last, ui.seating.remote
        watched, self._watching = self._watching, ui.seating.table_key
        if remote and remote.status != "live":
            self._watching = ""
        self._last = entries[0] if entries else None
        is_new = watched == ui.seating.table_key and (last is None or last in entries[1:])
        return self._last if is_new and self._last != last else None
