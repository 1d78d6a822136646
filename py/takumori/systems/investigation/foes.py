"""A scene's foes, and what strengthens the scenario's NPCs (I25)."""

from collections import Counter
from collections.abc import Iterator

from takumori.base.fields import LINE_LIMIT
from takumori.base.records import replace
from takumori.engine.roster import AddCharacter
from takumori.games.coc6.sheet.character import HP_LIMIT, Investigator, Weapon
from takumori.games.coc6.state import State
from takumori.systems.investigation.scenario import Scene, Strengthen

_MOST = 999
_STRENGTHENED = ("own_max_hp", "armour", "weapons")
_MIND = (
    "temporary_insanity",
    "indefinite_insanity",
    "temporary",
    "indefinite",
    "san_at_reset",
    "san_lost",
    "retyped",
)


def sheet_with(state: State, sheet_id: str) -> Investigator | None:
    return next((sheet for sheet in state.book_sheets if sheet.id == sheet_id), None)


def applies(effect: Strengthen, npc: Investigator) -> bool:
    return npc.origin == effect.sheet if effect.sheet else npc.side == "enemy"


def arrivals(state: State, scene: Scene) -> Iterator[AddCharacter]:
    """Who joins the table when the scene comes to a fight, and how many of each."""
    counts = Counter(foe.build() for foe in scene.foes)
    for sheet in filter(None, (sheet_with(state, each) for each in scene.monsters)):
        counts[replace(sheet, id="", origin=sheet.id, copies=1, hidden=False)] += sheet.copies
    for foe, copies in counts.items():
        more = sum(effect.more for effect in state.session.progress.strengths if applies(effect, foe))
        yield AddCharacter(foe, copies + more)


def _stronger(npc: Investigator, effect: Strengthen) -> Investigator:
    def keener(weapon: Weapon) -> Weapon:
        if effect.chance:
            weapon = replace(weapon, own_chance=min(_MOST, max(0, npc.chance_with(weapon) + effect.chance)))
        damage = f"{weapon.damage}+{effect.damage.lstrip('+＋')}"
        fits = weapon.damage and effect.damage and len(damage) <= LINE_LIMIT
        return replace(weapon, damage=damage) if fits else weapon

    if effect.hp:
        npc = replace(npc, own_max_hp=min(HP_LIMIT, max(1, npc.derived("own_max_hp") + effect.hp)))
    armour = min(_MOST, max(0, npc.armour + effect.armour))
    return replace(npc, armour=armour, weapons=tuple(map(keener, npc.weapons)))


def _reloaded(npc: Investigator, sheet: Investigator) -> Investigator:
    full = {weapon.title: weapon.ammunition or 0 for weapon in sheet.weapons}
    weapons = (
        w if w.ammunition is None else replace(w, ammunition=max(w.ammunition, full.get(w.title, 0)))
        for w in npc.weapons
    )
    return replace(npc, weapons=tuple(weapons))


def unplayed(state: State, npc: Investigator, sheet: Investigator) -> Investigator:
    """Reloaded and sane, and without its strengthenings where the sheet shows what they were added to."""
    npc, strong = _reloaded(npc, sheet), sheet
    for effect in state.session.progress.strengths[sheet.strengthened : npc.strengthened]:
        strong = _stronger(strong, effect) if applies(effect, npc) else strong
    played = [name for name in _STRENGTHENED if getattr(npc, name) == getattr(strong, name)]
    played += ["strengthened", *_MIND, *(["own_san"] if npc.san_at_reset is not None else [])]
    return replace(npc, **{name: getattr(sheet, name) for name in played})


def settle_strengths(state: State) -> State:
    """Each NPC takes each strengthening once, whether it was at the table or comes on later."""
    strengths = state.session.progress.strengths
    for npc in state.characters:
        if not npc.is_pc and npc.strengthened != len(strengths):
            stronger = replace(npc, strengthened=len(strengths))
            for effect in strengths[npc.strengthened :]:
                stronger = _stronger(stronger, effect) if applies(effect, npc) else stronger
            state = state.put(stronger)
    return state
