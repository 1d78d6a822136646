"""All that the phase asks of an edition of the rules. The phase itself reads no field of an edition's sheet."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Generic, Literal, NamedTuple, Protocol, TypeAlias

from takumori.base.text import Text
from takumori.dice.check import Check
from takumori.dice.result import Roll
from takumori.engine.commands import Command, Step
from takumori.engine.events import Contribution
from takumori.engine.roster import set_resource
from takumori.engine.world import C, W
from takumori.systems.investigation.model import CarriedModifier
from takumori.systems.investigation.scenario import Strengthen
from takumori.systems.investigation.sheets import Foe, Outset, Vitals
from takumori.systems.investigation.skills import SkillNames

ActionAim: TypeAlias = Literal["", "investigate", "support"]


class PhaseSettings(Protocol):
    """The rulings that an edition's settings must hold (I6, I15)."""

    special_rank: Literal["remaining", "printed"]
    penalties: Literal["all", "shown"]


class Chance(NamedTuple):
    """A roll that is about to be made, and where each point of it comes from."""

    skill: str
    base: int
    parts: tuple[Contribution, ...]
    boons: tuple[CarriedModifier, ...] = ()
    """Those among the parts."""
    bonus_dice: int = 0
    divisor: int = 1
    """Of a difficulty, which is taken from the value with all its points."""

    @property
    def value(self) -> int:
        return self.base + sum([part.amount for part in self.parts])

    @property
    def target(self) -> int:
        return self.value // self.divisor


class Edition(ABC, Generic[W, C]):
    """A game's manifest gives one as its part `investigation`. `W` is its state and `C` its sheet."""

    skills: SkillNames
    scale = 1
    """What multiplies the DEX of a blank `Foe`, and of the sample's."""
    special = Text("スペシャル", "A special")
    """What it calls a roll that `is_special`."""

    # Skills

    @abstractmethod
    def value(self, sheet: C, skill: str) -> int | None:
        """The number to roll under, for a name in any spelling. None where the sheet lacks it."""

    @abstractmethod
    def lists(self, sheet: C, skill: str) -> bool:
        """Whether the sheet has an entry of that very name, and not only its base value."""

    @abstractmethod
    def skills_of(self, sheet: C) -> list[str]:
        """All that it can roll."""

    # The check

    @abstractmethod
    def check(self, state: W, chance: Chance) -> Check: ...

    def divisor(self, skill: str) -> int:
        """More than 1 where the adjustment that a name ends in, as `目星/2` does, is one of its difficulties."""
        return 1

    @abstractmethod
    def odds(self, chance: Chance) -> Fraction:
        """That the check succeeds. A board asks for dozens."""

    def is_special(self, state: W, roll: Roll) -> bool:
        """I5: whether its level of success counts twice or earns an extra roll."""
        return roll.special

    def support_die(self, state: W) -> Text | None:
        """The name of the die that each support adds in place of points. It is logged, so it needs an id."""
        return None

    def after_failure(
        self, state: W, who: str, chance: Chance, roll: Roll, aim: ActionAim, on: str = ""
    ) -> W:
        """An edition that lets a failure be turned notes it here. `on` is the item, or whoever is supported."""
        return state

    def awaits_decision(self, state: W, who: str) -> bool:
        """Whether their action may still be turned, for which the round's end waits."""
        return False

    def left_out_of_forecasts(self, state: W) -> tuple[Text, ...]:
        return ()

    # What befalls an investigator

    @abstractmethod
    def san_check(self, state: W, step: Step, who: str, loss: str) -> W:
        """With the madness that follows. `loss` is such as `1/1D6`."""

    def lose_san(self, state: W, step: Step, who: str, lost: int) -> W:
        """Points that have been rolled already."""
        return self.shift(state, step, who, "san", -lost)

    @abstractmethod
    def damage(self, state: W, step: Step, who: str, formula: str) -> W:
        """From a trap or a fall."""

    def bare_damage(self, state: W, step: Step, who: str, formula: str) -> W:
        """A loss of HP that no armour lessens."""
        return self.damage(state, step, who, formula)

    def shift(self, state: W, step: Step, who: str, gauge: str, points: int) -> W:
        """`gauge` is `san`, `hp` or `mp`. No madness and no wound follows."""
        own = (each for each in state.get(who).resources() if each.field == gauge)
        return next((set_resource(state, step, who, gauge, each.value + points) for each in own), state)

    def with_growth(self, sheet: C, skill: str, points: int) -> C:
        """With a skill raised for good, or with that taken back, and with whatever follows from its value."""
        return sheet

    @abstractmethod
    def first_aid(self, healer: str, patient: str, skill: str) -> Command[W]:
        """The phase asks it who may give it and when, and runs it as the healer's action."""

    @abstractmethod
    def with_possession(self, sheet: C, name: str, more: int) -> C:
        """With one more of a thing, or one fewer."""

    # Foes

    @abstractmethod
    def enemy(self, foe: Foe) -> C:
        """A whole sheet, from the few numbers that a scene gives."""

    @abstractmethod
    def is_slain(self, npc: C) -> bool:
        """Whether it leaves the table with its scene."""

    @abstractmethod
    def strengths_taken(self, npc: C) -> int:
        """How many of the session's strengthenings it has been through, as `strengthened` noted."""

    @abstractmethod
    def strengthened(self, npc: C, effects: Sequence[Strengthen], taken: int) -> C:
        """I25."""

    @abstractmethod
    def unplayed(self, npc: C, sheet: C, strengthened: C) -> C:
        """Without what play has done to it, given the scenario's sheet before and after its strengthenings."""

    # Starting again

    @abstractmethod
    def vitals(self, sheet: C) -> Vitals: ...

    @abstractmethod
    def with_vitals(self, sheet: C, vitals: Vitals) -> C: ...

    def outset(self, sheet: C) -> Outset:
        return Outset(self.vitals(sheet), sheet.statuses)

    def restored(self, sheet: C, outset: Outset) -> C:
        """With what `outset` noted beside the vitals and the statuses, such as ammunition."""
        return sheet

    @abstractmethod
    def unstrengthened(self, npc: C, outset: Outset) -> C: ...

    def without_attack(self, state: W) -> W:
        """Drops an attack that waits for an answer, since its scenario is over."""
        return state
