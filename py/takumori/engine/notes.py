"""Writing in the log by hand."""

from typing import Any, ClassVar

from takumori.base.records import record
from takumori.base.text import Catalog, Text
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.events import EVERYONE, GM_ONLY, Viewer
from takumori.engine.features import Feature
from takumori.engine.world import W

_BLANK = Text("メモが空です。", "The note is blank.")


class T(Catalog, prefix="note"):
    written = Text("{words}", "{words}")


@record
class WriteNote(AnyCommand, wire_name="takumori.engine.notes.WriteNote"):
    while_paused: ClassVar[bool] = True

    words: str
    secret: bool = False
    to: str = ""
    """The one PC whose player may read it, beside the GM."""

    def open_to(self, state: W, viewer: Viewer) -> bool:
        return self.to in ("", viewer)

    def stale_if_changed(self, view: W) -> object:
        return None

    def refusal(self, state: W) -> Text | None:
        return None if self.words.strip() else _BLANK

    def run(self, state: W, step: Step) -> W:
        readers = (state.get(self.to).id,) if self.to else EVERYONE
        step.log(T.written, words=self.words.strip(), audience=GM_ONLY if self.secret else readers)
        return state


FEATURE = Feature[Any](commands=(WriteNote,))
