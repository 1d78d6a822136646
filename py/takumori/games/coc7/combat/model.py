"""What a fight keeps in the state: the blow that waits, and this round's counts."""

from typing import Literal, TypeAlias

from takumori.base.records import record
from takumori.games.coc7.check import Difficulty

Move: TypeAlias = Literal["strike", "shot", "manoeuvre", "dodge", "none"]
"""As an answer, a strike is fighting back."""


@record("coc7.Effort")
class Effort:
    """One side's roll. Players get only the first three fields of an NPC's."""

    who: str
    move: Move
    level: int = 1
    name: str = ""
    """Of the weapon, or else of the skill."""
    face: int = 0
    """0 where no 幸運 can change it, or its owner has had their say."""
    value: int = 0
    difficulty: Difficulty = ""
    damage: str = ""
    """With the damage bonus worked in."""
    impale: str = ""
    """The weapon's own dice, if it impales."""


@record("coc7.Blow")
class Blow:
    """An attack that is rolled. It waits for its answer, and then for anyone who could turn it with 幸運."""

    attack: Effort
    target: str
    answer: Effort | None = None
    buyer: str = ""
    ends_turn: bool = True
    thrown: bool = False


@record("coc7.Tally")
class Tally:
    """What one fighter has done in this round."""

    who: str
    attacks: int = 0
    """In the turn that is under way."""
    firing: bool = False
    """In the middle of several shots."""
    answers: int = 0
    outnumbered: bool = False


@record("coc7.Round")
class Round:
    number: int = 0
    """0 outside a fight."""
    tallies: tuple[Tally, ...] = ()
    dying: tuple[str, ...] = ()
    """Those who were dying when it began, and so roll CON at its end."""

    def of(self, who: str) -> Tally:
        return next((each for each in self.tallies if each.who == who), Tally(who))

    def with_tally(self, tally: Tally) -> "Round":
        others = (each for each in self.tallies if each.who != tally.who)
        return Round(self.number, (*others, tally), self.dying)
