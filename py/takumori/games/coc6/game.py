"""Call of Cthulhu, as the table sees it."""

from takumori.engine import tracker
from takumori.engine.game import Game, Mechanics
from takumori.engine.meanings import CLUE, FALL, Meaning, Meanings
from takumori.games.coc6 import combat, growth, insanity, sanity, ticks, wounds
from takumori.games.coc6.character import Investigator
from takumori.games.coc6.phase import effects, hooks
from takumori.games.coc6.phase.flow import LoadScenario, spelt_alike
from takumori.games.coc6.phase.foes import unplayed
from takumori.games.coc6.phase.revising import revised
from takumori.games.coc6.phase.scenario import Scenario
from takumori.games.coc6.sequel import SEQUEL
from takumori.games.coc6.state import State
from takumori.games.coc6.summons import answer, summons

__all__ = ["GAME", "growth"]  # A saved log needs its texts loaded.

GAME = Game(
    State,
    Investigator,
    mechanics=Mechanics(Scenario, ("session", "scenario"), LoadScenario, spelt_alike, revised=revised),
    sequel=SEQUEL,
    unplayed=unplayed,
    candidates=(tracker.overrides, combat.candidates, hooks.candidates),
    settlers=(sanity.settle, combat.settle, tracker.pin_turn, hooks.settle, ticks.settle, insanity.settle),
    veils=(combat.veil, hooks.veil),
    topics=(hooks.topics,),
    meanings=Meanings(
        {
            sanity.T.temporary: Meaning("bad", "madness", decided=True),
            sanity.T.spared: Meaning("good", decided=True),
            sanity.T.indefinite: Meaning("bad", "madness"),
            sanity.T.gone: Meaning("bad", "madness"),
            wounds.T.unconscious: FALL,
            wounds.T.dying: FALL,
            wounds.T.fallen: FALL,
            effects.T.opened: CLUE,
        }
    ),
    summons=summons,
    answer=answer,
)
