"""From one scenario to the next. The text has no rule of growth, so the ending only lets the party rest."""

from collections.abc import Iterator

from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.campaign.rules import EndingRules
from takumori.games.howling.belongings import Bond
from takumori.games.howling.scenes import T as Scenes
from takumori.games.howling.state import Scene, State

_SCENE = Text("シーン{number}　{name}", "Scene {number}: {name}")
_KINDS: dict[str, Param] = {"plain": "", "rest": Text("休憩", "Rest"), "combat": Text("戦闘", "Combat")}


def _story(view: State) -> Iterator[Param]:
    for scene in (*view.past_scenes, view.scene):
        if name := scene.name or _KINDS[scene.kind]:
            yield _SCENE(number=scene.number, name=name)


ENDING = EndingRules(
    story=_story,
    label=lambda entry: Scenes.bond(name=entry.name) if isinstance(entry, Bond) else "",
    after_ending=lambda state: replace(state, scene=Scene(), past_scenes=(), outcome=""),
)
