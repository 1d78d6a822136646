"""Words of the document that the GM shows to the room or gives to PCs. They are a copy, dealt like a handout."""

from typing import Any, ClassVar

from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.engine.book import Handout
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.features import Feature
from takumori.engine.world import W, World
from takumori.scenario.handouts import DealHandout

_TITLE_LENGTH = 20

_NOTHING = Text("渡す文章がありません。", "There are no words to give.")
_TOO_LONG = Text(
    "長すぎて一度には渡せません。{limit}文字までに分けてください。",
    "That is too long to give at once. Give up to {limit} characters at a time.",
)


def opening_of(text: str) -> str:
    """An excerpt's title. The heading that it stood under may give something away."""
    words = " ".join(text.split())
    return words if len(words) <= _TITLE_LENGTH else f"{words[:_TITLE_LENGTH].rstrip(' 。、.,')}…"


def is_own_title(title: str, text: str) -> bool:
    """Whether a title would only repeat how its text begins."""
    return title == opening_of(text)


def headed(title: str, text: str) -> str:
    """A paper as plain text."""
    return text if is_own_title(title, text) else f"{title}\n{text}".rstrip()


def _excerpt(state: World[Any], text: str) -> Handout | None:
    return next((each for each in state.excerpts if each.text == text.strip()), None)


def holders_of(state: World[Any], text: str) -> tuple[str, ...]:
    excerpt = _excerpt(state, text)
    return tuple(deal.to for deal in state.deals if deal.handout == excerpt.id) if excerpt else ()


@record
class GiveExcerpt(AnyCommand, wire_name="scenario.GiveExcerpt"):
    """It holds the words themselves, so that they are those that the GM saw, whatever the document says by now."""

    while_paused: ClassVar[bool] = True

    text: str
    to: str
    """A PC's id, or `PLAYERS`."""
    held: bool = True
    """False takes them back."""

    def stale_if_changed(self, view: W) -> object:
        return view.era

    def _as_a_deal(self, state: W) -> tuple[W, DealHandout]:
        # One that nobody holds any more is kept, for its topic is what keeps its opening out of their logs.
        if not (excerpt := _excerpt(state, self.text)):
            state, new_id = state.new_id("excerpt")
            while any(each.id == new_id for each in state.book.handouts):  # A file chooses its own ids.
                state, new_id = state.new_id("excerpt")
            excerpt = Handout(new_id, opening_of(self.text), self.text.strip())
            state = replace(state, excerpts=(*state.excerpts, excerpt))
        return state, DealHandout(excerpt.id, self.to, "public" if self.held else "none")

    def refusal(self, state: W) -> Text | None:
        if not self.text.strip():
            return _NOTHING
        if len(self.text.strip()) > PARAGRAPH_LIMIT:
            return _TOO_LONG(limit=PARAGRAPH_LIMIT)
        state, deal = self._as_a_deal(state)
        return deal.refusal(state)

    def run(self, state: W, step: Step) -> W:
        state, deal = self._as_a_deal(state)
        return deal.run(state, step)


FEATURE = Feature[Any](commands=(GiveExcerpt,))
