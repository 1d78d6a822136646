"""The state of a table of ハウリングワールド."""

from typing import ClassVar, Literal, Self, TypeAlias

from takumori.base.records import record, replace
from takumori.effects.entries import Carried
from takumori.engine.edits import Path
from takumori.engine.events import Contribution
from takumori.games.howling.belongings import Timing
from takumori.games.howling.character import Hero
from takumori.games.howling.settings import Settings
from takumori.systems.scenes.flow import SceneWorld

Outcome: TypeAlias = Literal["", "won", "lost", "drawn"]


@record("howling.Clash")
class Clash:
    """An attack that has been rolled, and is settled against one target after another."""

    actor: str = ""
    targets: tuple[str, ...] = ()
    stage: Literal["reaction", "damage"] = "reaction"
    magic: bool = False
    successes: int = 0
    base: tuple[Contribution, ...] = ()
    """The attacker's fixed terms of the damage."""
    extras: tuple[Carried, ...] = ()
    """The attacker's clauses that are still to count: damage, a defender's numbers, and what a hit brings."""
    parts: tuple[Contribution, ...] = ()
    """In the damage stage, every term so far against the first target."""
    passed: tuple[str, ...] = ()
    """Those whose chance of a skill in this damage roll has gone."""
    held: str = ""
    """The text of a skill used against the first target. The damage waits for the GM to apply it."""
    shooting: bool = False
    major: bool = True

    @property
    def damage(self) -> int:
        return max(sum([part.amount for part in self.parts]), 0)


@record("howling.Turn")
class Turn:
    """How far the present initiative step and main process have gone."""

    waiting: tuple[str, ...] = ()
    """Those who have let this turn go by."""
    taken: Literal["", "minor", "major"] = ""
    """The last action taken."""
    by: str = ""


@record("howling.Aside")
class Aside:
    """How far a hidden fighter's turn has gone. No process waits for one, so its turn stands for them all."""

    by: str = ""
    taken: tuple[Timing, ...] = ()


@record("howling.State")
class State(SceneWorld[Hero]):
    game_id: ClassVar[str] = "howling"

    settings: Settings = Settings()
    turn: Turn = Turn()
    aside: Aside = Aside()
    passed: tuple[str, ...] = ()
    """Those whose chance of a skill in this setup, initiative step or cleanup has gone."""
    clash: Clash | None = None
    outcome: Outcome = ""
    """How the fight that has just ended went for the PCs."""

    def edited(self, before: Self, path: Path) -> Self:
        """One who has a place, and is not dead after all, is back in the fight."""
        match path:
            case ("characters", str(who), "dead") if self.fight and who not in self.fight.fighters:
                if self.get(who).place and not self.get(who).dead:
                    return replace(self, fight=replace(self.fight, fighters=(*self.fight.fighters, who)))
        return self
