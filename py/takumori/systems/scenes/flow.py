"""One scene after another. A scene may take a section of the document."""

from collections.abc import Iterator
from typing import Any, Literal, TypeVar

from takumori.base.fields import line
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.dice.sources import TypedDice
from takumori.engine.commands import AnyCommand, Command, Step
from takumori.engine.edits import LIST_LIMIT, read
from takumori.engine.events import PLAYERS, Viewer
from takumori.engine.features import Feature
from takumori.engine.statuses import expire_scene
from takumori.engine.tracker import FIGHT_UNDER_WAY
from takumori.engine.world import C, W, World
from takumori.scenario.handouts import DealHandout
from takumori.scenario.npcs import BringOn, sheet_named

KINDS: dict[str, Param] = {"plain": "", "rest": Text("休憩", "Rest"), "combat": Text("戦闘", "Combat")}

_STORY_LINE = Text("シーン{number}　{name}", "Scene {number}: {name}")
_NOTHING = Text("出すものがありません。", "There is nothing to bring on.")


class T(Catalog, prefix="howling.scene"):
    began = Text("シーン{number}を始めた。", "Scene {number} begins.")
    began_named = Text("シーン{number}「{name}」を始めた。", "Scene {number}, “{name}”, begins.")


@record("howling.Scene")
class PlayedScene:
    number: int = 1
    name: str = line(Text("シーン名", "Scene name"))
    kind: Literal["plain", "rest", "combat"] = "plain"
    section: str = ""
    """The id of the chapter that it took, for the GM alone. A revision may have deleted that since."""
    met: tuple[str, ...] = ()
    """The sheets of which a copy has stood at the table during that section, and that need no more offering."""

    def going_on(self, kind: Literal["plain", "combat"]) -> "PlayedScene":
        """A fight, or its aftermath, within the same section."""
        return replace(self, name="", kind=kind)


@record
class SceneWorld(World[C]):
    scene: PlayedScene = PlayedScene()
    past_scenes: tuple[PlayedScene, ...] = ()

    @property
    def under_way(self) -> bool:
        return bool(self.past_scenes or self.scene.section)


S = TypeVar("S", bound=SceneWorld[Any])


def turn_scene(state: S, step: Step, scene: PlayedScene) -> S:
    """End the present scene, and all that lasts no longer."""
    return replace(
        expire_scene(state, step),
        scene=replace(scene, number=state.scene.number + 1),
        past_scenes=(*state.past_scenes, replace(state.scene, met=()))[-LIST_LIMIT:],
        roll_calls=(),
    )


@record
class BeginScene(Command[S], wire_name="scenario.BeginScene"):
    """Players hear the name, so it is the one that the GM saw, and is not looked up."""

    name: str = ""
    section: str = ""

    def refusal(self, state: S) -> Text | None:
        if self.section:
            read(state, ("book", "chapters", self.section))
        return FIGHT_UNDER_WAY if state.fight else None

    def turned(self, state: S, step: Step) -> S:
        return turn_scene(state, step, PlayedScene(name=self.name, section=self.section))

    def run(self, state: S, step: Step) -> S:
        opens = self.section and state.scene == PlayedScene() and not state.past_scenes
        state = self.turned(state, step)
        if opens:  # The document's first scene is scene 1, with no empty one before it.
            state = replace(state, scene=replace(state.scene, number=1), past_scenes=())
        step.log(T.began_named if self.name else T.began, number=state.scene.number, name=self.name)
        return state


@record
class SetStage(AnyCommand, wire_name="scenario.SetStage"):
    """In one step, bring on some sheets as they are written, and show some handouts' public sides to all."""

    sheets: tuple[str, ...] = ()
    handouts: tuple[str, ...] = ()

    def _each(self, state: World[Any]) -> Iterator[AnyCommand]:
        yield from (BringOn(each, sheet_named(state, each).hidden) for each in self.sheets)
        yield from (DealHandout(each, PLAYERS, "public") for each in self.handouts)

    def refusal(self, state: W) -> Text | None:
        """Rehearsed, since the table may have room for each of them and not for all."""
        for command in self._each(state):
            if refusal := command.refusal(state):
                return refusal
            state = command.run(state, Step(TypedDice(()), silent=True))
        return None if self.sheets or self.handouts else _NOTHING

    def run(self, state: W, step: Step) -> W:
        for command in self._each(state):
            state = command.run(state, step)
        return state


def story(view: SceneWorld[Any]) -> Iterator[Param]:
    """For a game's `EndingRules`."""
    for scene in (*view.past_scenes, view.scene):
        if name := scene.name or KINDS[scene.kind]:
            yield _STORY_LINE(number=scene.number, name=name)


def _without_sections(state: S, onto: S) -> S:
    *past, scene = (
        replace(each, section="", met=()) if each.section else each
        for each in (*state.past_scenes, state.scene)
    )
    return replace(onto, scene=scene, past_scenes=tuple(past))


def _note_arrivals(state: S, step: Step) -> S:
    scene = state.scene
    new = {each.origin for each in state.characters if each.origin and each.standing}.difference(scene.met)
    return (
        replace(state, scene=replace(scene, met=(*scene.met, *sorted(new))))
        if new and scene.section
        else state
    )


def _player_view(state: S, view: S, viewer: Viewer) -> S:
    """A chapter's id would tell how much of the document was passed over."""
    return _without_sections(state, view)


FEATURE = Feature[Any](
    commands=(SetStage,),
    after_command=_note_arrivals,
    before_new_scenario=lambda state, step: _without_sections(state, state),
    player_view=_player_view,
)
"""A game also lists `BeginScene`, or its own kind of it."""
