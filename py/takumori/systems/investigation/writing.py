"""Edits of a scenario that touch two places at once, so that one undo takes both back."""

from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.commands import Command, Step
from takumori.engine.edits import Edit, Insert, Path, read
from takumori.engine.features import Feature
from takumori.systems.investigation.scenario import Item, Reveal, Scene
from takumori.systems.investigation.state import State
from takumori.systems.investigation.wording import SECTIONS


def phase_path(effect: Path) -> Path:
    """An effect lies at PHASE/items/ITEM/SECTION/EFFECT, or likewise in a scene."""
    return effect[:-4]


def _point(state: State, step: Step, effect: Path, field: str, target: str) -> State:
    return Edit((*effect, field), target, SECTIONS[str(effect[-2])]).run(state, step)


@record
class HideAndLink(Command[State], wire_name="takumori.games.coc6.phase.writing.HideAndLink"):
    """Point a `Reveal` at an item that was shown from the start, and so hide it."""

    effect: Path
    item: str

    def run(self, state: State, step: Step) -> State:
        state = Edit((*phase_path(self.effect), "items", self.item, "hidden"), True).run(state, step)
        return _point(state, step, self.effect, "item", self.item)


@record
class AddAndLink(Command[State], wire_name="takumori.games.coc6.phase.writing.AddAndLink"):
    """Point a `Reveal` at a new hidden item, or an `Unlock` at a new scene."""

    effect: Path

    def _insertion(self, state: State) -> Insert:
        if isinstance(read(state, self.effect), Reveal):
            return Insert((*phase_path(self.effect), "items"), Item(hidden=True))
        return Insert((*phase_path(self.effect), "scenes"), Scene())

    def refusal(self, state: State) -> Text | None:
        return self._insertion(state).refusal(state)

    def run(self, state: State, step: Step) -> State:
        insertion = self._insertion(state)
        state = insertion.run(state, step)
        added = read(state, insertion.path)[-1]
        return _point(state, step, self.effect, added.id_prefix, added.id)


FEATURE = Feature[State](commands=(HideAndLink, AddAndLink))
