"""Battle and climax scenes: into the tracker, and back (C11, C23)."""

from collections.abc import Iterable, Sequence

from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.engine.commands import Command, Step
from takumori.engine.features import Feature
from takumori.engine.names import unlettered
from takumori.engine.roster import AddCharacter, SetHidden
from takumori.games.cthulhufica.combat.battle import begin_battle
from takumori.games.cthulhufica.session.board import NO_SCENE, scene_of, unsettled, with_scene
from takumori.games.cthulhufica.session.knowledge import show
from takumori.games.cthulhufica.session.scenario import Npc, Scenario, id_of, kind_of
from takumori.games.cthulhufica.session.scenes import close_scene
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.state import State
from takumori.scenario.npcs import BringOn

_NOT_A_BATTLE = Text(
    "バトルシーンでもクライマックスシーンでもありません。", "This is no battle or climax scene."
)
_NOBODY = Text("誰も登場していません。", "Nobody is in the scene.")


def climax_cast(scenario: Scenario) -> list[Npc]:
    """A sheet that is named by itself stands as an NPC with nothing else to it."""
    keys = scenario.climax.npcs
    found = (Npc(sheets=(id_of(of),)) if kind_of(of) == "sheet" else scenario.find(of) for of in keys)
    return [npc for npc in found if isinstance(npc, Npc)]


def opponents(state: State) -> list[Npc]:
    scenario, scene = state.session.scenario, scene_of(state)
    if scene.kind == "climax":
        return climax_cast(scenario)
    return [npc] if isinstance(npc := scenario.find(scene.about), Npc) else []


def _bearing(names: Iterable[str], characters: Iterable[Burster]) -> list[Burster]:
    wanted = set(names) - {""}
    return [c for c in characters if not c.is_pc and {c.name, unlettered(c.name)} & wanted]


def _names(npc: Npc) -> set[str]:
    return {npc.name, *(foe.name for foe in npc.foes)}


def written_for(npc: Npc, sheets: Sequence[Burster]) -> list[Burster]:
    """Those of the book's sheets that it links to, or that bear its name."""
    namesakes = _bearing(_names(npc), sheets)
    return [sheet for sheet in sheets if sheet.id in npc.sheets or sheet in namesakes]


def _on_stage(state: State, sheet: Burster) -> list[Burster]:
    """Its copies or, with none, the namesakes that were made at the table."""
    own = [c for c in state.characters if not c.is_pc and c.origin == sheet.id]
    return own or _bearing((sheet.name,), (c for c in state.characters if not c.origin))


def sheets_of(state: State, npc: Npc) -> list[Burster]:
    """Who is at the table for it."""
    copies = (copy for sheet in written_for(npc, state.npc_sheets) for copy in _on_stage(state, sheet))
    ids = {c.id for c in (*_bearing(_names(npc), state.characters), *copies)}
    return [c for c in state.characters if c.id in ids]


def to_come(state: State, npc: Npc) -> list[Burster]:
    """The sheets that a fight would bring on for it."""
    written = written_for(npc, state.npc_sheets)
    is_cast = _bearing(_names(npc), (*state.characters, *written))
    foes = () if is_cast else (replace(foe.build(), name=foe.name or npc.name) for foe in npc.foes)
    return [*(sheet for sheet in written if not _on_stage(state, sheet)), *foes]


def cast(state: State) -> list[Burster]:
    scenario = state.session.scenario
    return [sheet for npc in (*scenario.npcs, *climax_cast(scenario)) for sheet in sheets_of(state, npc)]


@record
class StartSceneFight(Command[State], wire_name="takumori.games.cthulhufica.story.fights.StartSceneFight"):
    """Everyone in the scene fights, and so do its NPCs' sheets, which come on now if they have not yet."""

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
            for sheet in to_come(state, npc):
                adding = BringOn(sheet.id) if sheet.id else AddCharacter(sheet)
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


FEATURE = Feature[State](commands=(StartSceneFight,))
