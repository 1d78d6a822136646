"""Reading a session, and the small changes that its commands share."""

from typing import Any

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.engine.commands import ForCharacter, Subject
from takumori.engine.tracker import FIGHT_UNDER_WAY
from takumori.engine.world import Missing
from takumori.games.cthulhufica.combat.battle import UNRESOLVED
from takumori.games.cthulhufica.session.model import Gauge, Moment, Scene, Seat
from takumori.games.cthulhufica.session.scenario import (
    Handout,
    Key,
    Npc,
    Prize,
    Quest,
    Reverse,
    id_of,
    key,
    kind_of,
)
from takumori.games.cthulhufica.session.scenario import T as ScenarioTexts
from takumori.games.cthulhufica.session.timing import UNDECIDED
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.state import State

NO_SCENE = Text("シーンが始まっていません。", "No scene is under way.")
SCENE_UNDER_WAY = Text("先にいまのシーンを終えてください。", "End the present scene first.")
ABSENT = Text("{who}はシーンに登場していません。", "{who} is not in the scene.")
NOT_A_PC = Text("参加しているPCだけが行えます。", "Only a PC who is in the game can do that.")


class T(Catalog, prefix="cthulhufica.board"):
    reverse = Text("Rハンドアウト「{name}」", "the reverse handout “{name}”")
    secret = Text("「{name}」の秘密", "the secret of “{name}”")
    opening_secret = Text("「{name}」のオープニングの秘密", "the opening secret of “{name}”")
    whereabouts = Text("{name}の居所", "the whereabouts of {name}")


def with_progress(state: State, **changes: Any) -> State:
    session = state.session
    return replace(state, session=replace(session, progress=replace(session.progress, **changes)))


def scene_of(state: State) -> Scene:
    if (scene := state.session.progress.scene) is None:
        raise Missing
    return scene


def with_scene(state: State, **changes: Any) -> State:
    return with_progress(state, scene=replace(scene_of(state), **changes))


def seating(state: State) -> tuple[Seat, ...]:
    """The PCs in order of number. A living one who has no seat takes the next, and the first handout left."""
    seats = state.session.seats
    seated = [seat.who for seat in seats]
    newcomers = [c.id for c in state.characters if c.id not in seated and c.is_open and not c.dead]
    if not newcomers:
        return seats
    dealt = [seat.handout for seat in (*seats, *state.session.benched)]
    left = (handout.id for handout in state.session.scenario.handouts if handout.id not in dealt)
    return (*seats, *(Seat(who, next(left, "")) for who in newcomers))


def seated(state: State) -> list[Burster]:
    """The session's PCs in order of number. One who has left the game still has a player at the table."""
    return [state.get(seat.who) for seat in seating(state)]


def party(state: State) -> list[Burster]:
    """Those of them who are still in the game."""
    progress, pcs = state.session.progress, seated(state)
    return [pc for pc in pcs if not progress.has_gone(pc.id)] if progress.gone else pcs


def in_party(state: State, who: str) -> bool:
    character = state.find(who)
    if character is None or not character.is_open or state.session.progress.has_gone(who):
        return False
    return not sits_out(state, character)


def sits_out(state: State, character: Burster) -> bool:
    """A PC who died before this session has no part in it."""
    return character.dead and character.is_pc and not number_of(state, character.id)


def number_of(state: State, who: str) -> int:
    return next((n for n, seat in enumerate(seating(state), 1) if seat.who == who), 0)


def handout_of(state: State, who: str) -> Handout | None:
    dealt = next((seat.handout for seat in seating(state) if seat.who == who), "")
    return state.session.scenario.handout(dealt)


def handout_in_force(state: State, who: str) -> Handout | None:
    """Once revealed, the reverse handout has replaced whatever it rewrites, and is no longer behind (C10)."""
    handout = handout_of(state, who)
    if handout is None or reverse_key(state, who) not in state.session.progress.shown:
        return handout
    true = handout.reverse
    return replace(
        handout,
        text=true.text or handout.text,
        purpose=true.purpose or handout.purpose,
        linkage=true.linkage or handout.linkage,
        reverse=Reverse(),
    )


def undealt(state: State) -> list[Handout]:
    dealt = {seat.handout for seat in seating(state)}
    return [handout for handout in state.session.scenario.handouts if handout.id not in dealt]


