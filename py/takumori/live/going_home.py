"""What a visit leaves on the player's own table."""

from typing import Any, ClassVar

from takumori.base.records import record, replace
from takumori.engine.book import Deal, Handout
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.roster import ImportCharacters
from takumori.engine.world import W


@record
class BringHome(AnyCommand):
    """A character, which updates the one of its id if it has one, and its papers as handouts that it holds."""

    while_paused: ClassVar[bool] = True

    character: Any
    papers: tuple[Handout, ...]

    def run(self, state: W, step: Step) -> W:
        state = ImportCharacters((self.character,)).run(state, step)
        holder = self.character.id or state.pcs[-1].id
        for paper in self.papers:
            if all(replace(kept, id="") != paper for kept in state.book.handouts):
                state, paper_id = state.new_id(Handout.id_prefix)
                book = replace(state.book, handouts=(*state.book.handouts, replace(paper, id=paper_id)))
                state = replace(state, book=book, deals=(*state.deals, Deal(paper_id, holder, secret=True)))
        return state
