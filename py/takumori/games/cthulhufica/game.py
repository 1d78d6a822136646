"""クトゥルフィカ, as the table sees it."""

from takumori.base.records import replace
from takumori.effects.entries import Carried
from takumori.engine import tracker
from takumori.engine.commands import Step
from takumori.engine.features import Feature
from takumori.engine.game import Game
from takumori.games.cthulhufica import old_texts  # noqa: F401 - saved logs name them
from takumori.games.cthulhufica.combat import actions, amending, battle, reactions
from takumori.games.cthulhufica.session import features
from takumori.games.cthulhufica.session.board import prizes_of
from takumori.games.cthulhufica.session.ending import ENDING
from takumori.games.cthulhufica.session.scenario import Prize
from takumori.games.cthulhufica.session.summons import summons
from takumori.games.cthulhufica.sheet import effects
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import without_lost_assets
from takumori.games.cthulhufica.state import State
from takumori.systems.common import COMMON_FEATURES


def _repair_combos(state: State, step: Step) -> State:
    for character in state.characters:
        if (repaired := without_lost_assets(character)) is not character:
            state = state.put(repaired)
    return state


def _as_held(prize: Prize, old: tuple[Carried, ...]) -> Carried:
    """Without its words. An offer stays as its holder has switched it."""
    clauses = [c.unswitched() for c in prize.clauses]
    kept = (each for each in old if [c.unswitched() for c in each.clauses] == clauses)
    return next(kept, None) or Carried(clauses=tuple(replace(c, words="") for c in prize.clauses))


def _follow_prizes(state: State, step: Step) -> State:
    """A prize's clauses are on the sheet of whoever holds it (C33)."""
    carried = any(prize.clauses for prize in state.session.scenario.prizes)
    for character in state.characters:
        if carried or character.prized:
            prized, old = list[Carried](), character.prized
            for prize in prizes_of(state, character.id):
                if prize.clauses:
                    prized.append(_as_held(prize, old))
                    old = tuple(each for each in old if each is not prized[-1])
            if tuple(prized) != character.prized:
                state = state.put(replace(character, prized=tuple(prized)))
    return state


GAME = Game(
    State,
    Burster,
    features=(
        *COMMON_FEATURES,
        Feature(after_command=_repair_combos),
        effects.FEATURE,
        actions.FEATURE,
        amending.FEATURE,
        reactions.FEATURE,
        battle.FEATURE,
        tracker.PIN_TURN,
        *features.FEATURES,
        Feature(after_command=_follow_prizes),
        ENDING,
    ),
    summons=summons,
)
