"""An object that is found goes among its finder's possessions, and so outlasts the scenario (I8)."""

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.commands import Command, Step
from takumori.engine.edits import read
from takumori.engine.features import Feature
from takumori.systems.investigation.board import with_progress
from takumori.systems.investigation.model import Find
from takumori.systems.investigation.state import S, State


class T(Catalog, prefix="phase.find"):
    struck = Text("{who}の「{name}」の入手を取り消した。", "{who} has not gained “{name}” after all.")


def _counted(state: S, find: Find, more: int) -> S:
    owner = state.find(find.who)
    return state.put(state.edition.with_possession(owner, find.name, more)) if owner else state


def pocket_finds(state: S) -> S:
    finds = state.session.progress.finds
    if not (loose := [find for find in finds if not find.pocketed]):
        return state
    for find in loose:
        state = _counted(state, find, +1)
    return with_progress(state, finds=tuple([replace(find, pocketed=True) for find in finds]))


def unfound(state: State, find: Find) -> State:
    others = tuple(each for each in state.session.progress.finds if each is not find)
    return with_progress(_counted(state, find, -1) if find.pocketed else state, finds=others)


@record
class StrikeFind(Command[State], wire_name="takumori.games.coc6.phase.finds.StrikeFind"):
    """It leaves both the case file and the sheet."""

    find: str

    def run(self, state: State, step: Step) -> State:
        find: Find = read(state, ("session", "progress", "finds", self.find))
        step.log(T.struck, who=state.get(find.who), name=find.name)
        return unfound(state, find)


FEATURE = Feature[State](commands=(StrikeFind,))
