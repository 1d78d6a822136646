"""Writing in the log by hand."""

from typing import ClassVar

from takumori.base.records import record
from takumori.base.text import Catalog, Text
from takumori.games.commands import AnyCommand, Step
from takumori.games.events import EVERYONE, GM_ONLY
from takumori.games.world import W

_BLANK = Text("メモが空です。", "The note is blank.")


class T(Catalog, prefix="note"):
    written = Text("{words}", "{words}")


@record
class WriteNote(AnyCommand):
    for_players: ClassVar[bool] = True

    words: str
    secret: bool = False

    def refusal(self, state: W) -> Text | None:
        return None if self.words.strip() else _BLANK

    def run(self, state: W, step: Step) -> W:
        step.log(T.written, words=self.words.strip(), audience=GM_ONLY if self.secret else EVERYONE)
        return state
