"""Battle and climax scenes: into the tracker, and back (C11, C23)."""

import re

from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.games.commands import Command, Step
from takumori.games.cthulhufica.battle import begin_battle
from takumori.games.cthulhufica.character import Burster
from takumori.games.cthulhufica.state import State
from takumori.games.cthulhufica.story.board import NO_SCENE, scene_of, unsettled, with_scene
from takumori.games.cthulhufica.story.knowledge import show
from takumori.games.cthulhufica.story.scenario import Npc
from takumori.games.cthulhufica.story.scenes import close_scene
from takumori.games.roster import AddCharacter, SetHidden

_NOT_A_BATTLE = Text(
    "バトルシーンでもクライマックスシーンでもありません。", "This is no battle or climax scene."
)
_NOBODY = Text("誰も登場していません。", "Nobody is in the scene.")


def opponents(state: State) -> list[Npc]:
    scenario, scene = state.session.scenario, scene_of(state)
    found = map(scenario.find, scenario.climax.npcs if scene.kind == "climax" else (scene.about,))
    return [npc for npc in found if isinstance(npc, Npc)]


def sheets_of(state: State, npc: Npc) -> list[Burster]:
    """The table's sheets that bear its name or one of its foes', lettered or not."""
    names = {npc.name, *(foe.name for foe in npc.foes)} - {""}
    return [
        c for c in state.characters if not c.is_pc and {c.name, re.sub(r" [A-Z]{1,2}$", "", c.name)} & names
    ]


@record
class StartSceneFight(Command[State]):
    """Everyone in the scene fights, and so do its NPCs' sheets, which are made now if there are none."""

    def refusal(self, state: State) -> Text | None:
        scene = state.session.progress.scene
        if scene is None:
            return NO_SCENE
        if scene.kind not in ("battle", "climax"):
            return _NOT_A_BATTLE
        return unsettled(state) or (None if scene.present else _NOBODY)

    def run(self, state: State, step: Step) -> State:
        fighters = list(scene_of(state).present)
        for npc in opponents(state):
            state = show(state, step, npc)
            for foe in () if sheets_of(state, npc) else npc.foes:
                adding = AddCharacter(replace(foe.build(), name=foe.name or npc.name))
                if adding.refusal(state) is None:
                    state = adding.run(state, step)
                    fighters.append(state.characters[-1].id)
            for sheet in sheets_of(state, npc):
                if not sheet.dead and not state.session.progress.has_gone(sheet.id):
                    state = SetHidden(sheet.id, False).run(state, step) if sheet.hidden else state
                    fighters.append(sheet.id)
        return begin_battle(state, step, tuple(dict.fromkeys(fighters)))


def follow_fight(state: State, step: Step) -> State:
    """Whoever fights is in the scene, and a battle or climax scene ends with its fight."""
    scene = state.session.progress.scene
    if scene is None:
        return state
    if state.fight is None:
        return close_scene(state, step) if scene.fought else state
    joined = tuple(who for who in state.fight.fighters if who not in scene.present)
    fought = scene.kind in ("battle", "climax")
    if joined or fought != scene.fought:
        return with_scene(state, present=(*scene.present, *joined), fought=fought)
    return state
