"""A scene's foes, and what strengthens the scenario's NPCs (I25)."""

from collections import Counter
from collections.abc import Iterator

from takumori.base.records import replace
from takumori.engine.character import Character
from takumori.engine.names import unlettered
from takumori.engine.roster import AddCharacter
from takumori.systems.investigation.scenario import Scene, Strengthen
from takumori.systems.investigation.skills import folded
from takumori.systems.investigation.state import State


def sheet_with(state: State, sheet_id: str) -> Character | None:
    return next((sheet for sheet in state.npc_sheets if sheet.id == sheet_id), None)


def applies(state: State, effect: Strengthen, npc: Character) -> bool:
    """One that came from no sheet of the scenario, such as a quick enemy, is known by its name."""
    if effect.sheet and npc.origin:
        return npc.origin == effect.sheet
    if not (effect.sheet or effect.name):
        return npc.side == "enemy"
    name = sheet.name if (sheet := sheet_with(state, effect.sheet)) else effect.name
    return bool(name) and folded(name) in (folded(npc.name), folded(unlettered(npc.name)))


def reinforcements(state: State, npc: Character) -> int:
    return sum(effect.more for effect in strengths_on(state, npc, 0))


def arrivals(state: State, scene: Scene) -> Iterator[AddCharacter]:
    """Who joins the table when the scene comes to a fight, and how many of each."""
    counts = Counter(map(state.edition.enemy, scene.foes))
    for sheet in filter(None, (sheet_with(state, each) for each in scene.monsters)):
        counts[replace(sheet, id="", origin=sheet.id, copies=1, hidden=False)] += sheet.copies
    for foe, copies in counts.items():
        yield AddCharacter(foe, copies + reinforcements(state, foe))


def strengths_on(state: State, npc: Character, since: int, until: int | None = None) -> list[Strengthen]:
    return [effect for effect in state.session.progress.strengths[since:until] if applies(state, effect, npc)]


def unplayed(state: State, npc: Character, sheet: Character) -> Character:
    edition = state.edition
    since, until = edition.strengths_taken(sheet), edition.strengths_taken(npc)
    return edition.unplayed(
        npc, sheet, edition.strengthened(sheet, strengths_on(state, npc, since, until), until)
    )


def settle_strengths(state: State) -> State:
    """Each NPC takes each strengthening once, whether it was at the table or comes on later."""
    edition, count = state.edition, len(state.session.progress.strengths)
    for npc in state.characters:
        if not npc.is_pc and (taken := edition.strengths_taken(npc)) != count:
            state = state.put(edition.strengthened(npc, strengths_on(state, npc, taken), count))
    return state