def yet_to_lead(state: State) -> list[Burster]:
    """By 行動値, and then by number. Openings go by number alone."""
    progress = state.session.progress
    waiting = [pc for pc in party(state) if pc.id not in progress.led]
    return sorted(waiting, key=lambda pc: -pc.initiative) if progress.cycle else waiting


def offered(state: State) -> Burster | None:
    """Who has the right to the next scene. Once all have passed, it comes back to the first (C12)."""
    waiting, passed = yet_to_lead(state), state.session.progress.passed
    return next((pc for pc in waiting if pc.id not in passed), waiting[0] if waiting else None)


def is_public(state: State, piece: Quest | Npc) -> bool:
    """The first quests appear after the opening (C14)."""
    progress = state.session.progress
    if isinstance(piece, Quest) and not progress.cycle:
        return False
    return progress.stage != "preplay" and (not piece.hidden or piece.key in progress.shown)


def open_quests(state: State) -> list[Quest]:
    return [quest for quest in state.session.scenario.quests if is_public(state, quest)]


def knows(state: State, who: str, fact: Key) -> bool:
    return who in state.session.progress.holders(fact)


def is_solved(state: State, fact: Key) -> bool:
    """Whether any PC knows it. An NPC's key has a colon, and a character's id has none."""
    holders = state.session.progress.holders(fact)
    return bool(holders) and any(":" not in holder for holder in holders)


def solvers(state: State) -> dict[Key, str]:
    """Who first led a scene that solved each quest. The table saw that, whoever knows the secret."""
    history = reversed(state.session.progress.history)
    return {m.about: m.lead for m in history if m.kind == "drama" and m.outcome in ("success", "broken")}


def prizes_of(state: State, who: str) -> list[Prize]:
    held = {each.prize for each in state.session.progress.holdings if each.holder == who}
    return [prize for prize in state.session.scenario.prizes if prize.key in held]


def name_of(state: State, of: Key) -> Param:
    scenario, kind = state.session.scenario, kind_of(of)
    if kind == "pc":
        character = state.find(id_of(of))
        return character.title if character else ScenarioTexts.untitled
    named = scenario.handout(id_of(of)) if kind in ("opening", "reverse") else scenario.find(of)
    return named.title if named else ScenarioTexts.untitled


def fact_name(state: State, fact: Key) -> Text:
    wording = {"npc": T.whereabouts, "pc": T.whereabouts, "opening": T.opening_secret, "reverse": T.reverse}
    return wording.get(kind_of(fact), T.secret)(name=name_of(state, fact))


def knower(state: State, who: str) -> Subject:
    """A holder of a secret, as the log takes it."""
    return name_of(state, who) if ":" in who else state.get(who)


def naming(of: Key) -> str:
    """The topic of a thing's name. That of its secret is its key."""
    kind = kind_of(of)
    if kind == "pc":
        return id_of(of)
    return f"name:handout:{id_of(of)}" if kind in ("opening", "reverse") else f"name:{of}"


def reverse_key(state: State, who: str) -> Key:
    """Blank for a PC who has no reverse handout."""
    handout = handout_of(state, who)
    return key("reverse", handout.id) if handout and handout.reverse else ""


def unsettled(state: State) -> Text | None:
    """Why the scene cannot move on: something in it waits for a decision."""
    if state.fight:
        return FIGHT_UNDER_WAY
    if state.clash:
        return UNRESOLVED
    scene = state.session.progress.scene
    return UNDECIDED if scene and scene.shortfall else None


def with_moment(state: State, moment: Moment) -> State:
    progress = state.session.progress
    gauges = tuple([Gauge(pc.id, pc.collapse) for pc in party(state)])
    noted = replace(moment, cycle=progress.cycle, gauges=gauges)
    return with_progress(state, history=(*progress.history, noted))


@record
class ByPc(ForCharacter[State]):
    """A move that a player may make for their own PC."""

    def stale_if_changed(self, view: State) -> object:
        progress = view.session.progress
        return view.find(self.who), progress.stage, progress.scenes

    def absence(self, state: State) -> Text | None:
        scene = state.session.progress.scene
        if scene is None:
            return NO_SCENE
        if not in_party(state, self.who):
            return NOT_A_PC
        return None if self.who in scene.present else ABSENT(who=state.get(self.who).title)
